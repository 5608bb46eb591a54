package lifecycle

import (
	"cmp"
	"context"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func (t *ResourceType) DisplayName(state tree.Value) string {
	path := "name"
	if t.Decl.Lookup != nil {
		path = t.Decl.Lookup.Attribute
	}
	return cmp.Or(state.At(path).Text, t.ImportID(state))
}

// Query returns states as an import would make them. With whole, it reads each
// object, because a list may leave values out.
func (o *Instance) Query(ctx context.Context, arguments tree.Value, limit int64, whole bool) ([]tree.Value, error) {
	arguments, err := o.Session.withFallbacks(o.ListBlock.Root, arguments)
	if err != nil {
		return nil, err
	}
	operation, scope := *o.Decl.List, tree.ObjectOf(nil)
	operation.Params = slices.Clone(operation.Params)
	for i, param := range operation.Params {
		operation.Params[i].Attribute = IdentityName(param.Attribute)
		if param.Attribute != "" && o.needsToList(param) {
			scope = scope.With(param.Attribute, arguments.At(IdentityName(param.Attribute)))
		}
	}
	var items []any
	if err := o.Session.api.EachPage(ctx, rest.Request{Operation: &operation, Root: o.ListBlock.Root, Values: arguments}, func(_ any, page []any) bool {
		items = append(items, page...)
		return limit <= 0 || int64(len(items)) < limit
	}); err != nil {
		return nil, err
	}
	listed, err := o.decodeItems(items)
	if err != nil {
		return nil, err
	}
	var states []tree.Value
	for _, actual := range listed {
		stub := o.WithDefaults(o.withIdentityOf(o.withIdentityOf(tree.ObjectOf(nil), actual), scope))
		if !o.Addressed(stub) || limit > 0 && int64(len(states)) == limit {
			continue
		}
		if whole {
			if actual, err = o.fetch(ctx, stub); err != nil {
				return nil, err
			}
		}
		states = append(states, o.WithBuiltID(o.withDerived(tree.Imported(o.Root, stub, actual), false)))
	}
	return states, nil
}
