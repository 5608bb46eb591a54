package model

import "github.com/tfsmith/tfsmith/generator/internal/api"

// Operation is one API call, with everything inferred filled in.
type Operation struct {
	Method, Path string
	// Params has the path parameters first, in the order of the template.
	Params                            []Param
	ContentType                       string
	Fields                            []FormField
	Accept                            string
	RequestEnvelope, ResponseEnvelope Path
	Receipt                           bool
	ID                                Path
	IDHeader                          string
	Task                              *Task
	Listing                           *Listing
	Match                             []Match
	Unsent, Unseen                    []Path
	Body                              []BodyPart
	Repeat                            []Refusal

	When                   []Condition
	Changed, Carries       []Ref
	Style                  UpdateStyle
	Part                   Path
	EachAdded, EachRemoved Ref
	Then                   []*Operation
	Endpoint               string
	Security               [][]string
	Anonymous              bool

	API *api.Operation `emit:"-"`
	// changesObject marks a call of an update or a delete.
	changesObject bool
}

// Calls lists the calls of the step that starts with op, which may be nil.
func (op *Operation) Calls() []*Operation {
	if op == nil {
		return nil
	}
	return append([]*Operation{op}, op.Then...)
}

// BodyPart fills one place of a request's body, from an attribute or with a JSON literal.
type BodyPart struct {
	At        Path
	Attribute Ref
	Value     string
}

// Condition tests one attribute. Without Values it holds for any that is not empty or false.
type Condition struct {
	Attribute Ref
	Values    []string
}

// Match is one value by which an object is told from the other elements of an array.
type Match struct {
	At        Path
	Attribute Ref
}

// Refusal describes answers with a status that is no success.
type Refusal struct {
	Status  int
	Message string
}

// Location is where in a request a parameter goes.
type Location string

// The parameter locations.
const (
	InPath   Location = "InPath"
	InQuery  Location = "InQuery"
	InHeader Location = "InHeader"
	InServer Location = "InServer"
	InCookie Location = "InCookie"
)

// Param fills one parameter, from an attribute or with a constant. With neither
// it takes a task's id.
type Param struct {
	Name                string
	In                  Location
	Attribute           Ref
	Value, Separator    string
	Style               Style
	HoldsJSON, Reserved bool
	Segments            string
	ETag                bool
}

// Task describes work that the API finishes after it has answered a write.
type Task struct {
	ID, ObjectID      Path
	IDHeader          string
	Poll              *Operation
	Match, State      Path
	Succeeded, Failed []string
	Error             Path
	// States are the values that the spec lists for State.
	States []string `emit:"-"`
}

// PagingStyle is how a list leads to its next page.
type PagingStyle string

// The paging styles.
const (
	OnePage    PagingStyle = "OnePage"
	PageToken  PagingStyle = "PageToken"
	PageNumber PagingStyle = "PageNumber"
	Offset     PagingStyle = "Offset"
	NextURL    PagingStyle = "NextURL"
	LinkHeader PagingStyle = "LinkHeader"
)

// Listing says how to read a list to its end. Its paths start at the whole body.
type Listing struct {
	Items           Path
	Style           PagingStyle
	Param           string
	Next            Path
	First           int
	Total           Path
	TotalOnlyChecks bool
	Beside          []string
	OmitsEmpty      bool
	SizeParam       string
	Size            int
	MaxSize         int

	UsualSize         int
	ParamAt, SizeAt   Path
	Quoted, FirstOnly bool
}
