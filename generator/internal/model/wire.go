package model

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var styles = map[api.Style]decl.Style{api.Label: decl.Label, api.Matrix: decl.Matrix, api.DeepObject: decl.DeepObject, api.AsJSON: decl.AsJSON, api.Unescaped: decl.Unescaped}

// File makes an attribute stand for a file in request bodies.
type File struct {
	decl.File
	Content, Path Ref
}

// Uploads reports whether the body of op is a multipart form, or a file.
func Uploads(op *api.Operation) bool {
	return op.Body != nil && (api.BaseType(op.Body.MediaType) == api.Multipart || len(op.Body.Fields) == 1 && op.Body.Fields[0].Whole)
}

// sendBody gives op its content type and its fields, and reports whether the engine can send such a body.
func (op *Operation) sendBody() (supported bool) {
	if op.API.Body == nil {
		return true
	}
	op.ContentType, supported = ContentType(op.API)
	if Uploads(op.API) {
		op.ContentType, supported = op.API.Body.MediaType, true
	}
	op.Fields = nil
	for _, f := range op.API.Body.Fields {
		op.Fields = append(op.Fields, decl.FormField{Name: f.Name, Style: styles[f.Style], Separator: f.Separator, Reserved: f.Reserved,
			ContentType: f.ContentType, File: f.File, Whole: f.Whole})
	}
	return supported
}

// acceptOf is empty for an operation that the engine's own Accept header suits.
func acceptOf(op *api.Operation) string {
	if op.Response == nil {
		return ""
	}
	switch base := api.BaseType(op.Response.MediaType); {
	case base == "application/json" && !hasParameterBesideCharset(op.Response.MediaType), strings.Contains(base, "*"):
		return ""
	case strings.HasSuffix(base, "json"):
		return op.Response.MediaType + ", */*;q=0.8"
	}
	// Only JSON is read, and specs often leave out that a server can give it.
	return "application/json, " + op.Response.MediaType + ";q=0.9, */*;q=0.8"
}

func hasParameterBesideCharset(mediaType string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(mediaType), ";")[1:], func(parameter string) bool { return !strings.Contains(parameter, "charset") })
}

// warnOfAnswer is for an operation whose answer has to be read.
func (b *builder) warnOfAnswer(op *api.Operation) {
	if op.Response == nil {
		return
	}
	if base := api.BaseType(op.Response.MediaType); !strings.HasSuffix(base, "json") && !strings.Contains(base, "*") {
		b.found.Warnf(op.Pos, "%s %s answers with %s, and only JSON is read; if the API gives JSON too, say so with a spec patch", op.Method, op.Path, base)
	}
}

// styled is a parameter with all that the spec says of how it is written.
func styled(p api.Param, in decl.Location) Param {
	param := Param{Param: decl.Param{Name: p.Name, In: in, Style: styles[p.Style], Reserved: p.Reserved, Segments: p.Segments}}
	if p.Schema == nil {
		return param
	}
	// The argument for an object is a string, which holds its JSON.
	member := cmp.Or(p.Schema.Items, p.Schema)
	param.HoldsJSON = !shape.Scalar(member) && (member.Kind != api.Any || p.Style == api.AsJSON || p.Style == api.DeepObject)
	if p.Schema.Kind == api.Array || param.HoldsJSON {
		param.Separator = p.Separator
	}
	return param
}

// noteInPath records that an attribute fills a path parameter, and gives it an example that fits the parameter's segments.
func (s *scope) noteInPath(param Param) {
	a := param.Attribute.Attribute
	s.inPath[a] = true
	if a != nil && a.Example == nil && strings.Contains(param.Segments, "/") && (a.Schema == nil || a.Schema.Example == nil) {
		a.Example, _ = json.Marshal(strings.NewReplacer("**", "example", "*", "example").Replace(param.Segments)) // a string always encodes
	}
}

// cookieArgument fills a required cookie. It is optional, so that configurations without it stay valid.
func (s *scope) cookieArgument(p api.Param) *Attribute {
	byLogin := slices.ContainsFunc(s.provider.Auth, func(auth Auth) bool { return auth.Cookie == p.Name })
	if !p.Required || byLogin {
		return nil
	}
	if a := s.namesake(p); a != nil && a.Input() {
		return a
	}
	if i := slices.IndexFunc(s.root.Attributes, func(a *Attribute) bool { return a.yields && a.Input() && a.source == s.alias(p) }); i >= 0 {
		return s.root.Attributes[i]
	}
	a := s.newParam(p)
	a.Mode, a.yields = decl.Optional, true
	a.Description = strings.TrimSpace(a.Description + " The API requires this cookie.")
	return a
}

// addFiles turns each property that op uploads into arguments for a content and a path.
func (s *scope) addFiles(op *Operation) {
	for _, field := range op.Fields {
		i := slices.IndexFunc(s.root.Attributes, func(a *Attribute) bool {
			return a.Wire == field.Name && a.Input() && a.File == nil && (a.Type == decl.String || a.Type == decl.JSON)
		})
		if field.File && i >= 0 {
			s.addFile(s.root.Attributes[i])
		}
	}
}

func (s *scope) addFile(a *Attribute) {
	stem := shape.Snake(a.source)
	argument := func(suffix, description string) *Attribute {
		return s.add(&Attribute{Attribute: decl.Attribute{Type: decl.String, Mode: decl.Optional, Description: strings.TrimSpace(a.Description + " " + description)}, source: stem + suffix})
	}
	content, path := argument("_content", "The text to upload."), argument("_path", "The path of a local file to upload.")
	content.Sensitive = a.callsItselfSecret()
	carrier := content
	if s.managed {
		carrier = argument("_sha256", "")
		carrier.Description = "The SHA-256 of what is uploaded, by which a plan shows a change to it."
		carrier.Replace = a.Replace
	}
	carrier.Wire, carrier.Send, carrier.Unread, carrier.File = a.Wire, a.Send, true, &File{decl.File{Digest: s.managed}, Ref{content}, Ref{path}}
	rule := Rule{Rule: decl.Rule{Kind: decl.AtMostOneOf}, Attributes: []Ref{{content}, {path}}}
	if a.Mode == decl.Required {
		rule.Kind = decl.ExactlyOneOf
	}
	s.fileRules = append(s.fileRules, rule)
	// Answers often have the file's address under its name.
	a.Mode, a.Send, a.SendNull, a.Replace, a.Format, a.Limits = decl.Computed, 0, 0, false, "", decl.Limits{}
	if a.views.read == nil {
		s.remove(a)
	}
}

// namedLast reports whether the attribute yields, or is for a property that its object has only under a condition.
func (a *Attribute) namedLast() (found bool) {
	if a.yields || a.parent == nil {
		return a.yields
	}
	for _, view := range a.parent.views.all() {
		if p := shape.Property(view, a.Wire); p != nil && !p.Conditional {
			return false
		} else if p != nil {
			found = true
		}
	}
	return found
}
