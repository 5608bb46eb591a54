package load

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

var (
	// stylesIn lists the styles of each location, its default first.
	stylesIn = map[string][]string{
		"path": {"simple", "label", "matrix"}, "header": {"simple"}, "cookie": {"form", "cookie"},
		"query": {"form", "spaceDelimited", "pipeDelimited", "deepObject"},
	}
	styles     = map[string]api.Style{"label": api.Label, "matrix": api.Matrix, "deepObject": api.DeepObject, "cookie": api.Unescaped}
	separators = map[string]string{"csv": ",", "ssv": " ", "tsv": "\t", "pipes": "|", "multi": "", "spaceDelimited": " ", "pipeDelimited": "|"}
)

// styleOf reads a parameter, or the encoding of a form's field, which is written as a query's is.
func styleOf(n *source.Node, in string, d *defects) (style api.Style, separator string) {
	name := cmp.Or(n.Get("style").Scalar(), stylesIn[in][0])
	if !slices.Contains(stylesIn[in], name) {
		d.warnf(n.Get("style"), "%s is no style for this place, and %s is used; correct it with a spec patch", name, stylesIn[in][0])
		name = stylesIn[in][0]
	}
	if format := n.Get("collectionFormat"); format != nil {
		if known, isFormat := separators[format.Scalar()]; isFormat {
			return styles[name], known
		}
		d.warnf(format, "%s is no collectionFormat, and is ignored; correct it with a spec patch", format.Text)
	}
	explode, stated := n.Get("explode").Bool()
	swaggerArray := n.Get("type").Scalar() == "array"
	if explode || name == "deepObject" || !stated && !swaggerArray && (name == "form" || name == "cookie") {
		return styles[name], ""
	}
	return styles[name], cmp.Or(separators[name], ",")
}

// param reads a parameter outside the body.
func (l *loader) param(n *source.Node, in string, d *defects) api.Param {
	p := api.Param{
		Pos: n.Pos(), Name: n.Get("name").Scalar(), In: in, Description: l.text(n, "description"),
		Required: in == "path" || isTrue(n.Get("required")), Deprecated: isTrue(n.Get("deprecated")),
		Reserved: in != "header" && isTrue(n.Get("allowReserved")), Schema: l.paramSchema(n),
	}
	p.Style, p.Separator = styleOf(n, in, d)
	if content := l.get(n, "content").Entries(); len(content) > 0 && n.Get("schema") == nil {
		switch mediaType := bestContent(content).Key; {
		case strings.HasSuffix(api.BaseType(mediaType.Text), "json"):
			p.Style, p.Separator = api.AsJSON, ""
		case api.BaseType(mediaType.Text) != "text/plain" && location(n) != "querystring":
			d.warnf(mediaType, "a parameter is not encoded as %s; its argument is sent as users write it", mediaType.Text)
		}
	}
	return p
}

// wholeQuery reads a parameter that is all of the query. As a form, that is an exploded object.
func (l *loader) wholeQuery(n *source.Node, d *defects) []api.Param {
	content := l.get(n, "content").Entries()
	if len(content) != 1 || api.BaseType(content[0].Key.Text) != form || content[0].Value.Get("encoding") != nil {
		d.warnf(n, "this parameter is ignored, since a querystring is sent only as a form without encoding; declare query parameters with a spec patch")
		return nil
	}
	p := l.param(n, "query", d)
	p.Required = false // configurations that were written without it stay valid
	return []api.Param{p}
}

// anySegments matches the ways in which routers say that a placeholder takes slashes.
var anySegments = regexp.MustCompile(`^\{[+*]|[+*]\}$|:path\}$`)

// segmentsIn gives the pattern of a placeholder that takes slashes, and otherwise nothing.
func segmentsIn(written string) string {
	_, pattern, hasPattern := strings.Cut(strings.Trim(written, "{}"), "=")
	_, expression, hasExpression := strings.Cut(strings.Trim(written, "{}"), ":")
	switch {
	case hasExpression && !slices.Contains([]string{".*", ".+", "path"}, strings.TrimSpace(expression)):
	case hasPattern && pattern != "*":
		return pattern
	case !hasPattern && anySegments.MatchString(written):
		return "**"
	}
	return ""
}
