package lifecycle

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file makes the calls whose bodies the mapping spells out.

// callFor makes one call, or one for each member, and waits for the work that it starts.
func (o *Instance) callFor(ctx context.Context, operation *decl.Operation, values tree.Value, members []tree.Value, await func(*rest.StartedTask, transport.Answer) error) error {
	path := cmp.Or(operation.EachAdded, operation.EachRemoved)
	if path == "" {
		members = []tree.Value{{}}
	}
	for _, member := range members {
		r := o.request(operation, values)
		if path != "" {
			r.Root, r.Values = tree.ForMember(o.Root, path), values.With(path, member)
		}
		// Such a call may do its work again: add a member twice, or restart twice.
		r.Repeatable, r.NotIdempotent = false, operation.Method == http.MethodPut && path == ""
		a, err := o.write(ctx, r, values)
		if err != nil {
			return err
		}
		if transport.DeniesSuccess(a.Body) && a.Complaint() != nil {
			return a.Complaint()
		}
		if err := await(o.taskOf(operation, a), a); err != nil {
			return err
		}
	}
	return nil
}

func attributesUsedBy(operation *decl.Operation) (paths []string) {
	for _, param := range operation.Params {
		paths = append(paths, param.Attribute)
	}
	for _, part := range operation.Body {
		paths = append(paths, part.Attribute)
	}
	return paths
}

// sentAttributes lists the attribute paths that a call sends, apart from the object's address.
func (t *ResourceType) sentAttributes(operation *decl.Operation) []string {
	return slices.DeleteFunc(attributesUsedBy(operation), func(path string) bool {
		n := t.Root.Find(path)
		return n == nil || n.InIdentity || n.Mode == decl.Computed
	})
}

// hasNothingToSend reports a call for values of which none is set.
func (t *ResourceType) hasNothingToSend(operation *decl.Operation, values tree.Value) bool {
	sent := t.sentAttributes(operation)
	return len(sent) > 0 && operation.EachRemoved == "" && !slices.ContainsFunc(sent, func(path string) bool { return values.At(path).Known() })
}
