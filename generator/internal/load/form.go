package load

import (
	"cmp"
	"mime"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// rawProperty names the one property that a body which is a file is given.
const rawProperty = "file"

// sentBody is a request's body whose fields are settled once its schema is complete.
type sentBody struct {
	op *api.Operation
	// media is the Media Type Object, and fields are the formData parameters of Swagger 2.0.
	at, media *source.Node
	fields    []*source.Node
	// offered has all the media types of the request.
	offered []string
}

func (l *loader) settleBody(sent sentBody) {
	body, d := sent.op.Body, (*defects)(&sent.op.Defects)
	base := api.BaseType(body.MediaType)
	_, parameters, _ := mime.ParseMediaType(body.MediaType) // those that cannot be read say nothing
	if charset := parameters["charset"]; charset != "" && !slices.Contains([]string{"utf-8", "utf8"}, strings.ToLower(charset)) {
		d.warnf(sent.at, "bodies are sent in UTF-8, and not in %s, so only ASCII text arrives as it is meant", charset)
	}
	switch {
	case base == form || base == multipart:
		l.settleForm(sent, base, d)
	case strings.Contains(base, "*"), strings.Contains(base, "json"):
		if !strings.HasSuffix(base, "json") || isFile(body.Schema) {
			d.warnf(sent.at, "this body is sent as one JSON value; if the API takes a file, name its media type with a spec patch")
		}
	case !strings.HasPrefix(base, "multipart/") && len(body.Schema.Properties)+len(body.Schema.Variants) == 0 && body.Schema.Kind != api.Array:
		file, holder := leaf(sent.at, api.String), leaf(sent.at, api.Object)
		file.Format, file.Description = "binary", body.Schema.Description
		holder.Properties = []api.Property{{Name: rawProperty, Required: body.Required, Schema: file}}
		body.Schema, body.Fields = holder, []api.Field{{Name: rawProperty, File: true, Whole: true}}
	}
}

func isFile(s *api.Schema) bool { return s.Kind == api.String && s.Format == "binary" }

// propertiesOf includes those of the alternatives.
func propertiesOf(s *api.Schema) []api.Property {
	all := slices.Clone(s.Properties)
	for _, variant := range s.Variants {
		for _, p := range variant.Schema.Properties {
			if !slices.ContainsFunc(all, func(other api.Property) bool { return other.Name == p.Name }) {
				all = append(all, p)
			}
		}
	}
	return all
}

func (l *loader) settleForm(sent sentBody, base string, d *defects) {
	body := sent.op.Body
	if body.Schema.Kind != api.Object && body.Schema.Kind != api.Any {
		d.errorf(sent.at, "a form is made of an object's properties, and this schema is no object; correct it with a spec patch")
	}
	encodings := map[string]*source.Node{}
	for _, m := range l.get(sent.media, "encoding").Entries() {
		encodings[m.Key.Text] = l.follow(m.Value, d)
	}
	for _, field := range sent.fields {
		if field.Get("type").Scalar() == "array" {
			encodings[field.Get("name").Scalar()] = field
		}
	}
	for _, p := range propertiesOf(body.Schema) {
		if field, unusual := l.field(p, encodings[p.Name], base, d); unusual && !p.Schema.ReadOnly {
			body.Fields = append(body.Fields, field)
		}
	}
}

// field reports false for a property that goes into a form in the usual way.
func (l *loader) field(p api.Property, encoding *source.Node, base string, d *defects) (api.Field, bool) {
	field, member := api.Field{Name: p.Name}, cmp.Or(p.Schema.Items, p.Schema)
	if slices.ContainsFunc([]string{"headers", "encoding", "prefixEncoding", "itemEncoding"}, func(key string) bool { return encoding.Get(key) != nil }) {
		d.warnf(encoding, "the part %s is sent without headers of its own, and without parts inside it", p.Name)
	}
	field.File = base == multipart && l.isFilePart(member)
	styled := slices.ContainsFunc([]string{"style", "explode", "allowReserved", "in"}, func(key string) bool { return encoding.Get(key) != nil })
	if styled && !field.File {
		field.Style, field.Separator = styleOf(encoding, "query", d)
		field.Reserved = isTrue(encoding.Get("allowReserved"))
		return field, true
	}
	field.ContentType = partType(encoding.Get("contentType").Scalar())
	nested := member.Kind == api.Object && !p.Schema.ReadOnly
	switch {
	case nested && field.ContentType != "" && !strings.HasSuffix(api.BaseType(field.ContentType), "json"):
		d.warnf(encoding, "%s is sent as JSON, and not as %s; if the API takes text there, make it a string with a spec patch", p.Name, field.ContentType)
		field.ContentType = plainJSON
	case nested && field.ContentType == "" && base == form:
		*d = append(*d, warningAt(p.Schema, "the form has no encoding for the object %s, which is sent as %[1]s[key]; give it a style or a contentType with a spec patch", p.Name))
	}
	return field, field.File || field.ContentType != ""
}

// isFilePart also knows the spellings of OpenAPI 3.1: a media type for the content, or no type at all.
func (l *loader) isFilePart(s *api.Schema) bool {
	if d := l.schemas.bySchema[s.Origin]; d != nil && d.node.Get("contentEncoding") == nil && s.Format != "byte" {
		if s.Kind == api.Any || s.Kind == api.String && d.node.Get("contentMediaType") != nil {
			return true
		}
	}
	return isFile(s)
}

// partType takes the first of a list of media types that is no range.
func partType(listed string) string {
	for mediaType := range strings.SplitSeq(listed, ",") {
		if !strings.Contains(mediaType, "*") {
			return strings.TrimSpace(mediaType)
		}
	}
	return ""
}
