package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

func (l *loader) server() string {
	if url := l.firstServer(l.root); url != "" {
		return url
	}
	host, base := strings.TrimSuffix(l.text(l.root, "host"), "/"), strings.Trim(l.text(l.root, "basePath"), "/")
	if base != "" {
		base = "/" + base
	}
	if host == "" || strings.Contains(host, "://") {
		return host + base
	}
	schemes := oneOrMany(l.get(l.root, "schemes"))
	offers := func(scheme string) bool {
		return slices.ContainsFunc(schemes, func(n *source.Node) bool { return n.Text == scheme })
	}
	if offers("http") && !offers("https") {
		return "http://" + host + base
	}
	return "https://" + host + base
}

func (l *loader) firstServer(holder *source.Node) string {
	servers := oneOrMany(l.get(holder, "servers"))
	if len(servers) == 0 {
		return ""
	}
	server := l.follow(servers[0], new(defects))
	url := cmp.Or(l.text(server, "url"), server.Scalar())
	for _, variable := range l.get(server, "variables").Entries() {
		url = strings.ReplaceAll(url, "{"+variable.Key.Text+"}", l.text(variable.Value, "default"))
	}
	switch {
	case strings.HasPrefix(url, "//"):
		url = "https:" + url
	case !strings.Contains(url, "://") && strings.Index(strings.Split(url, "/")[0], ".") > 0:
		url = "https://" + url
	}
	return strings.TrimSuffix(url, "/")
}

// checkServer notes an operation that is served from somewhere else than the rest.
func (l *loader) checkServer(item, operation *source.Node, d *defects) {
	own := cmp.Or(l.firstServer(operation), l.firstServer(item))
	l.spec.Server = cmp.Or(l.spec.Server, own)
	if own != "" && own != l.spec.Server {
		d.warnf(cmp.Or(operation.Get("servers"), item.Get("servers")),
			"this operation has its own server, %s, but is sent to the provider's endpoint; check that it is served there too", own)
	}
}

// schemeUse is how operations use one security scheme.
type schemeUse struct {
	operations int
	scopes     []string
}

func (l *loader) countSecurity(operation *source.Node) {
	for _, requirement := range oneOrMany(l.inherited(operation, "security")) {
		for _, m := range l.follow(requirement, new(defects)).Entries() {
			use := cmp.Or(l.uses[m.Key.Text], &schemeUse{})
			l.uses[m.Key.Text] = use
			use.operations++
			for _, scope := range m.Value.Elements() {
				if !slices.Contains(use.scopes, scope.Text) {
					use.scopes = append(use.scopes, scope.Text)
				}
			}
		}
	}
}

// security returns the schemes in use, or all of them if the spec uses none.
func (l *loader) security() []api.SecurityScheme {
	var used, unused []api.SecurityScheme
	for _, m := range l.named("securitySchemes", "securityDefinitions") {
		scheme, ok := l.scheme(l.follow(m.Value, new(defects)))
		scheme.Name = m.Key.Text
		if use := l.uses[scheme.Name]; ok && use != nil {
			if scheme.Kind == api.ClientCredentials {
				scheme.Scopes = use.scopes
			}
			used = append(used, scheme)
		} else if ok {
			unused = append(unused, scheme)
		}
	}
	if len(used) == 0 {
		return unused
	}
	slices.SortStableFunc(used, func(a, b api.SecurityScheme) int { return l.uses[b.Name].operations - l.uses[a.Name].operations })
	return used
}

func (l *loader) scheme(n *source.Node) (scheme api.SecurityScheme, supported bool) {
	scheme.Description = l.text(n, "description")
	kind := strings.ToLower(l.text(n, "type"))
	if kind == "http" {
		kind = strings.ToLower(l.text(n, "scheme"))
	}
	switch kind {
	case "bearer", "openidconnect":
	case "basic":
		scheme.Kind = api.Basic
	case "apikey":
		scheme.Kind, scheme.In, scheme.Param = api.APIKey, cmp.Or(location(n), "header"), l.text(n, "name")
		return scheme, scheme.Param != ""
	case "oauth2":
		if flow := l.get(l.get(n, "flows"), "clientCredentials"); flow != nil {
			scheme.Kind, scheme.TokenURL = api.ClientCredentials, l.text(flow, "tokenUrl")
		} else if l.text(n, "flow") == "application" {
			scheme.Kind, scheme.TokenURL = api.ClientCredentials, l.text(n, "tokenUrl")
		}
	default:
		return scheme, false
	}
	return scheme, true
}
