package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file makes the calls whose bodies the mapping spells out, and those that edit a parent's array.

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
		r.Repeatable = operation.Method != http.MethodPost
		a, err := o.write(ctx, r, values)
		if err != nil {
			return err
		}
		if err := await(o.Session.api.TaskStartedBy(operation, o.Root, a), a); err != nil {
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

// intoArray gives a write the array of the object's read, with element in the object's place. A nil element takes the object out.
func (o *Instance) intoArray(ctx context.Context, r *rest.Request, element any) (wasThere bool, err error) {
	operation, read := r.Operation, o.Decl.Read
	items, a, err := o.Session.api.List(ctx, *o.request(read, r.Values))
	if err != nil {
		return false, fmt.Errorf("reading the array that holds it: %w", err)
	}
	i, err := rest.Pick(read, o.Root, r.Values, items)
	if err != nil {
		return false, err
	}
	if len(read.Match[0].At) == 0 && element != nil {
		element = tree.EncodePart(o.Root.Find(read.Match[0].Attribute), r.Values.At(read.Match[0].Attribute))
	}
	var parent any
	at := operation.Listing.Items
	if operation.Method != http.MethodPatch {
		parent = aroundArray(a.Body, read.Listing.Items, at)
	}
	if i >= 0 {
		items[i] = nil // only the masks of others matter
	}
	body := jsonv.WithoutPaths(jsonv.Put(parent, at, append([]any{}, items...)), operation.Unsent)
	o.dropMaskedSecrets(operation, body)
	others, _ := jsonv.Find(body, at).([]any)
	r.Body, r.ETag = jsonv.Put(body, at, withElement(others, i, element)), a.Header.Get("ETag")
	return i >= 0, nil
}

// dropMaskedSecrets keeps masks from being stored as secrets. Any other text of a neighbour goes back as it came.
func (o *Instance) dropMaskedSecrets(operation *decl.Operation, body any) {
	secret, _ := tree.SecretProperties(o.Root)
	dropped := jsonv.DropMaskedSecrets(body, secret, false)
	if len(dropped) == 0 {
		return
	}
	slices.Sort(dropped)
	o.Warn("Secrets of other objects could not be sent back", fmt.Sprintf("%s writes a whole array. The API masks %s, which was left out of the other "+
		"elements and their parent. Check that the API has kept those values.", rest.RouteOf(operation), strings.Join(slices.Compact(dropped), ", ")))
}

// aroundArray copies the objects around an answer's array to their places around a request's. The envelopes of the two may differ.
func aroundArray(answer any, read, written decl.Path) (body any) {
	for up := min(len(read), len(written)); up > 0; up-- {
		body = jsonv.Put(body, written[:len(written)-up], jsonv.Copy(jsonv.Find(answer, read[:len(read)-up])))
	}
	return body
}

func withElement(items []any, index int, element any) []any {
	switch {
	case index < 0 && element != nil:
		return append(items, element)
	case index < 0:
		return items
	case element == nil:
		return slices.Delete(items, index, index+1)
	}
	items[index] = element
	return items
}

// isConditional reports a call that the API carries out only if the object is as it was last read.
func isConditional(operation *decl.Operation) bool {
	return operation != nil && slices.ContainsFunc(operation.Params, func(p decl.Param) bool { return p.ETag || strings.EqualFold(p.Name, "If-Match") })
}

// mostRereads limits how often a conditional call is sent again after a 412.
const mostRereads = 5
