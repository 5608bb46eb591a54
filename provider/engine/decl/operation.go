package decl

import (
	"net/http"
)

// Operation is one API call.
type Operation struct {
	Method string
	// Path is the spec's path template, such as "/shelves/{shelfId}".
	Path string
	// Params has the path parameters first, in the order of the template.
	Params []Param
	// ContentType is empty for a request without a body. It is a JSON type, a
	// form's, or that of the one file in Fields.
	ContentType string
	// Fields are the properties of a form that are not sent in the usual way.
	Fields []FormField
	// PatchOp sends a JSON Patch as SCIM's message of that name.
	PatchOp bool
	// Accept replaces the header that asks for plain JSON.
	Accept string
	// RequestEnvelope and ResponseEnvelope lead from a body to the object in it.
	RequestEnvelope, ResponseEnvelope Path
	// Receipt marks a write whose answer is not the object, or a read whose answer may have no body.
	Receipt bool
	// ID is where the whole answer to a create holds the new object's id, when
	// the id attribute is not read from it. The Location header is the fallback.
	ID Path
	// IDHeader names a header that holds it instead.
	IDHeader string
	// Task is set when the answer names work to wait for.
	Task *Task
	// Listing is set when the answer is a list.
	Listing *Listing
	// Match makes the object one element of the array at Listing.Items. A read picks it from
	// there. A write sends the array of such a read back, with the element added, changed or left out.
	Match []Match
	// Unsent lists what such a write leaves out of the read's answer, as Attribute.Unsent does.
	Unsent []Path
	// Unseen lists, in the same way, the secrets that its elements and their parent take, and that no read shows.
	// On an update without Match, those are the secrets inside the properties that it carries.
	Unseen []Path
	// Body fills places of the request's body.
	Body []BodyPart
	// Repeat lists the refusals after which the request is sent again, until the time limit.
	Repeat []Refusal

	// Then lists the further calls of the same step, which follow this one.
	Then []Operation
	// When lists conditions that must all hold for the call to be made.
	When []Condition
	// Changed lists the attribute paths whose change makes an update call due. Without it, the call always is.
	Changed []string
	// Carries names the root attributes that make up the body of an update call, where it has one of several.
	// A call with Changed and without Carries sends only its Body.
	Carries []string
	// Style is the UpdateStyle of a further update call.
	Style UpdateStyle
	// Part is the place in the object that the call's body stands for: a further read's answer
	// goes there, and an update sends what is there.
	Part Path
	// Issues is the place in the object of the value that an update answers with, such as a new secret.
	Issues Path
	// EachAdded and EachRemoved are attribute paths of collections. The call is made for each
	// such member, for which the path then stands.
	EachAdded, EachRemoved string

	// Endpoint is the Name of one of the provider's Endpoints, or empty for its own.
	Endpoint string
	// Security has the alternatives for logging in, where not every Auth will do. Each is the places
	// that need credentials together: "bearer", "basic", "header NAME" in lower case, "query NAME" or "cookie NAME".
	Security [][]string
	// Anonymous keeps all credentials from the default host of the Endpoint, which asks for none.
	Anonymous bool
}

// Location is where in a request a parameter goes.
type Location uint8

// The parameter locations.
const (
	InPath Location = iota
	InQuery
	InHeader
	InServer // a placeholder of the endpoint
	InCookie
)

// Param fills one parameter of an operation. One whose attribute is null is
// left out of the query or the headers.
type Param struct {
	Name string
	In   Location
	// Attribute is the attribute path that gives the value; Value is a constant
	// in its place. Both are empty for the parameter that takes a task's id.
	Attribute, Value string
	// Separator joins the members of a list or an object. Empty explodes it.
	Separator string
	Style     Style
	// HoldsJSON marks a string, or a list of them, whose JSON text stands for an object.
	HoldsJSON bool
	// Reserved leaves the reserved characters unescaped that cannot end the value.
	Reserved bool
	// Segments lets a path value hold slashes. In this pattern * is one segment, and ** one or more.
	Segments string
	// Collection is the segment before the parameter, if a whole resource name may stand for the value.
	Collection string
	// ETag fills the parameter with the entity tag of the latest read. By the standard a weak tag never matches, so one is sent only with WeakETag, or after a 428.
	ETag, WeakETag bool
}

// Doer sends HTTP requests.
type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

// Task describes work that the API finishes after it has answered a write. An
// answer without a task id counts as finished work.
type Task struct {
	// ID is where the whole answer to the write holds the task's id, or its URL. IDHeader
	// names a header that holds it instead.
	ID       Path
	IDHeader string
	// ObjectID is where the answer, or else the task, holds the id of a new object.
	ObjectID Path
	// Poll reads the task. With a Listing it lists tasks, and Match is where
	// each of them holds its id. Without Poll, the task's URL is read.
	Poll  *Operation
	Match Path
	// State is where a task says how far it is; a boolean reads as "true" or "false".
	// Without it, the task has ended once its poll is not answered with 202.
	State             Path
	Succeeded, Failed []string
	// Error is where a task gives its reason. An ended task with one has failed.
	Error Path
}

// PagingStyle is how a list leads to its next page.
type PagingStyle uint8

// The paging styles.
const (
	OnePage    PagingStyle = iota // unless the answer links to a next page
	PageToken                     // send the value at Next, or else the last item's id, as Param
	PageNumber                    // count Param up from First
	Offset                        // send First plus the number of items so far as Param
	NextURL                       // follow the URL at Next
	LinkHeader                    // follow rel="next" in the Link header
)

// Listing says how to read a list to its end. Its paths start at the whole body.
type Listing struct {
	// Items is empty when the body is the array.
	Items Path
	Style PagingStyle
	Param string
	Next  Path
	First int
	// Total is where the API counts the items. A list that ends short of it is incomplete. Unless
	// TotalOnlyChecks, it also saves the request for an empty last page. If it is nil, a header may
	// count them, and if it is empty, nothing does.
	Total           Path
	TotalOnlyChecks bool
	// Beside names the other properties of the object that has the array, if the spec gives them.
	Beside []string
	// OmitsEmpty says that an answer with nothing in it is an empty list. Otherwise that proves no absence.
	OmitsEmpty bool
	// SizeParam is sent as Size, unless one of the operation's Params sets it.
	SizeParam string
	Size      int
	// MaxSize, if set, is sent in place of a size that is not from 1 to it.
	MaxSize int
	// UsualSize is that of a page when none is asked for, if the spec gives it.
	UsualSize int
	// ParamAt and SizeAt put the two into the request's body, in place of the query. A body
	// that has a position already, or a size while Size is zero, asks for that one page.
	ParamAt, SizeAt Path
	// Quoted sends the number at ParamAt as a string.
	Quoted bool
	// FirstOnly keeps OnePage from following a link.
	FirstOnly bool
}
