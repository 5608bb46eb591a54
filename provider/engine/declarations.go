package engine

import "github.com/tfsmith/tfsmith/provider/engine/decl"

// The declared data, which package [decl] documents.
type (
	Absence     = decl.Absence
	Attribute   = decl.Attribute
	Auth        = decl.Auth
	AuthKind    = decl.AuthKind
	BlockForm   = decl.BlockForm
	BodyPart    = decl.BodyPart
	Condition   = decl.Condition
	Match       = decl.Match
	Refusal     = decl.Refusal
	Call        = decl.Call
	Credential  = decl.Credential
	Doer        = decl.Doer
	Endpoint    = decl.Endpoint
	Env         = decl.Env
	FormField   = decl.FormField
	File        = decl.File
	Lifecycle   = decl.Lifecycle
	Limits      = decl.Limits
	Listing     = decl.Listing
	Location    = decl.Location
	Lookup      = decl.Lookup
	Mode        = decl.Mode
	Operation   = decl.Operation
	PagingStyle = decl.PagingStyle
	Param       = decl.Param
	Parent      = decl.Parent
	Path        = decl.Path
	Reference   = decl.Reference
	Rule        = decl.Rule
	RuleKind    = decl.RuleKind
	Run         = decl.Run
	Status      = decl.Status
	Style       = decl.Style
	Task        = decl.Task
	Timeouts    = decl.Timeouts
	Type        = decl.Type
	UpdateMask  = decl.UpdateMask
	UpdateStyle = decl.UpdateStyle
	Variant     = decl.Variant
	Send        = decl.Bodies
)

// The constants of package [decl].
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

	OnCreate      = decl.OnCreate
	OnUpdate      = decl.OnUpdate
	OnEveryUpdate = decl.OnEveryUpdate
	OnCall        = decl.OnCall
	OnWrite       = decl.OnWrite

	ListBlock      = decl.ListBlock
	SetBlock       = decl.SetBlock
	SingleBlock    = decl.SingleBlock
	AttributeBlock = decl.AttributeBlock

	ExactlyOneOf = decl.ExactlyOneOf
	AtMostOneOf  = decl.AtMostOneOf
	AtLeastOneOf = decl.AtLeastOneOf
	Ascending    = decl.Ascending
	Selects      = decl.Selects

	InPath   = decl.InPath
	InQuery  = decl.InQuery
	InHeader = decl.InHeader
	InServer = decl.InServer
	InCookie = decl.InCookie

	Usual      = decl.Usual
	Label      = decl.Label
	Matrix     = decl.Matrix
	DeepObject = decl.DeepObject
	AsJSON     = decl.AsJSON
	Unescaped  = decl.Unescaped

	OnePage    = decl.OnePage
	PageToken  = decl.PageToken
	PageNumber = decl.PageNumber
	Offset     = decl.Offset
	NextURL    = decl.NextURL
	LinkHeader = decl.LinkHeader

	FullUpdate = decl.FullUpdate
	JSONPatch  = decl.JSONPatch
	MergePatch = decl.MergePatch

	Bearer            = decl.Bearer
	APIKey            = decl.APIKey
	Basic             = decl.Basic
	ClientCredentials = decl.ClientCredentials
	TokenExchange     = decl.TokenExchange
)
