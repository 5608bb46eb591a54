package rest

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"mime"
	"mime/multipart"
	"net/textproto"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

const (
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
)

func baseType(contentType string) string {
	base, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(base))
}

// SendsJSON is false for an operation whose body is a form or a file, where null cannot be said.
func SendsJSON(operation *decl.Operation) bool {
	base := baseType(operation.ContentType)
	return base != formType && base != multipartType && len(operation.Fields) == 0
}

// encodedBody gives the body as it is sent, and its content type.
func (r *Request) encodedBody() (data []byte, contentType string, err error) {
	if r.Body == nil {
		r.Body = jsonv.Document{}
	}
	operation := r.Operation
	body, err := r.withFiles()
	if patch, isPatch := body.([]any); isPatch && operation.PatchOp {
		body = asPatchOp(patch)
	}
	if err != nil || SendsJSON(operation) {
		return []byte(jsonv.Text(body)), operation.ContentType, err
	}
	members, _ := body.(jsonv.Document)
	switch baseType(operation.ContentType) {
	case formType:
		return []byte(encodeForm(operation.Fields, members)), operation.ContentType, nil
	case multipartType:
		return encodeMultipart(operation, members)
	}
	return contentOf(members[operation.Fields[0].Name], ""), operation.ContentType, nil
}

func fieldNamed(fields []decl.FormField, name string) (field decl.FormField, declared bool) {
	if i := slices.IndexFunc(fields, func(f decl.FormField) bool { return f.Name == name }); i >= 0 {
		return fields[i], true
	}
	return decl.FormField{Name: name}, false
}

func itemsOf(value any) []any {
	if items, isList := value.([]any); isList {
		return items
	}
	return []any{value}
}

// contentOf writes one value in a media type.
func contentOf(value any, contentType string) []byte {
	if file, isFile := value.(upload); isFile {
		return file.data
	}
	if strings.HasSuffix(baseType(contentType), "json") {
		return []byte(jsonv.Text(value))
	}
	return []byte(jsonv.PlainText(value))
}

func encodeForm(fields []decl.FormField, members jsonv.Document) string {
	var pairs []pair
	for _, name := range slices.Sorted(maps.Keys(members)) {
		switch field, declared := fieldNamed(fields, name); {
		case !declared:
			pairs = append(pairs, styler{decl.DeepObject, "", url.QueryEscape, url.QueryEscape}.pairs(name, members[name])...)
		case field.ContentType == "":
			pairs = append(pairs, formStyler(field.Style, field.Separator, field.Reserved).pairs(name, members[name])...)
		default:
			for _, item := range itemsOf(members[name]) {
				pairs = append(pairs, pair{url.QueryEscape(name), url.QueryEscape(string(contentOf(item, field.ContentType)))})
			}
		}
	}
	return joinPairs(pairs, "&")
}

// part is one of a multipart form. Only a file has a filename.
type part struct {
	name, filename, contentType string
	data                        []byte
}

func partsOf(fields []decl.FormField, name string, value any) (parts []part) {
	field, declared := fieldNamed(fields, name)
	if declared && field.ContentType == "" && !field.File {
		for _, p := range (styler{field.Style, field.Separator, escapeNothing, escapeNothing}).pairs(name, value) {
			parts = append(parts, part{name: p.name, data: []byte(p.value)})
		}
		return parts
	}
	for _, item := range itemsOf(value) {
		file, _ := item.(upload)
		switch {
		case field.File && item != nil:
			parts = append(parts, part{name, cmp.Or(file.name, name), cmp.Or(field.ContentType, "application/octet-stream"), contentOf(item, "")})
		case field.File:
		case jsonv.IsContainer(item):
			parts = append(parts, part{name, "", cmp.Or(field.ContentType, "application/json"), contentOf(item, "")})
		default:
			parts = append(parts, part{name, "", field.ContentType, contentOf(item, field.ContentType)})
		}
	}
	return parts
}

// quoteEscaper spells names as browsers do.
var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, "%22", "\r", "%0D", "\n", "%0A")

func encodeMultipart(operation *decl.Operation, members jsonv.Document) (data []byte, contentType string, err error) {
	var fields, files []part
	for _, name := range slices.Sorted(maps.Keys(members)) {
		for _, p := range partsOf(operation.Fields, name, members[name]) {
			if p.filename == "" {
				fields = append(fields, p)
			} else {
				files = append(files, p)
			}
		}
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	// Servers that stream a file want the other fields before it.
	for _, p := range append(fields, files...) {
		disposition := fmt.Sprintf(`form-data; name="%s"`, quoteEscaper.Replace(p.name))
		if p.filename != "" {
			disposition += fmt.Sprintf(`; filename="%s"`, quoteEscaper.Replace(p.filename))
		}
		header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
		if p.contentType != "" {
			header.Set("Content-Type", p.contentType)
		}
		writer, _ := form.CreatePart(header) // a buffer takes every write
		_, _ = writer.Write(p.data)
	}
	parameters := map[string]string{}
	_, declared, _ := mime.ParseMediaType(operation.ContentType) // those that cannot be read are left out
	maps.Copy(parameters, declared)
	parameters["boundary"] = form.Boundary()
	err = form.Close()
	return body.Bytes(), mime.FormatMediaType(multipartType, parameters), err
}
