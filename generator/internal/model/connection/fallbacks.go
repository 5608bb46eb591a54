package connection

import (
	"cmp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// checkFallbacks also adds the arguments that the mapping names nowhere else.
func (b *Builder) checkFallbacks() {
	p := b.Provider
	for _, given := range b.File.Provider.Fallbacks {
		name := b.argument(given, "")
		switch a := p.Argument(name); {
		case a != nil && a.Element != nil && a.Element.Type == decl.String && strings.HasPrefix(name, model.DefaultsPrefix):
			a.Description = cmp.Or(a.Description, "Added to the `"+strings.TrimPrefix(name, model.DefaultsPrefix)+"` of each resource that has them. A resource's own win.")
			b.WarnUnless(false, given.Pos, "no resource has optional strings that %s could be merged under; remove it", name)
			continue
		case hasBuiltIn(p, name) || strings.Contains(name, ".") || a != nil && (a.Sensitive || !a.Type.Scalar()):
			b.Found.Errorf(given.Pos, "%s cannot be a fallback, whose value goes into state; name a string, a number or a boolean that is no credential and no endpoint, or a collection of strings called default_NAME", name)
		case a == nil:
			p.Arguments = append(p.Arguments, &model.Attribute{Attribute: decl.Attribute{Name: name, Type: decl.String, Mode: decl.Optional, Description: "The `" + name + "` of whatever does not set its own."},
				Source: name})
		}
		b.RefuseUnless(false, given.Pos, "nothing has an argument %s that could fall back; correct the name, or remove it", name)
	}
}
