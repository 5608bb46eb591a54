package load

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// links leaves out those whose values do not come from the response.
func (l *loader) links(response *source.Node) (links []api.Link) {
	for _, entry := range l.get(response, "links").Entries() {
		n := l.follow(entry.Value, new(defects))
		target := cmp.Or(l.text(n, "operationId"), routeAt(l.text(n, "operationRef")))
		for _, param := range l.get(n, "parameters").Entries() {
			link := api.Link{Target: target, Param: strings.TrimPrefix(strings.TrimPrefix(param.Key.Text, "path."), "query.")}
			expression := strings.Trim(param.Value.Scalar(), "{}")
			if pointer, inBody := strings.CutPrefix(expression, "$response.body#/"); inBody {
				link.Path = pointerNames(pointer)
			} else if header, inHeader := strings.CutPrefix(expression, "$response.header."); inHeader {
				link.Header = header
			}
			if target != "" && (link.Path != nil || link.Header != "") {
				links = append(links, link)
			}
		}
	}
	return links
}

// routeAt is the method and the path of the operation at a reference, or empty.
func routeAt(ref string) string {
	_, pointer, _ := strings.Cut(ref, "#/paths/")
	pointer, _ = url.PathUnescape(pointer) // empty if malformed
	if names := pointerNames(pointer); len(names) == 2 {
		return strings.ToUpper(names[1]) + " " + names[0]
	}
	return ""
}

func pointerNames(pointer string) []string {
	names := strings.Split(pointer, "/")
	for i, name := range names {
		names[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(name)
	}
	return names
}
