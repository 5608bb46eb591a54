package model

import "github.com/tfsmith/tfsmith/generator/internal/api"

// Operation is one API call, with everything inferred filled in.
type Operation struct {
	Method, Path string
	// Params has the path parameters first, in the order of the template.
	Params                            []Param
	ContentType                       string
	RequestEnvelope, ResponseEnvelope Path
	Receipt                           bool
	ID                                Path
	Task                              *Task
	Listing                           *Listing

	API *api.Operation `emit:"-"`
}

// Location is where in a request a parameter goes.
type Location string

// The parameter locations.
const (
	InPath   Location = "InPath"
	InQuery  Location = "InQuery"
	InHeader Location = "InHeader"
)

// Param fills one parameter, from an attribute or with a constant. With neither
// it takes a task's id.
type Param struct {
	Name             string
	In               Location
	Attribute        Ref
	Value, Separator string
}

// Task describes work that the API finishes after it has answered a write.
type Task struct {
	ID, ObjectID      Path
	Poll              *Operation
	Match, State      Path
	Succeeded, Failed []string
	Error             Path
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
	Items     Path
	Style     PagingStyle
	Param     string
	Next      Path
	First     int
	Total     Path
	SizeParam string
	Size      int
}
