package load

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

const (
	plainJSON = "application/json"
	form      = api.Form
	multipart = api.Multipart
)

func (l *loader) requestBody(op *api.Operation, operation *source.Node, params []*source.Node, d *defects) *api.Body {
	holder, consumes := operation.Get("requestBody"), l.inherited(operation, "consumes")
	var fields []*source.Node
	for _, param := range params {
		switch location(param) {
		case "body":
			if holder == nil || param.Get("schema") != nil { // a second one may stand for a raw upload
				holder = param
			}
		case "formdata":
			fields = append(fields, param)
		}
	}
	if op.Method == http.MethodGet || op.Method == http.MethodHead {
		if holder != nil || len(fields) > 0 {
			d.warnf(cmp.Or(holder, operation), "a %s is sent without a body; if the API needs these values, make them parameters with a spec patch", op.Method)
		}
		return nil
	}
	holder = l.follow(holder, d)
	if holder == nil && len(fields) > 0 {
		l.sent = append(l.sent, sentBody{op: op, at: fields[0], fields: fields})
		return l.formBody(fields, consumes)
	}
	body := l.body(holder, consumes, d)
	if body != nil {
		body.Required = isTrue(holder.Get("required"))
		sent := sentBody{op: op, at: holder}
		content := l.get(holder, "content").Entries()
		if len(content) > 0 {
			best := bestContent(content)
			sent.at, sent.media = best.Key, l.follow(best.Value, new(defects))
		}
		sent.offered = offeredTypes(content, consumes)
		l.sent = append(l.sent, sent)
	}
	return body
}

func offeredTypes(content []source.Member, consumes *source.Node) (all []string) {
	for _, m := range content {
		all = append(all, m.Key.Text)
	}
	for _, n := range oneOrMany(consumes) {
		all = append(all, n.Text)
	}
	return all
}

func (l *loader) formBody(fields []*source.Node, consumes *source.Node) *api.Body {
	body := &api.Body{MediaType: form, Schema: &api.Schema{Pos: fields[0].Pos(), Kind: api.Object}}
	body.Schema.Origin = body.Schema
	accepts := func(mediaType string) bool {
		return slices.ContainsFunc(oneOrMany(consumes), func(n *source.Node) bool { return strings.HasPrefix(n.Text, mediaType) })
	}
	if accepts(multipart) && !accepts(form) {
		body.MediaType = multipart
	}
	for _, field := range fields {
		required := isTrue(field.Get("required"))
		body.Required = body.Required || required
		body.Schema.Properties = append(body.Schema.Properties, api.Property{Name: field.Get("name").Scalar(), Required: required, Schema: l.paramSchema(field)})
	}
	return body
}

// body reads a request or a response, which has either content or, as in
// Swagger 2.0, a schema whose media types are listed elsewhere.
func (l *loader) body(holder, mediaTypes *source.Node, d *defects) *api.Body {
	if content := l.follow(holder.Get("content"), d).Entries(); len(content) > 0 {
		best := bestContent(content)
		if schema := l.follow(best.Value, d).Get("schema"); schema != nil {
			return &api.Body{MediaType: concrete(best.Key.Text), Schema: l.schemas.of(schema)}
		}
		return &api.Body{MediaType: concrete(best.Key.Text), Schema: leaf(best.Key, api.Any)}
	}
	schema := holder.Get("schema")
	if schema == nil && (holder.Get("properties") != nil || holder.Get("allOf") != nil) {
		d.warnf(holder, "this schema stands where a request or a response should, and was read as its JSON body; wrap it with a spec patch")
		schema = holder
	}
	if schema == nil {
		return nil
	}
	body := &api.Body{MediaType: plainJSON, Schema: l.schemas.of(schema)}
	if listed := oneOrMany(mediaTypes); len(listed) > 0 {
		body.MediaType = concrete(slices.MinFunc(listed, func(a, b *source.Node) int { return distance(a.Text) - distance(b.Text) }).Text)
	}
	return body
}

// bestContent picks the media type closest to plain JSON, preferring one with a schema.
func bestContent(content []source.Member) source.Member {
	cost := func(m source.Member) int {
		if len(m.Value.Members) == 0 {
			return 2*distance(m.Key.Text) + 1
		}
		return 2 * distance(m.Key.Text)
	}
	return slices.MinFunc(content, func(a, b source.Member) int { return cost(a) - cost(b) })
}

// distance says how far a media type is from plain JSON.
func distance(mediaType string) int {
	base, parameters, _ := strings.Cut(strings.ToLower(mediaType), ";")
	base = strings.TrimSpace(base)
	ranks := []bool{
		base == plainJSON && parameters == "",
		base == plainJSON,
		base == "application/merge-patch+json",
		(strings.HasSuffix(base, "+json") || strings.HasSuffix(base, "/json")) && !strings.Contains(base, "json-patch"),
		strings.HasSuffix(base, "/*"),
		strings.HasSuffix(base, "+json"),
		base == form,
		base == multipart,
		true,
	}
	return slices.Index(ranks, true)
}

// concrete turns a range that includes JSON into something that can be sent.
func concrete(mediaType string) string {
	mediaType = strings.TrimSpace(mediaType)
	if mediaType == "" || mediaType == "*/*" || strings.HasPrefix(mediaType, "application/*") {
		return plainJSON
	}
	return mediaType
}
