package mapping

import "github.com/tfsmith/tfsmith/generator/internal/diag"

// Step is one operation, or several in the order in which they are called.
type Step = Many[Operation]

// Call has the keys by which an operation takes its part in a step.
type Call struct {
	Body        Map[BodyPart] `key:"body" doc:"Body path in the request to the property path that fills it, or to a constant."`
	Match       Map[Text]     `key:"match" doc:"On a read: body path in an element of items to the property that it must equal."`
	Into        Text          `key:"into" doc:"On a further read, or an update with changed: the property that its answer becomes."`
	From        Text          `key:"from" doc:"On a write: the property that is its body. A dot is the whole object."`
	When        When          `key:"when" doc:"A property that must be set for the call to be made, or properties with the values that they must have."`
	Changed     Many[Text]    `key:"changed" doc:"On an update: the properties whose change makes the call. Default: those that it sends."`
	EachAdded   Text          `key:"each_added" doc:"A list or a set. The call is made for each new member."`
	EachRemoved Text          `key:"each_removed" doc:"A list or a set. The call is made for each member that goes."`
	Retry       Many[Refusal] `key:"retry" doc:"Refusals after which the call is made again, until the time limit."`
}

// BodyPart fills a place in a request's body, from a property or with a constant.
type BodyPart struct {
	Property Text `short:"true"`
	Value    JSON `key:"value" doc:"A constant."`
}

// When is the condition of a call.
type When struct {
	Pos      diag.Pos
	Property Text            `short:"true"`
	Values   Map[Many[Text]] `short:"true"`
}

// Place is where an answer has a value.
type Place struct {
	Pos    diag.Pos
	Path   Text `short:"true"`
	Header Text `key:"header,required" doc:"The header that has it, in place of a body path."`
}

// Given reports whether the file has the place.
func (p Place) Given() bool { return p.Path.Given() || p.Header.Given() }

// Refusal describes answers that are no success.
type Refusal struct {
	Short   Count `short:"true"`
	Status  Count `key:"status,required" doc:"The HTTP status."`
	Message Text  `key:"message" doc:"Text that the API's explanation must have, in any case."`
}

// Code is the status, however it was written.
func (r Refusal) Code() Count {
	if r.Short.Given() {
		return r.Short
	}
	return r.Status
}
