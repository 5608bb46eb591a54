package lifecycle

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// readImportID gives each way in which an id names an object.
func (t *ResourceType) readImportID(s *Session, id string) (readings []tree.Value, err error) {
	add := func(stub tree.Value, fits bool) {
		if fits && !slices.ContainsFunc(readings, func(other tree.Value) bool { return t.joinedID(other) == t.joinedID(stub) }) {
			readings = append(readings, stub)
		}
	}
	if t.Decl.ImportID != "" {
		add(t.importTemplate().read(t.Root, tree.ObjectOf(nil), strings.TrimSpace(id), shortestPart))
		add(t.importTemplate().read(t.Root, tree.ObjectOf(nil), strings.TrimSpace(id), longestPart))
	}
	add(t.stubOfName(strings.TrimSpace(id)))
	if readings != nil {
		return readings, nil
	}
	// The parts that fall back to the provider block may be left out.
	short := slices.DeleteFunc(slices.Clone(t.Decl.Identity), func(path string) bool { return s.fallback(t.Root.Find(path)).Known() })
	for _, paths := range [][]string{t.Decl.Identity, short} {
		for _, parts := range t.splitImportID(strings.TrimSpace(id), paths, readings == nil) {
			add(t.stubOf(paths, parts))
		}
	}
	if readings == nil {
		return nil, fmt.Errorf("the import id %q does not have the form %s", id, t.importForm())
	}
	return readings, nil
}

// splitImportID gives the slashes that are left over to the last part and, in another way, to an earlier one that takes them.
// Unless it is lenient, the last has to take them too.
func (t *ResourceType) splitImportID(id string, paths []string, lenient bool) (ways [][]string) {
	segments := strings.Split(id, "/")
	surplus := len(segments) - len(paths)
	if len(t.Decl.Identity) == 0 {
		return [][]string{nil}
	}
	for i, path := range slices.Backward(paths) {
		isLast := i == len(paths)-1
		if surplus == 0 && isLast || surplus > 0 && t.takesSlashes(path) {
			ways = append(ways, joinedAt(segments, i, surplus))
		}
	}
	if ways == nil && surplus > 0 && lenient && len(paths) > 0 {
		return [][]string{strings.SplitN(id, "/", len(paths))}
	}
	return ways
}

func (t *ResourceType) takesSlashes(path string) bool {
	return t.Root.Find(path).Slashes || t.Decl.Read != nil && slices.ContainsFunc(t.Decl.Read.Params, func(p decl.Param) bool {
		return p.Attribute == path && strings.Contains(p.Segments, "**")
	})
}

func (t *ResourceType) stubOf(paths, parts []string) (stub tree.Value, fits bool) {
	stub = tree.ObjectOf(nil)
	for i, path := range paths {
		text := parts[i]
		if unescaped, err := url.PathUnescape(text); err == nil && i < len(paths)-1 {
			text = unescaped
		}
		part := tree.Decode(t.Root.Find(path), text)
		if text == "" || !part.Known() {
			return stub, false
		}
		stub = stub.With(path, tree.ScalarOf(part.Text))
	}
	return stub, true
}

func (t *ResourceType) refuseAmbiguous(id string, readings []tree.Value) error {
	var forms []string
	for _, stub := range readings {
		var pairs []string
		for _, path := range t.Decl.Identity {
			if part := stub.At(path); t.isSecret(path) {
				pairs = append(pairs, path+"="+strings.ToUpper(IdentityName(path)))
			} else if part.Known() {
				pairs = append(pairs, path+"="+part.Text)
			}
		}
		forms = append(forms, strings.Join(pairs, ","))
	}
	return fmt.Errorf("the import id %q can be read in more than one way. Name each part, as in one of these ids:\n\n  %s", id, strings.Join(forms, "\n  "))
}

// refuseOtherSplits is for an id with slashes to spare. They belong to its last part, unless the API also has an object with them elsewhere.
func (t *ResourceType) refuseOtherSplits(ctx context.Context, s *Session, id string, usual tree.Value) error {
	paths, segments := t.Decl.Identity, strings.Split(strings.TrimSpace(id), "/")
	surplus := len(segments) - len(paths)
	if t.Decl.ImportID != "" || surplus <= 0 || len(paths) < 2 || t.Root.Find(t.idPath()).Collection != "" || slices.ContainsFunc(paths, t.takesSlashes) {
		return nil
	}
	return s.Run(ctx, "read", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
		for i := range len(paths) - 1 {
			other, fits := t.stubOf(paths, joinedAt(segments, i, surplus))
			if !fits {
				continue
			}
			if _, err := (&Instance{ResourceType: t, Session: s}).read(ctx, other); err == nil {
				return t.refuseAmbiguous(id, []tree.Value{usual, other})
			}
		}
		return nil
	})
}

// joinedAt gives the segments that are left over to one part.
func joinedAt(segments []string, part, surplus int) []string {
	return slices.Concat(segments[:part], []string{strings.Join(segments[part:part+surplus+1], "/")}, segments[part+surplus+1:])
}
