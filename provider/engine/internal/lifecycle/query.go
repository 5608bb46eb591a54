package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func (t *ResourceType) DisplayName(state tree.Value) string {
	path := "name"
	if t.Decl.Lookup != nil {
		path = t.Decl.Lookup.Attribute
	}
	if t.isSecret(path) {
		return t.ImportID(state)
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
	o.Session.Conceal(o.ListBlock.Root, arguments)
	o.Session.Conceal(o.Root, scope)
	var states []tree.Value
	var pending []any
	var failure error
	if err := o.Session.api.EachPage(ctx, rest.Request{Operation: &operation, Root: o.ListBlock.Root, Values: arguments}, func(page []any) bool {
		pending = append(pending, page...)
		// Objects are read only once there seem to be enough, since pages shift meanwhile.
		if limit > 0 && int64(len(states)+len(pending)) >= limit {
			states, failure = o.addListed(ctx, states, pending, scope, limit, whole)
			pending = nil
		}
		return failure == nil && (limit <= 0 || int64(len(states)) < limit)
	}); err != nil || failure != nil {
		return nil, cmp.Or(failure, err)
	}
	return o.addListed(ctx, states, pending, scope, limit, whole)
}

// addListed adds the states of a list's items, less those that are gone by the time they are read.
func (o *Instance) addListed(ctx context.Context, states []tree.Value, items []any, scope tree.Value, limit int64, whole bool) ([]tree.Value, error) {
	listed, err := o.decodeItems(items)
	if err != nil {
		return nil, err
	}
	for _, actual := range listed {
		stub := o.WithDefaults(o.withIdentityOf(o.withIdentityOf(tree.ObjectOf(nil), actual), scope))
		if !o.Addressed(stub) || limit > 0 && int64(len(states)) == limit {
			continue
		}
		if whole {
			actual, err = o.read(ctx, stub)
		}
		if errors.Is(err, transport.ErrGone) {
			continue
		}
		if err != nil {
			return nil, err
		}
		states = append(states, o.Split(o.WithBuiltID(o.withDerived(tree.Imported(o.Root, stub, actual), false))))
	}
	return states, nil
}
