package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Collection is the one for whose members op is made, or nil.
func (op *Operation) Collection() *Attribute {
	return cmp.Or(op.EachAdded.Attribute, op.EachRemoved.Attribute)
}

func (op *Operation) Sends(a *Attribute) bool {
	return slices.ContainsFunc(op.Body, func(part BodyPart) bool { return part.Attribute.Attribute == a })
}

// ItemSchema is that of one item of a list, or nil if the spec does not say.
func (op *Operation) ItemSchema() *api.Schema {
	if op == nil || op.Listing == nil {
		return nil
	}
	if list := shape.At(shape.BodySchema(op.API.Response), op.Listing.Items); list != nil {
		return list.Items
	}
	return nil
}

// Operation is one API call, with everything inferred filled in.
type Operation struct {
	decl.Operation
	Params                 []Param
	Task                   *Task
	Match                  []Match
	Body                   []BodyPart
	When                   []Condition
	Changed, Carries       []Ref
	EachAdded, EachRemoved Ref
	Then                   []*Operation

	API *api.Operation
	// ChangesObject marks a call of an update or a delete.
	ChangesObject bool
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
	decl.BodyPart
	Attribute Ref
}

// Condition tests one attribute. Without Values it holds for any that is not empty or false.
type Condition struct {
	decl.Condition
	Attribute Ref
}

// Match is one value by which an object is told from the other elements of an array.
type Match struct {
	decl.Match
	Attribute Ref
}

// Param fills one parameter, from an attribute or with a constant. With neither
// it takes a task's id.
type Param struct {
	decl.Param
	Attribute Ref
}

// Task describes work that the API finishes after it has answered a write.
type Task struct {
	decl.Task
	Poll *Operation
	// States are the values that the spec lists for State.
	States []string
}

// ContentType is what the engine would send as the body of op, and whether it can.
func ContentType(op *api.Operation) (string, bool) {
	if op.Body == nil {
		return "", true
	}
	mediaType := api.BaseType(op.Body.MediaType)
	switch {
	case strings.Contains(mediaType, "*") || mediaType == "":
		return "application/json", true
	case strings.Contains(mediaType, "json") || mediaType == api.Form:
		return op.Body.MediaType, true
	}
	return "", false
}

// PagingParams are those that users do not set. The size stays theirs, unless the API demands it.
func (op *Operation) PagingParams() []string {
	if op.Listing == nil {
		return nil
	}
	names := []string{op.Listing.Param}
	for _, p := range op.API.Params {
		if p.Required && p.Name == op.Listing.SizeParam || !p.Required && op.Listing.Style != decl.OnePage && guess.PositionParam(p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

// LinkTo is where the spec says that op's answer has the last path parameter of target. It is nil if the spec does not.
func (op *Operation) LinkTo(target *Operation) *api.Link {
	if target == nil || target.API.OwnParam() == nil {
		return nil
	}
	return op.API.LinkTo(target.API, target.API.OwnParam().Name)
}

// About is the description of the call. The summary goes first if the description does not repeat it.
func (op *Operation) About() string {
	if op == nil {
		return ""
	}
	summary, description := strings.TrimSpace(op.API.Summary), strings.TrimSpace(op.API.Description)
	words, folded := shape.Words(summary), shape.Fold(description)
	lacking := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(folded, shape.Singular(word)) })
	if description == "" || len(words) < 3 || 3*len(lacking) <= 2*len(words) {
		return cmp.Or(description, summary)
	}
	return strings.TrimSuffix(summary, ".") + ". " + description
}

// AlwaysJoinsPages is false for a list whose users can ask for one page, and so need what the answer says of it.
func (op *Operation) AlwaysJoinsPages(mapped *mapping.Operation) bool {
	if op.Listing == nil || op.Listing.Style == decl.OnePage {
		return false
	}
	return mapped.Paging != nil || guess.Pagings(op.API)[0].Style != guess.NoPaging
}

func (op *Operation) Fills(a *Attribute) bool {
	return op != nil && slices.ContainsFunc(op.Params, func(p Param) bool { return p.Attribute.Attribute == a })
}

// Named lists the attributes that fill the call's parameters and parts. A collection stands for what is in it.
func (op *Operation) Named() (named []*Attribute) {
	var refs []Ref
	for _, p := range op.Params {
		refs = append(refs, p.Attribute)
	}
	for _, part := range op.Body {
		refs = append(refs, part.Attribute)
	}
	for _, ref := range refs {
		if ref.Attribute != nil && !slices.Contains(named, ref.OutermostCollection()) {
			named = append(named, ref.OutermostCollection())
		}
	}
	return named
}

// Uploads reports whether the body of op is a multipart form, or a file.
func Uploads(op *api.Operation) bool {
	return op.Body != nil && (api.BaseType(op.Body.MediaType) == api.Multipart || len(op.Body.Fields) == 1 && op.Body.Fields[0].Whole)
}
