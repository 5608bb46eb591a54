package mock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file reads what a request has outside JSON: styled parameters, forms and files.

// mappedOperations lists the calls of every block.
func mappedOperations(provider *model.Provider) (all []*model.Operation) {
	for _, r := range provider.Resources {
		all = append(all, r.Operations()...)
	}
	for _, d := range provider.DataSources {
		all = append(all, d.Read, d.List)
	}
	for _, a := range provider.Actions {
		all = append(all, a.Call)
	}
	return slices.DeleteFunc(all, func(op *model.Operation) bool { return op == nil })
}

// unescapedText matches a placeholder, or a character that requests have escaped.
var unescapedText = regexp.MustCompile(`\{[^{}]*\}|[^!-~]`)

// pathPattern has a group for each placeholder. It believes the mapping about slashes.
func pathPattern(path string, op *api.Operation, mapped []*model.Operation) (*regexp.Regexp, error) {
	pattern := regexp.QuoteMeta(unescapedText.ReplaceAllStringFunc(path, func(text string) string {
		if strings.HasPrefix(text, "{") {
			return text
		}
		return url.PathEscape(text)
	}))
	for _, p := range op.PathParams() {
		slashes := slices.ContainsFunc(mapped, func(m *model.Operation) bool {
			return m.API == op && slices.ContainsFunc(m.Params, func(filled model.Param) bool {
				return filled.Name == p.Name && filled.Attribute.Attribute != nil && filled.Attribute.Slashes
			})
		})
		if slashes {
			p.Segments = cmp.Or(p.Segments, "**")
		}
		group := strings.NewReplacer(`\*\*`, ".+", `\*`, "[^/]+").Replace(regexp.QuoteMeta(cmp.Or(p.Segments, "*")))
		pattern = strings.Replace(pattern, regexp.QuoteMeta("{"+p.Name+"}"), "("+group+")", 1)
	}
	return regexp.Compile("^" + pattern + "$")
}

func stylePrefix(p api.Param) string {
	return map[api.Style]string{api.Label: ".", api.Matrix: ";" + p.Name + "="}[p.Style]
}

// given returns the texts that a request has for a parameter, without what their style puts before them.
func (c *call) given(index int, styled []string) []string {
	switch p := c.operation.Params[index]; p.In {
	case "path":
		if index < len(styled) && (strings.HasPrefix(styled[index], stylePrefix(p)) || !shape.Scalar(p.Schema)) {
			return c.path[index : index+1]
		}
		return nil
	case "header":
		return c.Header.Values(p.Name)
	case "cookie":
		cookies := url.Values{}
		for _, cookie := range c.Cookies() {
			if plain, err := url.PathUnescape(cookie.Value); err == nil && p.Style != api.Unescaped {
				cookie.Value = plain
			}
			cookies.Add(cookie.Name, cookie.Value)
		}
		return textsOf(cookies, p)
	default:
		return textsOf(c.URL.Query(), p)
	}
}

// textsOf also finds an object whose members stand under names of their own.
func textsOf(values url.Values, p api.Param) []string {
	texts := values[p.Name]
	for _, name := range slices.Sorted(maps.Keys(values)) {
		exploded := p.Schema != nil && p.Schema.Kind == api.Object && p.Separator == "" && p.Style == api.Usual
		if strings.HasPrefix(name, p.Name+"[") || exploded && (!shape.Structured(p.Schema) || p.Schema.Property(name) != nil) {
			texts = append(texts, values[name]...)
		}
	}
	return texts
}

// fromContent reads a value that may be sent as JSON.
func fromContent(s *api.Schema, given string, isJSON bool) any {
	if isJSON && json.Valid([]byte(given)) {
		return jsonv.Of([]byte(given))
	}
	return fromText(s, given)
}

func multipartValues(contentType string, data []byte) url.Values {
	values := url.Values{}
	_, parameters, _ := mime.ParseMediaType(contentType) // what cannot be read is missing
	reader := multipart.NewReader(bytes.NewReader(data), parameters["boundary"])
	for part, err := reader.NextPart(); err == nil; part, err = reader.NextPart() {
		content, _ := io.ReadAll(part)
		values.Add(part.FormName(), string(content))
	}
	return values
}

func formBody(body *api.Body, form url.Values) any {
	var whole any = object{}
	fields := map[string]api.Field{}
	for _, field := range body.Fields {
		fields[field.Name] = field
	}
	for name, texts := range form {
		path := strings.Split(strings.ReplaceAll(name, "]", ""), "[")
		for _, field := range body.Fields {
			exploded := field.Style == api.Usual && field.Separator+field.ContentType == ""
			if exploded && shape.At(body.Schema, path) == nil && shape.At(body.Schema, []string{field.Name, name}) != nil {
				path = []string{field.Name, name}
			}
		}
		whole = jsonv.Put(whole, path, fieldValue(schemaAt(body.Schema, path), fields[name], texts))
	}
	return withLists(body.Schema, whole)
}

// schemaAt follows the indexes of lists and the keys of maps too.
func schemaAt(s *api.Schema, path []string) *api.Schema {
	for _, name := range path {
		if s != nil {
			s = cmp.Or(shape.At(s, []string{name}), s.Items, s.Values)
		}
	}
	return s
}

// withLists makes a list of each object that came with indexes for keys.
func withLists(s *api.Schema, value any) any {
	members, isObject := value.(object)
	if !isObject || s == nil {
		return value
	}
	for name, member := range members {
		members[name] = withLists(schemaAt(s, []string{name}), member)
	}
	if s.Kind != api.Array {
		return members
	}
	items := make([]any, len(members))
	for i := range items {
		items[i] = members[strconv.Itoa(i)]
	}
	return items
}

func fieldValue(s *api.Schema, field api.Field, texts []string) any {
	isJSON := !field.File && strings.HasSuffix(api.BaseType(field.ContentType), "json")
	joined := field.Separator != "" && s != nil && !shape.Scalar(s)
	if joined {
		texts = slices.DeleteFunc(strings.Split(texts[0], field.Separator), func(string) bool { return texts[0] == "" })
	}
	switch {
	case s != nil && s.Kind == api.Array:
		items := []any{}
		for _, item := range texts {
			items = append(items, fromContent(s.Items, item, isJSON))
		}
		return items
	case joined:
		members := object{}
		for i := 0; i+1 < len(texts); i += 2 {
			members[texts[i]] = fromText(schemaAt(s, texts[i:i+1]), texts[i+1])
		}
		return members
	}
	return fromContent(s, texts[0], isJSON)
}
