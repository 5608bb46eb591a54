package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

var errCannotList = errors.New("the objects cannot be listed")

// needsToList reports whether a parameter of List says which objects to list,
// as opposed to being a filter that users of the list resource may set.
func (t *resourceType) needsToList(param Param) bool {
	index := slices.IndexFunc(t.decl.ListArguments, func(a Attribute) bool { return a.Name == identityName(param.Attribute) })
	return index < 0 || t.decl.ListArguments[index].Mode == Required
}

// listSiblings lists the objects that live where values does.
func (o *instance) listSiblings(ctx context.Context, values value, query url.Values) ([]value, error) {
	operation := *o.decl.List
	operation.Params = slices.DeleteFunc(slices.Clone(operation.Params), func(param Param) bool { return !o.needsToList(param) })
	for _, param := range operation.Params {
		if param.Attribute != "" && !values.at(param.Attribute).known() {
			return nil, fmt.Errorf("%w without %s", errCannotList, param.Attribute)
		}
	}
	r := o.request(&operation, values)
	r.query, r.expected = query, nil
	items, _, err := o.session.list(ctx, *r)
	if err != nil {
		return nil, err
	}
	return o.decodeItems(items)
}

// decodeItems leaves out the objects whose status says that they are gone.
func (o *instance) decodeItems(items []any) ([]value, error) {
	var live []value
	for _, item := range items {
		decoded, err := o.decodeItem(item)
		if err != nil {
			return nil, err
		}
		if o.phaseOf(decoded) != deleted {
			live = append(live, decoded)
		}
	}
	return live, nil
}

// decodeItem takes a plain text in a list for the object's name or, without a lookup, its id.
func (o *instance) decodeItem(item any) (value, error) {
	path := o.idPath()
	if o.decl.Lookup != nil {
		path = o.decl.Lookup.Attribute
	}
	if isContainer(item) || path == "" {
		return o.decodeAnswer(item)
	}
	return object(nil).with(path, decode(o.root.find(path), item)), nil
}

func (l *Lookup) query(name string) url.Values {
	if l.Param == "" || name == "" {
		return nil
	}
	return url.Values{l.Param: {strings.ReplaceAll(cmp.Or(l.Template, "{}"), "{}", name)}}
}

func (l *Lookup) matches(item value, name string) bool {
	found := item.at(l.Attribute)
	return found.known() && (found.text == name || l.IgnoreCase && strings.EqualFold(found.text, name))
}

// search gives the objects that may have the name, and all of them for "".
func (o *instance) search(ctx context.Context, values value, name string) ([]value, error) {
	find := o.decl.Steps.Find
	if find == nil && o.decl.Lookup.Read != nil && (name != "" || o.decl.List == nil) {
		return o.readByName(ctx, values, name)
	}
	if find == nil {
		return o.listSiblings(ctx, values, o.decl.Lookup.query(name))
	}
	documents, err := find(ctx, o.step(values), name)
	if err != nil {
		return nil, err
	}
	items := make([]any, len(documents))
	for i, document := range documents {
		items[i] = document
	}
	return o.decodeItems(items)
}

func (o *instance) readByName(ctx context.Context, values value, name string) ([]value, error) {
	lookup := o.decl.Lookup
	a, err := o.session.get(ctx, o.request(lookup.Read, values.with(lookup.Attribute, scalar(name))))
	if refusal, _ := errors.AsType[*APIError](err); o.saysAbsent(err) && (refusal.fromAPI() || o.decl.Absence.Gone != nil) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	raw, err := a.objectIn(lookup.Read)
	if err != nil {
		return nil, err
	}
	found, err := o.decodeItems([]any{raw})
	for i, item := range found {
		found[i] = item.with(lookup.Attribute, scalar(name)) // the API has matched it, in whatever spelling
	}
	return found, err
}

// sameScope reports whether an object may live where values does. What a list does not show is no difference.
func sameScope(root *node, values, item value) (same bool) {
	same = true
	visit(root, values, func(n *node, v value, at place) {
		if other := item.at(string(at)); n.NameScope && v.known() && other.known() {
			same = same && respelled(n, v, other)
		}
	})
	return same
}

// named finds the objects with the name.
func (o *instance) named(ctx context.Context, values value, name string) ([]value, error) {
	found, err := o.search(ctx, values, name)
	return slices.DeleteFunc(found, func(item value) bool { return !o.decl.Lookup.matches(item, name) }), err
}

// namesakes finds the objects that a create of planned could be taken for. ok
// is false if the mapping gives no way to look.
func (o *instance) namesakes(ctx context.Context, planned value) (found []value, ok bool, err error) {
	switch {
	case o.searchable() && planned.at(o.decl.Lookup.Attribute).known():
		found, err = o.named(ctx, planned, planned.at(o.decl.Lookup.Attribute).text)
		found = slices.DeleteFunc(found, func(item value) bool { return !sameScope(o.root, planned, item) })
	case o.parent != nil && o.decl.Parent.ChildID != "":
		var parent value
		parent, err = o.other(o.parent).fetch(ctx, o.parentValues(planned))
		if id := parent.at(o.decl.Parent.ChildID).text; id != "" {
			found = append(found, o.withID(object(nil), id))
		}
	default:
		return nil, false, nil
	}
	return found, true, err
}

func (t *resourceType) listIDs(objects []value) string {
	ids := make([]string, len(objects))
	for i, found := range objects {
		ids[i] = found.at(t.idPath()).text
	}
	return strings.Join(ids, ", ")
}
