package decl

import (
	"context"
	"io"
	"net/http"
)

// Operation is one API call.
type Operation struct {
	Method string
	// Path is the spec's path template, such as "/shelves/{shelfId}".
	Path string
	// Params has the path parameters first, in the order of the template.
	Params []Param
	// ContentType is empty for a request without a body. It is a JSON type or
	// "application/x-www-form-urlencoded".
	ContentType string
	// RequestEnvelope and ResponseEnvelope lead from a body to the object in it.
	RequestEnvelope, ResponseEnvelope Path
	// Receipt marks a write whose answer is not the object.
	Receipt bool
	// ID is where the whole answer to a create holds the new object's id, when
	// the id attribute is not read from it. The Location header is the fallback.
	ID Path
	// Task is set when the answer names work to wait for.
	Task *Task
	// Listing is set when the answer is a list.
	Listing *Listing
	// Send makes the request with the generated client. Without it, the engine makes it from Method and Path.
	Send func(context.Context, Call) (*http.Response, error)
}

// Location is where in a request a parameter goes.
type Location uint8

// The parameter locations.
const (
	InPath Location = iota
	InQuery
	InHeader
)

// Param fills one parameter of an operation. One whose attribute is null is
// left out of the query or the headers.
type Param struct {
	Name string
	In   Location
	// Attribute is the attribute path that gives the value; Value is a constant
	// in its place. Both are empty for the parameter that takes a task's id.
	Attribute, Value string
	// Separator joins the members of a list. Empty repeats the parameter.
	Separator string
}

// Doer sends HTTP requests.
type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

// Call is what a generated client needs to make one request.
type Call struct {
	// Server is the base URL, with a final slash.
	Server string
	// HTTP adds credentials, retries and logging.
	HTTP Doer
	// Path has the values of the path parameters, not yet escaped.
	Path        []string
	ContentType string
	Body        io.Reader
	// Edit adds the query and the headers. Pass it as the request editor.
	Edit func(context.Context, *http.Request) error
	// Route is the operation's method and path as they now stand, with a space between.
	// AsDeclared makes the request from those, without a generated client.
	Route      string
	AsDeclared func(context.Context) (*http.Response, error)
}

// Task describes work that the API finishes after it has answered a write. An
// answer without a task id counts as finished work.
type Task struct {
	// ID is where the whole answer to the write holds the task's id.
	ID Path
	// ObjectID is where the answer, or else the task, holds the id of a new object.
	ObjectID Path
	// Poll reads the task. With a Listing it lists tasks, and Match is where
	// each of them holds its id.
	Poll  *Operation
	Match Path
	// State is where a task says how far it is; a boolean reads as "true" or "false".
	State             Path
	Succeeded, Failed []string
	// Error is where a task gives its reason. An ended task with one has failed.
	Error Path
}

// PagingStyle is how a list leads to its next page.
type PagingStyle uint8

// The paging styles.
const (
	OnePage    PagingStyle = iota
	PageToken              // send the value at Next as Param
	PageNumber             // count Param up from First
	Offset                 // send the number of items so far as Param
	NextURL                // follow the URL at Next
	LinkHeader             // follow rel="next" in the Link header
)

// Listing says how to read a list to its end. Its paths start at the whole body.
type Listing struct {
	// Items is empty when the body is the array.
	Items Path
	Style PagingStyle
	Param string
	Next  Path
	First int
	// Total, where the API gives it, saves the request for an empty last page.
	Total Path
	// SizeParam is sent as Size, unless one of the operation's Params sets it.
	SizeParam string
	Size      int
}
