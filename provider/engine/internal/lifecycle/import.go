package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Import starts the state of an object from its import id, or from pairs such as "name=web". It refuses an id that fits in two ways.
func (t *ResourceType) Import(ctx context.Context, s *Session, id string) (stub tree.Value, err error) {
	pairs, arePairs := t.parsePairs(s, id)
	readings, err := t.readImportID(s, id)
	for _, values := range append(readings, pairs) {
		s.Conceal(t.Root, values)
	}
	switch {
	case !arePairs && len(readings) > 1:
		return stub, t.refuseAmbiguous(id, readings)
	case !arePairs && err != nil:
		return stub, err
	case !arePairs:
		return readings[0], t.refuseOtherSplits(ctx, s, id, readings[0])
	}
	o := &Instance{ResourceType: t, Session: s}
	err = s.Run(ctx, "read", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) (err error) {
		stub, err = o.findByPairs(ctx, pairs)
		// An id may look like pairs, as a distinguished name does. Only the API can tell.
		for _, plain := range readings {
			if _, readErr := o.read(ctx, plain); readErr != nil || err == nil && t.address(plain) == t.address(stub) {
				continue
			}
			if err == nil {
				return t.refuseAmbiguous(id, []tree.Value{stub, plain})
			}
			stub, err = plain, nil
		}
		return err
	})
	return stub, err
}

func (o *Instance) findByPairs(ctx context.Context, values tree.Value) (tree.Value, error) {
	stub := o.withIdentityOf(tree.ObjectOf(nil), values)
	if o.Addressed(stub) {
		return stub, nil
	}
	found, err := o.findOne(ctx, values)
	if stub = o.withIdentityOf(o.withIdentityOf(tree.ObjectOf(nil), found), values); err == nil && !o.Addressed(stub) {
		return stub, fmt.Errorf("the search does not give the whole id; import it as %s", o.importForm())
	}
	return stub, err
}

// parsePairs reads pairs such as "project_id=p,name=web", which have to include the whole identity or the lookup's attribute.
func (t *ResourceType) parsePairs(s *Session, id string) (values tree.Value, ok bool) {
	var path string
	for part := range strings.SplitSeq(strings.TrimSpace(id), ",") {
		name, text, isPair := strings.Cut(part, "=")
		if n := t.Root.Find(strings.TrimSpace(name)); isPair && n != nil && n.IsScalar() {
			path = strings.TrimSpace(name)
		} else if path == "" {
			return values, false
		} else {
			text = values.At(path).Text + "," + part // the comma belongs to the value
		}
		values = values.With(path, tree.ScalarOf(text))
	}
	for _, n := range t.Root.Children {
		if value := s.fallback(n); value.Known() && values.At(n.Name).Null() {
			values = values.With(n.Name, value)
		}
	}
	return values, len(t.Decl.Identity) > 0 && t.Addressed(values) || t.searchable() && values.At(t.Decl.Lookup.Attribute).Known()
}

// namedForm shows what parsePairs reads. It is empty if objects cannot be searched for.
func (t *ResourceType) namedForm() string {
	if !t.searchable() {
		return ""
	}
	var pairs []string
	parents := t.Decl.Identity[:max(len(t.Decl.Identity)-1, 0)]
	for _, path := range slices.Concat(parents, t.searchScope(), []string{t.Decl.Lookup.Attribute}) {
		if pair := path + "=" + strings.ToUpper(IdentityName(path)); !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	return strings.Join(pairs, ",")
}

// searchScope lists the attributes that a search by name needs for its list, and that the provider block cannot give.
func (t *ResourceType) searchScope() (paths []string) {
	if t.Decl.List == nil || t.Decl.Lookup.Read != nil {
		return nil
	}
	for _, param := range t.Decl.List.Params {
		if n := t.Root.Find(param.Attribute); param.Attribute != "" && n != nil && n.Fallback == "" && param.In != decl.InCookie && t.needsToList(param) {
			paths = append(paths, param.Attribute)
		}
	}
	return paths
}
