package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// fallbacks names the arguments that say where an object is, and that three in four resources have.
func (in *inferrer) fallbacks() (names []string) {
	uses := map[string]int{}
	for _, r := range in.resources {
		for _, a := range r.built.Attributes {
			if a.Input() && (isScope(a.Name) || r.livesIn(a)) {
				uses[a.Name]++
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		if uses[name] > 1 && 4*uses[name] >= 3*len(in.resources) && in.canFallBack(name) {
			names = append(names, name)
		}
	}
	return names
}

func isScope(name string) bool {
	for _, ending := range []string{"_id", "_name", "_slug", "_uuid"} {
		name = strings.TrimSuffix(name, ending)
	}
	return slices.Contains(scopeWords, name)
}

// livesIn reports whether an argument picks something above the object that no resource manages.
func (r *resource) livesIn(a *model.Attribute) bool {
	at := slices.Index(r.built.Identity, model.Ref{Attribute: a})
	top := r
	for top.parent != nil {
		top = top.parent
	}
	return at >= 0 && at < len(top.built.Identity)-1 && !shape.Generic(a.Name)
}

// canFallBack wants plain text everywhere, and no object that would take the provider's value for its own name.
func (in *inferrer) canFallBack(name string) bool {
	var attributes []*model.Attribute
	for _, r := range in.resources {
		identity := r.built.Identity
		if n := len(identity); n > 0 && identity[n-1].Name == name && identity[n-1].Input() && !r.built.Singleton {
			return false
		}
		attributes = append(attributes, r.built.Attributes...)
	}
	for _, d := range in.dataSources {
		// A data source that takes an id or a name would always have the id.
		if slices.ContainsFunc(d.built.Rules, func(rule model.Rule) bool {
			return slices.ContainsFunc(rule.Attributes, func(part model.Ref) bool { return part.Name == name })
		}) {
			return false
		}
		attributes = append(attributes, d.built.Attributes...)
	}
	unfit := func(a *model.Attribute) bool {
		return a.Name == name && a.Input() && (a.Type != decl.String || a.Sensitive)
	}
	isLogin := slices.Contains(strings.Fields("endpoint token api_key username password client_id alias version source"), name)
	return !isLogin && !slices.ContainsFunc(attributes, unfit)
}

// defaultLabels has an argument for the labels, and one for the tags, that resources take freely. It has the type that most of them have.
func (in *inferrer) defaultLabels() (arguments keys, names []string) {
	for _, name := range []string{"labels", "tags"} {
		uses := map[bool]int{}
		for _, r := range in.resources {
			for _, top := range r.built.Attributes {
				top.Each(func(a *model.Attribute) {
					if a.Name == name && a.TakesDefaults() && a.Element.Limits.OneOf == nil && !strings.HasPrefix(a.Element.Format, "uuid") {
						uses[a.HasKeys()]++
					}
				})
			}
		}
		if len(uses) > 0 {
			kind := map[bool]string{true: "map(string)", false: "set(string)"}[uses[true] >= uses[false]]
			arguments, names = arguments.or(flow(model.DefaultsPrefix+name, text("type", kind))), append(names, model.DefaultsPrefix+name)
		}
	}
	return arguments, names
}
