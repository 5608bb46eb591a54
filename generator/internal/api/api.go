// Package api is an API description in one dialect, whichever dialect its file
// used. References are resolved and allOf is merged, so schemas form a graph
// that may have cycles. Nothing in it knows of Terraform or of a mapping.
package api

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// Spec is a whole description.
type Spec struct {
	Title, Description, Version string
	// Server is the first base URL with its variables filled in. It may be empty,
	// or a path alone.
	Server string
	// Template is Server with its variables left open.
	Template Server
	// MutualTLS says that a security scheme asks for a client certificate.
	MutualTLS bool
	// Operations are in the order of the file. SetOperations changes them.
	Operations []*Operation
	// Schemas are the named schemas, by their name in the file.
	Schemas map[string]*Schema
	// Security has the schemes that operations use, the most used first.
	Security []SecurityScheme
	// Files lists the main file and then every local file that it refers to,
	// directly or not. Spec patches are not among them.
	Files []string
	// Warnings belong to no operation or schema, so every run reports them.
	Warnings []diag.Diagnostic

	byPath map[string][]*Operation
}

// SetOperations also lets Operation find them.
func (s *Spec) SetOperations(all []*Operation) {
	s.Operations, s.byPath = all, make(map[string][]*Operation, len(all))
	for _, op := range all {
		for _, path := range slices.Compact([]string{op.Path, op.WrittenPath}) {
			s.byPath[path] = append(s.byPath[path], op)
		}
	}
}

// Operation finds an operation by its method, in any case, and its path.
func (s *Spec) Operation(method, path string) *Operation {
	for _, op := range s.byPath[path] {
		if strings.EqualFold(op.Method, method) {
			return op
		}
	}
	return nil
}

// Operation is one method of one path.
type Operation struct {
	Pos diag.Pos
	// Method is in upper case. Path marks every parameter as {name}.
	Method, Path string
	// WrittenPath is Path as the file spells it.
	WrittenPath string
	// Respelt has the names that Respell has given the path parameters, by those in the file.
	Respelt                  map[string]string
	ID, Summary, Description string
	Tags                     []Tag
	Deprecated               bool
	// Params includes those of the path item. Each placeholder of Path has one,
	// and these come first, in order.
	Params []Param
	// Body is nil when the request has none.
	Body *Body
	// Status is the first success status, or 0 if none is declared.
	Status int
	// Response is the first success response that has a body, or nil.
	Response *Body
	// Statuses has each answer that is declared by its number.
	Statuses map[int]Answer
	// ResponseHeaders names the headers of the success responses.
	ResponseHeaders []string
	// Links say which values of a success response other operations take.
	Links []Link
	// Server is nil unless the operation is served from elsewhere than the rest.
	Server *Server
	// Security has the alternatives for logging in. Each lists the schemes that are needed together.
	Security [][]Requirement
	// Anonymous says that the operation's own security asks for no login.
	Anonymous bool
	// Defects are reported only if the operation is mapped.
	Defects []diag.Diagnostic
	// Joined is set on a twin that spells out the resource names of another operation:
	// /shelves/{shelf}/books is that of /{parent=shelves/*}/books. A mapping may call either.
	Joined *Operation
	// Written lets another reader judge the operation for itself.
	Written Written
}

// Answer is what the spec says of one status.
type Answer struct {
	Description string
	// Plain says that its body is declared, and not as JSON.
	Plain bool
}

// Link says that an answer holds the value of a parameter of another operation.
type Link struct {
	// Target is the other operation's ID, or else its method and its path with a space between.
	Target, Param string
	// The value is in Header, or else at Path in the body.
	Header string
	Path   []string
}

// LinkTo is nil unless the operation's answer holds the value of a parameter of target.
func (op *Operation) LinkTo(target *Operation, param string) *Link {
	for i, link := range op.Links {
		if target.NameOf(link.Param) == param && (link.Target == target.ID || link.Target == target.Method+" "+target.WrittenPath) {
			return &op.Links[i]
		}
	}
	return nil
}

// PathParams are the parameters of Path, in order.
func (op *Operation) PathParams() []Param {
	count := 0
	for count < len(op.Params) && op.Params[count].In == "path" {
		count++
	}
	return op.Params[:count:count]
}

// OwnParam is the last parameter of Path, which picks the object. It is nil if there is none, or no operation.
func (op *Operation) OwnParam() *Param {
	if op == nil || len(op.PathParams()) == 0 {
		return nil
	}
	return &op.Params[len(op.PathParams())-1]
}

// HasQuery reports whether the operation declares a query parameter.
func (op *Operation) HasQuery(name string) bool {
	return slices.ContainsFunc(op.Params, func(p Param) bool { return p.In == "query" && p.Name == name })
}

// AnswersHeader reports whether a success declares a header, in any case.
func (op *Operation) AnswersHeader(name string) bool {
	return slices.ContainsFunc(op.ResponseHeaders, func(header string) bool { return strings.EqualFold(header, name) })
}

// TakesJSONPatch includes SCIM's form of one. It is false for a nil operation.
func (op *Operation) TakesJSONPatch() bool {
	return op != nil && op.Body != nil && (op.Body.Steps != NoSteps || strings.Contains(op.Body.MediaType, "json-patch"))
}

// Param is a parameter outside the body.
type Param struct {
	Pos               diag.Pos
	Name, Description string
	// In is "path", "query", "header" or "cookie".
	In                   string
	Required, Deprecated bool
	// Separator joins the members of an array or an object. Empty explodes it.
	Separator string
	Style     Style
	// Reserved is allowReserved.
	Reserved bool
	// Segments is the pattern of a path parameter that takes slashes, such as "shelves/*" or "**".
	Segments string
	// Collection is the segment before a path parameter whose object may have a resource name, such as "shelves/1".
	// EndsName says that the spec shows it to have one.
	Collection string
	EndsName   bool
	Schema     *Schema
}

// Body is a request or response body, in the media type closest to plain JSON.
type Body struct {
	MediaType string
	Required  bool
	Schema    *Schema
	// Fields are those of a request's form that are not sent in the usual way. A
	// body that is a file is given an object for its Schema, with that one field.
	Fields []Field
	// Envelope is the path in Schema of what the spec describes, if the mapping has wrapped it.
	Envelope []string
	Steps    Steps
}

// Steps says that the schema of a PATCH is a list of changes, and in which form.
type Steps uint8

// The forms of such a list.
const (
	NoSteps   Steps = iota
	JSONPatch       // RFC 6902
	PatchOp         // RFC 7644, section 3.5.2
)

// Kind is the shape of a schema.
type Kind uint8

// The shapes.
const (
	Any Kind = iota
	String
	Integer
	Number
	Boolean
	Array
	// Object has Properties, Values or Variants; with none it is free-form.
	Object
	// Union has two or more Variants that are not all objects.
	Union
)

// Schema describes a JSON value.
type Schema struct {
	Pos diag.Pos
	// Name is that of the named schema which this one is or merely annotates.
	Name string
	// Origin is the schema that this one annotates, through $ref siblings, a
	// one-member allOf or a nullable wrapper, and otherwise the schema itself.
	// Meeting an Origin again on the way down means recursion.
	Origin *Schema

	Kind                                      Kind
	Format, Title, Description                string
	Nullable, ReadOnly, WriteOnly, Deprecated bool
	// Default, Example and Enum fit Kind. Enum includes const and leaves out null.
	Default, Example json.RawMessage
	Enum             []json.RawMessage

	// Bounds are decimal text, and empty when absent. The lengths count
	// characters, items or properties, according to Kind.
	Min, Max, Above, Below, MultipleOf string
	MinLength, MaxLength               string
	Pattern                            string
	Unique                             bool

	// Items is never nil for an Array.
	Items *Schema
	// Properties are in the order of the file. Beside Variants, they are shared,
	// and a variant may repeat them.
	Properties []Property
	// Values is additionalProperties, where that is a schema or true.
	Values *Schema
	// Closed is additionalProperties: false.
	Closed bool
	// Variants come from oneOf, anyOf, or a discriminator whose mapping names
	// schemas that extend this one. Those have no Variants of their parent's.
	Variants      []Variant
	Discriminator string
	// Constraints are between Properties.
	Constraints []Constraint

	// Defects are reported only if a mapped operation reaches the schema.
	Defects []diag.Diagnostic
}

// Property finds a property by its exact name.
func (s *Schema) Property(name string) *Property {
	for i := range s.Properties {
		if s.Properties[i].Name == name {
			return &s.Properties[i]
		}
	}
	return nil
}

// Choices gives Enum as text, each string without its quotes.
func (s *Schema) Choices() (texts []string) {
	for _, literal := range s.Enum {
		texts = append(texts, LiteralText(literal))
	}
	return texts
}

// LiteralText is a string without its quotes, or else the JSON as it is written.
func LiteralText(literal json.RawMessage) string {
	text := string(literal)
	_ = json.Unmarshal(literal, &text) // it takes only strings
	return text
}

// Property is one member of an object.
type Property struct {
	Name     string
	Required bool
	// Conditional marks one that only then, else or dependentSchemas declares.
	Conditional bool
	Schema      *Schema
}

// Variant is one alternative of a schema.
type Variant struct {
	// Tag is its value of the discriminator, if there is one.
	Tag    string
	Schema *Schema
}

// SecurityKind is a way to log in.
type SecurityKind uint8

// The ways to log in. OAuth2 flows that need a person, and OpenID Connect, are Bearer.
const (
	Bearer SecurityKind = iota
	APIKey
	Basic
	ClientCredentials
)

// SecurityScheme is one declared way to log in.
type SecurityScheme struct {
	Name, Description string
	Kind              SecurityKind
	// In is "header", "query" or "cookie", and Param the name there, for an APIKey.
	In, Param string
	TokenURL  string
}

// Server is a base URL, in which {name} stands for one of Variables.
type Server struct {
	Pos       diag.Pos
	URL       string
	Variables []ServerVariable
}

// ServerVariable is a part of a base URL that users choose.
type ServerVariable struct {
	Name, Default, Description string
	Enum                       []string
}

// Requirement names a security scheme that an operation needs.
type Requirement struct {
	Scheme string
	Scopes []string
}

// Written is an operation as the files have it after the spec patches, with nothing interpreted.
type Written struct {
	// Root is the main file, and Item the path item.
	Root, Item, Operation *source.Node
	// Target gives what the text of a $ref points at, or nil. It is safe for concurrent use.
	Target func(ref *source.Node) *source.Node
}

// Constraint says which properties of an object go together. It has either a count, or When and Needs.
type Constraint struct {
	// Among are the properties of which AtLeastOne, AtMostOne or both hold.
	Among                 []string
	AtLeastOne, AtMostOne bool
	When, Needs           Condition
}

// Condition holds for a property that is present: with one of Values, if there are any.
type Condition struct {
	Property string
	Values   []string
}

// Tag is a group of operations.
type Tag struct {
	Name, Description string
	// Group names the outermost tag around this one, which may be itself. Heading is its name for readers, if it has one.
	Group, Heading string
}
