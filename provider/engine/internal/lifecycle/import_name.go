package lifecycle

import (
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// stubOfName reads an import id that is the object's whole resource name.
func (t *ResourceType) stubOfName(name string) (stub tree.Value, fits bool) {
	if id := t.Root.Find(t.idPath()); id == nil || id.Collection == "" || t.Decl.Read == nil {
		return stub, false
	}
	stub, params := tree.ObjectOf(nil), rest.ParamsInName(name, t.Decl.Read.Path)
	for _, param := range t.Decl.Read.Params {
		if text := params.Get(param.Name); text != "" && param.Attribute != "" {
			stub = stub.With(param.Attribute, tree.ScalarOf(text))
		}
	}
	return stub, t.Addressed(stub)
}
