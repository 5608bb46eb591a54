package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Import starts the state of an object from its import id, or from its name, as in "name=web".
func (t *ResourceType) Import(ctx context.Context, s *Session, id string) (stub tree.Value, err error) {
	if t.Decl.ImportID != "" {
		if stub, matches := t.importTemplate().read(t.Root, tree.ObjectOf(nil), strings.TrimSpace(id), shortestPart); matches && !t.isNamed(id) {
			return stub, nil
		}
	}
	values, byName := t.parseNamed(id)
	if !byName {
		return t.parseShortID(s, id)
	}
	for _, n := range t.Root.Children {
		if value := s.fallback(n); value.Known() && values.At(n.Name).Null() {
			values = values.With(n.Name, value)
		}
	}
	err = s.Run(ctx, "read", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
		s.Conceal(t.Root, values)
		found, err := (&Instance{ResourceType: t, Session: s}).findOne(ctx, values)
		stub = t.withIdentityOf(t.withIdentityOf(tree.ObjectOf(nil), found), values)
		if err == nil && !t.Addressed(stub) {
			return fmt.Errorf("the search does not give the whole id; import it as %s", t.importForm())
		}
		return err
	})
	return stub, err
}

func (t *ResourceType) isNamed(id string) bool {
	_, byName := t.parseNamed(id)
	return byName
}

// parseNamed reads pairs such as "project_id=p,name=web", which have to include the lookup's attribute.
func (t *ResourceType) parseNamed(id string) (values tree.Value, ok bool) {
	if !t.searchable() {
		return values, false
	}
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
	return values, values.At(t.Decl.Lookup.Attribute).Known()
}

// namedForm shows what parseNamed reads. It is empty if objects cannot be searched for.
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
