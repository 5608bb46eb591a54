package load

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

func (l *loader) server() string {
	if first := l.firstServer(l.root); first.URL != "" {
		l.spec.Template = first
		return withDefaults(first)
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

func (l *loader) firstServer(holder *source.Node) api.Server {
	servers := oneOrMany(l.get(holder, "servers"))
	if len(servers) == 0 {
		return api.Server{}
	}
	n := l.follow(servers[0], new(defects))
	server := api.Server{Pos: servers[0].Pos(), URL: cmp.Or(l.text(n, "url"), n.Scalar())}
	for _, m := range l.get(n, "variables").Entries() {
		variable := api.ServerVariable{Name: m.Key.Text, Default: l.text(m.Value, "default"), Description: l.text(m.Value, "description")}
		for _, value := range l.get(m.Value, "enum").Elements() {
			variable.Enum = append(variable.Enum, value.Scalar())
		}
		if strings.Contains(server.URL, "{"+variable.Name+"}") {
			server.Variables = append(server.Variables, variable)
		}
	}
	switch url := withDefaults(server); {
	case strings.HasPrefix(url, "//"):
		server.URL = "https:" + server.URL
	case !strings.Contains(url, "://") && strings.Index(strings.Split(url, "/")[0], ".") > 0:
		server.URL = "https://" + server.URL
	}
	server.URL = strings.TrimSuffix(server.URL, "/")
	return server
}

func withDefaults(server api.Server) string {
	url := server.URL
	for _, variable := range server.Variables {
		url = strings.ReplaceAll(url, "{"+variable.Name+"}", variable.Default)
	}
	return strings.TrimSuffix(url, "/")
}

// ownServer is nil unless an operation is served from somewhere else than the rest.
func (l *loader) ownServer(item, operation *source.Node) *api.Server {
	own := l.firstServer(operation)
	if own.URL == "" {
		own = l.firstServer(item)
	}
	if l.spec.Server == "" {
		l.spec.Server, l.spec.Template = withDefaults(own), own
	}
	if own.URL == "" || withDefaults(own) == l.spec.Server {
		return nil
	}
	if url := withDefaults(own); !strings.Contains(url, "://") && !strings.HasPrefix(url, "/") {
		own.URL = "/" + strings.TrimPrefix(own.URL, "./") // a path, which must not pass for a host
	}
	return &own
}

// requirements also counts the uses of each scheme.
func (l *loader) requirements(operation *source.Node) (alternatives [][]api.Requirement) {
	for _, alternative := range oneOrMany(l.inherited(operation, "security")) {
		var together []api.Requirement
		for _, m := range l.follow(alternative, new(defects)).Entries() {
			l.uses[m.Key.Text]++
			needed := api.Requirement{Scheme: m.Key.Text}
			for _, scope := range m.Value.Elements() {
				needed.Scopes = append(needed.Scopes, scope.Text)
			}
			together = append(together, needed)
		}
		alternatives = append(alternatives, together)
	}
	return alternatives
}

// security returns the schemes in use, or all of them if the spec uses none.
func (l *loader) security() []api.SecurityScheme {
	var used, unused []api.SecurityScheme
	for _, m := range l.named("securitySchemes", "securityDefinitions") {
		scheme, ok := l.scheme(l.follow(m.Value, new(defects)))
		scheme.Name = m.Key.Text
		if ok && l.uses[scheme.Name] > 0 {
			used = append(used, scheme)
		} else if ok {
			unused = append(unused, scheme)
		}
	}
	if len(used) == 0 {
		return unused
	}
	slices.SortStableFunc(used, func(a, b api.SecurityScheme) int { return l.uses[b.Name] - l.uses[a.Name] })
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
		l.spec.MutualTLS = l.spec.MutualTLS || kind == "mutualtls"
		return scheme, false
	}
	return scheme, true
}
