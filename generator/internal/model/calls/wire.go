package calls

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/secrets"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

var styles = map[api.Style]decl.Style{api.Label: decl.Label, api.Matrix: decl.Matrix, api.DeepObject: decl.DeepObject, api.AsJSON: decl.AsJSON, api.Unescaped: decl.Unescaped}

// SendBody gives op its content type and its fields, and reports whether the engine can send such a body.
func SendBody(op *model.Operation) (supported bool) {
	if op.API.Body == nil {
		return true
	}
	op.ContentType, supported = model.ContentType(op.API)
	if model.Uploads(op.API) {
		op.ContentType, supported = op.API.Body.MediaType, true
	}
	op.Fields, op.PatchOp = nil, op.API.Body.Steps == api.PatchOp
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
func (b *Caller) warnOfAnswer(op *api.Operation) {
	if op.Response == nil {
		return
	}
	if base := api.BaseType(op.Response.MediaType); !strings.HasSuffix(base, "json") && !strings.Contains(base, "*") {
		b.Found.Warnf(op.Pos, "%s %s answers with %s, and only JSON is read; if the API gives JSON too, say so with a spec patch", op.Method, op.Path, base)
	}
}

// styled is a parameter with all that the spec says of how it is written.
func styled(p api.Param, in decl.Location) model.Param {
	param := model.Param{Param: decl.Param{Name: p.Name, In: in, Style: styles[p.Style], Reserved: p.Reserved, Segments: p.Segments, Collection: p.Collection}}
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
func (s *Binder) noteInPath(param model.Param) {
	a := param.Attribute.Attribute
	s.InPath[a] = true
	if a != nil && a.Type == decl.String {
		a.Collection = cmp.Or(a.Collection, param.Collection)
	}
	if a != nil && a.Example == nil && strings.Contains(param.Segments, "/") && (a.Schema == nil || a.Schema.Example == nil) {
		a.Example, _ = json.Marshal(strings.NewReplacer("**", "example", "*", "example").Replace(param.Segments)) // a string always encodes
	}
}

// cookieArgument fills a required cookie. It is optional, since a login may set it.
func (s *Binder) cookieArgument(p api.Param) *model.Attribute {
	byLogin := slices.ContainsFunc(s.Provider.Auth, func(auth model.Auth) bool { return auth.Cookie == p.Name })
	if !p.Required || byLogin {
		return nil
	}
	if a := s.Namesake(p); a != nil && a.Input() {
		return a
	}
	a := s.NewParam(p)
	a.Mode, a.Sensitive = decl.Optional, secrets.NamesSession(p.Name)
	a.Description = strings.TrimSpace(a.Description + " The API requires this cookie.")
	return a
}

// addFiles turns each property that op uploads into arguments for a content and a path.
func (s *Binder) addFiles(op *model.Operation) {
	for _, field := range op.Fields {
		i := slices.IndexFunc(s.Root.Attributes, func(a *model.Attribute) bool {
			return a.Wire == field.Name && a.Input() && a.File == nil && (a.Type == decl.String || a.Type == decl.JSON)
		})
		if field.File && i >= 0 {
			s.addFile(s.Root.Attributes[i])
		}
	}
}

func (s *Binder) addFile(a *model.Attribute) {
	stem := shape.Snake(a.Source)
	argument := func(suffix, description string) *model.Attribute {
		return s.Add(&model.Attribute{Attribute: decl.Attribute{Type: decl.String, Mode: decl.Optional, Description: strings.TrimSpace(a.Description + " " + description)}, Source: stem + suffix})
	}
	content, path := argument("_content", "The text to upload."), argument("_path", "The path of a local file to upload.")
	content.Sensitive = secrets.CallsItselfSecret(a)
	carrier := content
	if s.Managed {
		carrier = argument("_sha256", "")
		carrier.Description = "The SHA-256 of what is uploaded, by which a plan shows a change to it."
		carrier.Replace = a.Replace
	}
	carrier.Wire, carrier.Send, carrier.Unread, carrier.File = a.Wire, a.Send, true, &model.File{File: decl.File{Digest: s.Managed}, Content: model.Ref{Attribute: content}, Path: model.Ref{Attribute: path}}
	rule := model.Rule{Rule: decl.Rule{Kind: decl.AtMostOneOf}, Attributes: []model.Ref{{Attribute: content}, {Attribute: path}}}
	if a.Mode == decl.Required {
		rule.Kind = decl.ExactlyOneOf
	}
	s.FileRules = append(s.FileRules, rule)
	// Answers often have the file's address under its name.
	a.Mode, a.Send, a.SendNull, a.Replace, a.Format, a.Limits = decl.Computed, 0, 0, false, "", decl.Limits{}
	if a.Views.Read == nil {
		s.Remove(a)
	}
}
