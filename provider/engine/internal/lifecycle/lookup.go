package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

var errCannotList = errors.New("the objects cannot be listed")

// needsToList reports whether a parameter of List says which objects to list,
// as opposed to being a filter that users of the list resource may set.
func (t *ResourceType) needsToList(param decl.Param) bool {
	index := slices.IndexFunc(t.Decl.ListArguments, func(a decl.Attribute) bool { return a.Name == IdentityName(param.Attribute) })
	return index < 0 || t.Decl.ListArguments[index].Mode == decl.Required
}

// listSiblings lists all objects that live where values does.
func (o *Instance) listSiblings(ctx context.Context, values tree.Value, query url.Values) ([]any, error) {
	r, err := o.listRequest(values, query)
	if err != nil {
		return nil, err
	}
	r.ForNamesakes = o.creates
	items, _, err := o.Session.api.ListWhole(ctx, *r, nil)
	return items, err
}

func (o *Instance) listRequest(values tree.Value, query url.Values) (*rest.Request, error) {
	operation := *o.Decl.List
	operation.Params = slices.DeleteFunc(slices.Clone(operation.Params), func(param decl.Param) bool { return !o.needsToList(param) && param.In != decl.InCookie })
	for _, param := range operation.Params {
		if param.Attribute != "" && param.In != decl.InCookie && !values.At(param.Attribute).Known() {
			return nil, fmt.Errorf("%w without %s", errCannotList, param.Attribute)
		}
	}
	r := o.request(&operation, values)
	r.Query, r.Expected = query, nil
	return r, nil
}

// decodeItems leaves out the objects whose status says that they are gone.
func (o *Instance) decodeItems(items []any) ([]tree.Value, error) {
	var live []tree.Value
	for _, item := range items {
		decoded, err := o.decodeItem(item)
		if err != nil {
			return nil, err
		}
		if !o.isDeleted(decoded) {
			live = append(live, decoded)
		}
	}
	return live, nil
}

// decodeItem takes a plain text in a list for the object's name or, without a lookup, its id.
func (o *Instance) decodeItem(item any) (tree.Value, error) {
	path := o.idPath()
	if o.Decl.Lookup != nil {
		path = o.Decl.Lookup.Attribute
	}
	if jsonv.IsContainer(item) || path == "" {
		return o.decodeAnswer(item)
	}
	return tree.ObjectOf(nil).With(path, tree.Decode(o.Root.Find(path), item)), nil
}

func nameQuery(l *decl.Lookup, name string) url.Values {
	if l.Param == "" || name == "" {
		return nil
	}
	return url.Values{l.Param: {strings.ReplaceAll(cmp.Or(l.Template, "{}"), "{}", name)}}
}

func hasName(l *decl.Lookup, item tree.Value, name string) bool {
	found := item.At(l.Attribute)
	return found.Known() && (found.Text == name || l.IgnoreCase && strings.EqualFold(found.Text, name))
}

// search gives the objects that may have the name, and all of them for "".
func (o *Instance) search(ctx context.Context, values tree.Value, name string) ([]tree.Value, error) {
	lookup := o.Decl.Lookup
	byName := lookup.Read != nil && (name != "" || o.Decl.List == nil)
	result, err := o.perform(ctx, stepCall{step: o.steps.find, values: values, name: name, byOperation: func(ctx context.Context, _ any) (any, error) {
		if byName {
			return o.readByName(ctx, values.With(lookup.Attribute, tree.ScalarOf(name)))
		}
		return o.listSiblings(ctx, values, nameQuery(lookup, name))
	}})
	if err != nil {
		return nil, err
	}
	items, _ := result.([]any)
	found, err := o.decodeItems(items)
	if byName && len(found) == 1 {
		found[0] = found[0].With(lookup.Attribute, tree.ScalarOf(name)) // the API has matched it, in whatever spelling
	}
	return found, err
}

func (o *Instance) readByName(ctx context.Context, values tree.Value) ([]any, error) {
	object, err := o.Session.api.ReadObject(ctx, o.request(o.Decl.Lookup.Read, values))
	if o.provesAbsence(err) {
		return nil, nil
	}
	if members, _ := object.(jsonv.Document); err == nil && transport.ReportsFailure(members) && !o.decodesID(members) {
		return nil, fmt.Errorf("%s answered with an error: %s", rest.RouteOf(o.Decl.Lookup.Read), transport.MessageIn(members))
	}
	return []any{object}, err
}

func (t *ResourceType) decodesID(object any) bool {
	return tree.Decode(t.Root, object).At(t.idPath()).Known()
}

// named finds the objects with the name.
func (o *Instance) named(ctx context.Context, values tree.Value, name string) (found []tree.Value, err error) {
	o.listed, err = o.sharedSearch(ctx, values, name)
	return o.withName(o.listed, values, name), err
}

func (t *ResourceType) withName(listed []tree.Value, values tree.Value, name string) (found []tree.Value) {
	for _, item := range listed {
		if hasName(t.Decl.Lookup, item, name) && tree.SameScope(t.Root, values, item) {
			found = append(found, item)
		}
	}
	return found
}

// sharedSearch is search, with one reading of a list for all who share it.
func (o *Instance) sharedSearch(ctx context.Context, values tree.Value, name string) ([]tree.Value, error) {
	search := func() ([]tree.Value, error) { return o.search(ctx, values, name) }
	if o.searches == nil || !o.sharesLook() {
		return search()
	}
	r, err := o.listRequest(values, nameQuery(o.Decl.Lookup, name))
	if err != nil {
		return nil, err
	}
	return o.searches.share(ctx, o.Decl.Name+r.Key()+r.Query.Encode(), search)
}

// sharesLook reports searches by name that read a list, and depend on nothing but its request.
func (t *ResourceType) sharesLook() bool {
	return t.searchable() && t.steps.find.custom == nil && t.Decl.Lookup.Read == nil
}

// nameKey is the same for objects that may be namesakes.
func (t *ResourceType) nameKey(values tree.Value) string {
	return t.Decl.Name + " spelt " + jsonv.Spelling(values.At(t.Decl.Lookup.Attribute).Text)
}

// namesakes finds the objects that a create of planned could be taken for. ok
// is false if the mapping gives no way to look.
func (o *Instance) namesakes(ctx context.Context, planned tree.Value) (found []tree.Value, ok bool, err error) {
	switch {
	case o.searchable() && planned.At(o.Decl.Lookup.Attribute).Known():
		found, err = o.named(ctx, planned, planned.At(o.Decl.Lookup.Attribute).Text)
	case o.picks():
		found, err = o.elements(ctx, planned)
	case o.parent() != nil && o.Decl.Parent.ChildID != "":
		var parent tree.Value
		parent, err = o.sibling(o.parent()).fetch(ctx, o.parentValues(planned))
		if id := parent.At(o.Decl.Parent.ChildID).Text; id != "" {
			found = append(found, o.withID(tree.ObjectOf(nil), id))
		}
	default:
		return nil, false, nil
	}
	return found, true, err
}

// elements lists the objects in the array that values would be read from.
func (o *Instance) elements(ctx context.Context, values tree.Value) ([]tree.Value, error) {
	items, err := o.readArray(ctx, values, nil)
	found := make([]tree.Value, len(items))
	for i, item := range items {
		found[i] = tree.Decode(o.Root, item)
		for _, m := range o.Decl.Read.Match {
			found[i] = found[i].With(m.Attribute, tree.Decode(o.Root.Find(m.Attribute), jsonv.Find(item, m.At)))
		}
	}
	return found, err
}

func (t *ResourceType) listIDs(objects []tree.Value) string {
	ids := make([]string, len(objects))
	for i, found := range objects {
		ids[i] = found.At(t.idPath()).Text
	}
	return strings.Join(ids, ", ")
}
