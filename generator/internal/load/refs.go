package load

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// maxChain bounds a run of references that lead straight to one another.
const maxChain = source.MaxDepth

// refs follows $ref.
type refs struct {
	files   *files
	targets map[reference]target
	// indexes speed up pointers into large maps.
	indexes map[*source.Node]map[string]*source.Node
	// afterLoad guards all of this once the spec has been handed out.
	afterLoad sync.Mutex
}

type reference struct {
	from *document
	text string
}

type target struct {
	node *source.Node
	// name is what the reference calls the node, if that is a name at all.
	name string
	// guessed marks a reference that is wrong, though its meaning is plain.
	guessed bool
	err     error
}

func newRefs(f *files) *refs {
	return &refs{files: f, targets: map[reference]target{}, indexes: map[*source.Node]map[string]*source.Node{}}
}

// refOf returns the $ref of an object. A property named $ref is not one.
func refOf(n *source.Node) *source.Node {
	if ref := n.Get("$ref"); ref.Is(source.String) {
		return ref
	}
	return nil
}

// get returns a member, with references followed, where a failure does no harm.
func (r *refs) get(n *source.Node, key string) *source.Node {
	return r.follow(n.Get(key), new(defects))
}

// text returns a member that is prose, which may be kept in a file of its own.
func (r *refs) text(n *source.Node, key string) string {
	value := n.Get(key)
	if ref := refOf(value); ref != nil && !strings.Contains(ref.Text, "#") {
		if doc := r.files.open(ref, ref.Text); !doc.structured() {
			text, _ := source.Decode(doc.name, doc.data) // prose that cannot be read is left out
			return strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	text := r.follow(value, new(defects)).Scalar()
	if key == "description" && strings.Contains(text, "(--") {
		return strings.TrimSpace(internalComment.ReplaceAllString(text, ""))
	}
	return text
}

// internalComment matches what the authors of a protobuf API have marked as not for its docs (AIP-192).
var internalComment = regexp.MustCompile(`(?s)[ \t]*\(--\s.*?\s--\)`)

// follow returns what n refers to, or n. Members beside a $ref replace the
// target's. The result is nil if a reference is broken.
func (r *refs) follow(n *source.Node, d *defects) *source.Node {
	for hops := 0; refOf(n) != nil; hops++ {
		if hops == maxChain {
			d.errorf(refOf(n), "this reference never reaches a value; point it at one")
			return nil
		}
		n = withSiblings(r.resolve(refOf(n), d).node, n)
	}
	return n
}

func withSiblings(target, referrer *source.Node) *source.Node {
	if len(referrer.Members) == 1 || !target.Is(source.Map) {
		return target
	}
	merged := *target
	merged.Members = slices.DeleteFunc(slices.Clone(referrer.Members), func(m source.Member) bool { return m.Key.Text == "$ref" })
	for _, m := range target.Members {
		if m.Key.Text == "$ref" || referrer.Get(m.Key.Text) == nil {
			merged.Members = append(merged.Members, m)
		}
	}
	return &merged
}

// resolve takes one step, from the text of a $ref to its target.
func (r *refs) resolve(ref *source.Node, d *defects) target {
	key := reference{r.files.holding(ref), ref.Text}
	t, known := r.targets[key]
	if !known {
		t = r.find(ref)
		r.targets[key] = t
	}
	switch {
	case t.err != nil:
		d.errorf(ref, "cannot follow $ref %q: %v", ref.Text, t.err)
	case t.guessed:
		d.warnf(ref, "$ref %q leads nowhere, and was taken to mean %s at %s; correct it with a spec patch", ref.Text, t.name, t.node.Pos())
	}
	return t
}

// exactly is resolve without guesses, for api.Written.
func (r *refs) exactly(ref *source.Node) *source.Node {
	r.afterLoad.Lock()
	defer r.afterLoad.Unlock()
	if t := r.resolve(ref, new(defects)); !t.guessed {
		return t.node
	}
	return nil
}

func (r *refs) find(ref *source.Node) target {
	location, fragment, _ := strings.Cut(strings.TrimSpace(ref.Text), "#")
	doc, root := r.files.holding(ref), r.files.identified[location]
	if location == "" {
		root = doc.root
	} else if root == nil || remote(location) == nil {
		doc = r.files.open(ref, location)
		opened, err := doc.parse()
		switch {
		case err == nil:
			root = opened
		case root == nil && fragment == "" && !strings.ContainsAny(location, `/\`) && !doc.structured():
			return r.guess([]string{location}, err) // a bare name, as Swagger 1 wrote it
		case root == nil:
			return target{err: err}
		}
	}
	if anchored := r.files.identified[doc.name+"#"+fragment]; anchored != nil {
		return target{node: anchored, name: fragment}
	}
	tokens := pointer(fragment)
	if node := r.walk(root, tokens, 0); node != nil {
		return target{node: node, name: nameAt(doc, tokens)}
	}
	missing := errors.New("nothing is there; correct it with a spec patch")
	if location != "" {
		return target{err: fmt.Errorf("in %s, %w", doc.name, missing)}
	}
	return r.guess(tokens, missing)
}

func pointer(fragment string) []string {
	fragment = strings.TrimPrefix(unescape(fragment), "/")
	if fragment == "" {
		return nil
	}
	return pointerNames(fragment)
}

// walk follows a JSON pointer, through the references that it meets on the way.
func (r *refs) walk(n *source.Node, tokens []string, hops int) *source.Node {
	for len(tokens) > 0 && n != nil {
		if child := r.child(n, tokens[0]); child != nil {
			n, tokens = child, tokens[1:]
			continue
		}
		ref := refOf(n)
		if hops++; ref == nil || hops > maxChain {
			return nil
		}
		// A pointer that passes through itself must find this failure, not loop.
		key := reference{r.files.holding(ref), ref.Text}
		if _, known := r.targets[key]; !known {
			r.targets[key] = target{err: errors.New("it passes through itself; point it at a value")}
			r.targets[key] = r.find(ref)
		}
		n = r.targets[key].node
	}
	return n
}

func (r *refs) child(n *source.Node, token string) *source.Node {
	const small = 16
	if i, err := strconv.Atoi(token); n.Kind == source.List && err == nil && i >= 0 && i < len(n.Items) {
		return n.Items[i]
	}
	if len(n.Members) <= small {
		return n.Get(token)
	}
	if r.indexes[n] == nil {
		r.indexes[n] = make(map[string]*source.Node, len(n.Members))
		for _, m := range n.Members {
			r.indexes[n][m.Key.Text] = m.Value
		}
	}
	return r.indexes[n][token]
}

func nameAt(doc *document, tokens []string) string {
	last := len(tokens) - 1
	switch {
	case last < 0:
		base := filepath.Base(doc.name)
		return strings.TrimSuffix(base, path.Ext(base))
	case last == 0, slices.Contains([]string{"schemas", "definitions", "$defs"}, tokens[last-1]):
		return tokens[last]
	}
	return ""
}

// guess looks for the one reusable object in the main file that has the name
// which a broken reference ends in.
func (r *refs) guess(tokens []string, failure error) target {
	const longestPointer = 3 // components, the kind, the name
	root, name := r.files.main.root, tokens[len(tokens)-1]
	if node := r.walk(root, tokens, 0); node != nil {
		return target{node: node, name: name, guessed: true}
	}
	sections := []*source.Node{root.Get("definitions"), root.Get("parameters"), root.Get("responses")}
	for _, m := range root.Get("components").Entries() {
		if m.Key.Text != "examples" {
			sections = append(sections, m.Value)
		}
	}
	var found []*source.Node
	for _, section := range sections {
		if node := r.walk(section, []string{name}, 0); node != nil {
			found = append(found, node)
		}
	}
	if len(found) != 1 || len(tokens) > longestPointer {
		return target{err: failure}
	}
	return target{node: found[0], name: name, guessed: true}
}
