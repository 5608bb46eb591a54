package engine

import "github.com/tfsmith/tfsmith/provider/engine/decl"

// What overlays commonly declare. Package [decl] documents these, and has the rest.
type (
	Attribute = decl.Attribute
	Limits    = decl.Limits
	Listing   = decl.Listing
	Lookup    = decl.Lookup
	Operation = decl.Operation
	Param     = decl.Param
	Path      = decl.Path
	Rule      = decl.Rule
	Status    = decl.Status
	Task      = decl.Task
	Timeouts  = decl.Timeouts
	Send      = decl.Send
)

// The values of their fields.
const (
	String  = decl.String
	Integer = decl.Integer
	Number  = decl.Number
	Bool    = decl.Bool
	JSON    = decl.JSON
	Object  = decl.Object
	List    = decl.List
	Set     = decl.Set
	Map     = decl.Map

	Computed = decl.Computed
	Optional = decl.Optional
	Required = decl.Required

	OnCreate = decl.OnCreate
	OnUpdate = decl.OnUpdate
	OnWrite  = decl.OnWrite

	ExactlyOneOf = decl.ExactlyOneOf
	AtMostOneOf  = decl.AtMostOneOf
	AtLeastOneOf = decl.AtLeastOneOf
	Ascending    = decl.Ascending
	Selects      = decl.Selects

	InPath   = decl.InPath
	InQuery  = decl.InQuery
	InHeader = decl.InHeader

	OnePage    = decl.OnePage
	PageToken  = decl.PageToken
	PageNumber = decl.PageNumber
	Offset     = decl.Offset
	NextURL    = decl.NextURL
	LinkHeader = decl.LinkHeader

	FullUpdate = decl.FullUpdate
	JSONPatch  = decl.JSONPatch
	MergePatch = decl.MergePatch
)
