package lifecycle

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file is about objects that are elements of an array.

// intoArray gives a write the array of a fresh read, with element in the object's place. A nil element takes the object out.
func (o *Instance) intoArray(ctx context.Context, r *rest.Request, element any) (wasThere bool, err error) {
	operation, read := r.Operation, o.Decl.Read
	var items []any
	if err := o.readBase(ctx, r.Values, func() (_ string, err error) {
		items, err = o.readArray(ctx, r.Values, nil)
		return "", err
	}); err != nil {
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
		parent = aroundArray(o.lastRead.Body, read.Listing.Items, at)
	}
	items = append([]any{}, items...)
	if i >= 0 {
		items[i] = nil // only the secrets of others matter
	}
	body, dropped := o.withoutMasks(operation, jsonv.WithoutPaths(jsonv.Put(parent, at, items), operation.Unsent))
	others, _ := jsonv.Find(body, at).([]any)
	if len(others) != len(items) {
		return false, fmt.Errorf("nothing was written, because %s sends the whole array, and the API masks some of its elements", rest.RouteOf(operation))
	}
	r.Body, r.ETag = jsonv.Put(body, at, withElement(others, i, element)), o.lastRead.ETag()
	o.noteWrite(r.Body)
	return i >= 0, o.refuseLoss(operation, dropped)
}

// withoutMasks also names the secrets of the other elements, and of their parent, that the body then lacks.
func (o *Instance) withoutMasks(operation *decl.Operation, body any) (_ any, dropped []string) {
	unseen := slices.Clone(operation.Unseen)
	read, written := o.Decl.Read.Listing.Items, operation.Listing.Items
	up := min(len(read), len(written))
	for _, path := range o.unseenInElements(read[:len(read)-up]) {
		unseen = append(unseen, slices.Concat(written[:len(written)-up], path))
	}
	declared, _ := tree.SecretProperties(o.Root)
	u := jsonv.Unmasker{ForWrite: true, Declared: declared}
	// Whatever a read has in the place of a secret that it does not show is not that secret.
	body, _ = u.Unmasked("", jsonv.WithoutPaths(body, unseen), nil, false)
	return body, append(u.Dropped, unseenIn(body, unseen)...)
}

// unseenInElements lists, from a place in the read's answer, the unseen secrets of each resource that picks from an array there.
func (o *Instance) unseenInElements(from decl.Path) (paths []decl.Path) {
	for _, other := range o.Provider.pickersOf(o.Decl.Read) {
		items, state := other.Decl.Read.Listing.Items, tree.Value{}
		if other == o.ResourceType {
			state = o.State
		}
		if len(items) >= len(from) && slices.Equal(items[:len(from)], from) {
			for _, path := range tree.UnseenSecrets(other.Root, state) {
				paths = append(paths, slices.Concat(items[len(from):], path))
			}
		}
	}
	return paths
}

// unseenInParent names those that the body of a parent's own write lacks, and those of the properties that it only repeats.
func (o *Instance) unseenInParent(operation *decl.Operation, body any) []string {
	if o.picks() || o.Decl.Read == nil || operation == nil {
		return nil
	}
	return unseenIn(body, slices.Concat(operation.Unseen, o.unseenInElements(o.Decl.Read.ResponseEnvelope)))
}

// unseenIn names the secrets that no read shows, and that some object of a body may therefore have.
func unseenIn(body any, paths []decl.Path) (names []string) {
	for _, path := range paths {
		if jsonv.Lacks(body, path) {
			names = append(names, path[len(path)-1])
		}
	}
	return names
}

// refuseLoss stops a whole write that lacks secrets, unless the API is known to keep those.
func (t *ResourceType) refuseLoss(operation *decl.Operation, dropped []string) error {
	if len(dropped) == 0 || t.Decl.KeepsSecrets {
		return nil
	}
	route := "the update"
	if operation != nil {
		route = rest.RouteOf(operation)
	}
	slices.Sort(dropped)
	return fmt.Errorf("nothing was written, because %s replaces all that it carries, and would drop %s, which reads do not show as it is. If that is "+
		"an argument of this object, configure it, without ignore_changes. Otherwise make this change outside Terraform.\n\nIf the API keeps a secret that "+
		"a write leaves out, the provider's mapping can say `keeps_secrets: true`", route, strings.Join(slices.Compact(dropped), ", "))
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

// awaitUnderAnySpelling is await after a write that may have named an element. It gives planned the API's spelling of that name.
func (o *Instance) awaitUnderAnySpelling(ctx context.Context, planned *tree.Value, address func() tree.Value, task *rest.StartedTask, target goal) (tree.Value, error) {
	if !o.picks() {
		return o.await(ctx, address(), task, target)
	}
	var respelled bool
	first := target
	first.elsewhere = func() bool {
		if o.wroteOver != nil {
			earlier, _ := jsonv.Find(o.wroteOver, o.Decl.Read.Listing.Items).([]any)
			*planned, respelled = o.withSpellingOfElement(*planned, earlier)
		}
		return respelled || target.elsewhere != nil && target.elsewhere()
	}
	actual, err := o.await(ctx, address(), task, first)
	if respelled {
		o.Session.ledger.claim(o.address(address()))
		return o.await(ctx, address(), task, target)
	}
	// The next run may look for another spelling only if no other element has one.
	o.started.unconfirmed = err != nil && !actual.Known() && o.wroteOver != nil && !o.hasLookalike(*planned, o.wroteOver)
	return actual, err
}

func (o *Instance) hasLookalike(planned tree.Value, answer any) bool {
	items, _ := jsonv.Find(answer, o.Decl.Read.Listing.Items).([]any)
	return slices.ContainsFunc(items, func(item any) bool {
		_, fits := o.speltAs(planned, item)
		return fits
	})
}

// withSpellingOfElement looks in the latest read for the only element that is planned's, and none of the earlier ones.
func (o *Instance) withSpellingOfElement(planned tree.Value, earlier []any) (_ tree.Value, found bool) {
	read, old := o.Decl.Read, map[string]bool{}
	for _, item := range earlier {
		old[rest.KeyOf(read, item)] = true
	}
	var candidates []tree.Value
	items, _ := jsonv.Find(o.lastRead.Body, read.Listing.Items).([]any)
	for _, item := range items {
		if spelt, fits := o.speltAs(planned, item); fits && !old[rest.KeyOf(read, item)] {
			candidates = append(candidates, spelt)
		}
	}
	if len(candidates) != 1 {
		return planned, false
	}
	return candidates[0], true
}

// speltAs addresses planned by an element's names. It fits if those are ours in another spelling, or in another form and with our other values.
func (o *Instance) speltAs(planned tree.Value, item any) (_ tree.Value, fits bool) {
	others, isRespelled := planned, true
	for _, m := range o.Decl.Read.Match {
		ours, theirs := planned.At(m.Attribute), jsonv.PlainText(jsonv.Find(item, m.At))
		if !jsonv.IsFormOf(theirs, ours.Sent()) {
			return planned, false
		}
		isRespelled = isRespelled && jsonv.Spelling(theirs) == jsonv.Spelling(ours.Sent())
		if theirs != ours.Text {
			ours.Referent = theirs
		}
		planned, others = planned.With(m.Attribute, ours), others.With(m.Attribute, tree.Value{})
	}
	sent := func(n *tree.Node) bool { return n.Send&decl.OnCreate != 0 }
	return planned, isRespelled || !jsonv.IsContainer(item) || tree.Differences(o.Root, others, tree.Decode(o.Root, item), "", sent) == nil
}
