package simulation

import (
	"slices"
	"strings"

	"pgregory.net/rapid"
)

const (
	// secretMark is part of every secret, and survives any escaping.
	secretMark = "S3CRET"
	// theirs is the member, key or text that only other people write.
	theirs = "theirs"

	writeOnlySuffix = "_wo"
	versionSuffix   = "_wo_version"
	timeouts        = "timeouts"
)

// No two of these are spellings of one another.
var (
	names   = []any{"ash", "birch", "cedar"}
	texts   = []any{"red", "Green", " blue ", "1.1", "1.10", ""}
	people  = []any{"ann", "bob", "cy", "di"}
	secrets = []any{secretMark + "-first", secretMark + `-"second"`, secretMark + "-<third>"}
	docs    = []any{`{"a":1}`, `{"b": 2, "a": 1}`, `{"a":{"x":1,"y":2}}`, `{"a":{"x":1}}`, `{"b":[1,2]}`}
)

// drawValue gives a value as a configuration has it.
func (f *field) drawValue(t *rapid.T) any {
	switch f.kind {
	case group:
		return f.drawChildren(t)
	case taggedUnion, bareUnion:
		return f.drawAlternative(t, nil)
	case words, wordSet, rules, labels:
		var v any = []any{}
		if f.kind == labels {
			v = object{}
		}
		for range pick(t, 1, 2, 3, 0) {
			v = f.toggleMember(t, v)
		}
		return v
	case number:
		return pick(t, 1.0, 2.0, 0.0, 7.0)
	case flagKind:
		return pick(t, true, false)
	case secret:
		return pick(t, secrets...)
	case document:
		return f.drawDocument(t)
	}
	if f.required {
		return pick(t, names...)
	}
	return pick(t, texts...)
}

func (f *field) drawDocument(t *rapid.T) any {
	doc := pick(t, docs...)
	if f.habit == masksMember {
		return show(with(parse(asText(doc)), password, "made-up"))
	}
	return doc
}

func (f *field) drawChildren(t *rapid.T) object {
	v := object{}
	for _, child := range f.children {
		if child.required || !oneIn(t, 3) {
			v = child.assign(t, v, child.drawValue(t))
		}
	}
	return v
}

// assign sets or removes an argument. A write-only secret takes either of its forms.
func (f *field) assign(t *rapid.T, parent, v any) object {
	if !f.writeOnly {
		return with(parent, f.name, v)
	}
	version, _ := members(parent)[f.name+versionSuffix].(float64)
	bare := with(with(parent, f.name+writeOnlySuffix, nil), f.name+versionSuffix, nil)
	if v == nil || oneIn(t, 3) {
		return with(bare, f.name, v)
	}
	return with(with(with(bare, f.name, nil), f.name+writeOnlySuffix, v), f.name+versionSuffix, version+1)
}

// toggleMember adds a member to a collection, or removes it if it is there.
func (f *field) toggleMember(t *rapid.T, v any) any {
	if f.kind == labels {
		key, entry := asText(pick(t, people...)), pick(t, texts...)
		if members(v)[key] != nil && oneIn(t, 2) {
			entry = nil
		}
		return with(v, key, entry)
	}
	list := slices.Clone(elements(v))
	member := pick(t, people...)
	same := func(other any) bool { return equal(other, member) }
	if f.kind == rules {
		member = f.drawChildren(t)
		same = func(other any) bool { return equal(f.keyOf(other), f.keyOf(member)) }
	}
	if slices.ContainsFunc(list, same) {
		return slices.DeleteFunc(list, same)
	}
	list = slices.Insert(list, rapid.IntRange(0, len(list)).Draw(t, ""), member)
	if f.kind == wordSet {
		return sorted(list)
	}
	return list
}

// edit makes one small change.
func (f *field) edit(t *rapid.T, v any) any {
	switch {
	case v == nil:
		return f.drawValue(t)
	case f.kind == group:
		return editChild(t, f.children, v)
	case f.isUnion():
		return f.editUnion(t, v)
	case f.kind == rules && len(elements(v)) > 0 && oneIn(t, 2):
		list := slices.Clone(elements(v))
		i := rapid.IntRange(0, len(list)-1).Draw(t, "")
		list[i] = editChild(t, f.children[1:], list[i])
		return list
	case slices.Contains([]kind{words, wordSet, labels, rules}, f.kind):
		return f.toggleMember(t, v)
	}
	return f.drawValue(t)
}

func editChild(t *rapid.T, children []*field, parent any) object {
	child := children[len(children)-1-rapid.IntRange(0, len(children)-1).Draw(t, "")] // the name, which comes first, least often
	current := members(parent)[child.name]
	isSet := current != nil || members(parent)[child.name+writeOnlySuffix] != nil
	if isSet && !child.required && oneIn(t, 4) {
		return child.assign(t, parent, nil)
	}
	return child.assign(t, parent, child.edit(t, current))
}

// veil makes one value unknown, at any depth but inside a set, whose members could not be paired afterwards.
func veil(t *rapid.T, name string, v any) any {
	if m := members(v); len(m) > 0 && (name == "" || name == timeouts || !oneIn(t, 3)) {
		key := pick(t, keys(m)...)
		return with(m, key, veil(t, key, m[key]))
	}
	if list := slices.Clone(elements(v)); len(list) > 0 && !strings.HasPrefix(name, string(wordSet)) && !oneIn(t, 3) {
		i := rapid.IntRange(0, len(list)-1).Draw(t, "")
		list[i] = veil(t, "", list[i]) // not a whole object, which the plugin framework takes for one without its required arguments
		return list
	}
	return unknown{}
}

// block is a resource block.
type block struct {
	arguments           object
	ignoreChanges       []string
	createBeforeDestroy bool
}

func (a *api) editBlock(t *rapid.T, b block) block {
	switch pick(t, "argument", "argument", "argument", "ignore", "argument", timeouts, "order") {
	case "ignore":
		name := timeouts
		if !oneIn(t, 4) {
			name = pick(t, a.root.children[1:]...).name
		}
		others := slices.DeleteFunc(slices.Clone(b.ignoreChanges), func(other string) bool { return other == name })
		if len(others) == len(b.ignoreChanges) {
			others = append(others, name)
		}
		b.ignoreChanges = others
	case timeouts:
		b.arguments = with(b.arguments, timeouts, object{"update": pick(t, "10m", "20m")})
	case "order":
		b.createBeforeDestroy = !b.createBeforeDestroy
	default:
		b.arguments = editChild(t, a.root.children, b.arguments)
	}
	return b
}

// onWire turns a value of Terraform's into the API's.
func (f *field) onWire(v any) any {
	switch {
	case v == nil || isUnknown(v):
	case f.kind == document:
		return parse(asText(v))
	case f.isUnion():
		return f.flatten(v)
	}
	return v
}

// tamper is somebody else's change to a value that the API holds.
func (f *field) tamper(t *rapid.T, v any) any {
	switch {
	case f.kind == group && v != nil:
		return tamperChild(t, f.children, v)
	case v != nil && oneIn(t, 4):
		return nil
	}
	switch f.kind {
	case words, wordSet, rules:
		return f.tamperList(t, elements(v))
	case labels, document:
		return with(v, pick(t, append(keys(with(v, password, nil)), theirs)...), theirs)
	case group:
		return tamperChild(t, f.children, v)
	case taggedUnion, bareUnion:
		return f.tamperUnion(t, v)
	case text:
		return theirs
	case secret:
		return secretMark + "-" + theirs
	case number:
		return 99.0
	}
	return !equal(v, true)
}

func (f *field) tamperList(t *rapid.T, list []any) []any {
	var member any = theirs
	if f.kind == rules {
		member = object{f.children[0].name: theirs}
	}
	hasTheirs := contains(list, member) || f.kind == rules && f.find(list, theirs) != nil
	switch {
	case f.kind == rules && len(list) > 0 && !oneIn(t, 3):
		return append([]any{tamperChild(t, f.children[1:], list[0])}, list[1:]...)
	case hasTheirs || len(list) > 0 && oneIn(t, 2):
		return list[1:]
	}
	return append(slices.Clone(list), member)
}

func tamperChild(t *rapid.T, children []*field, parent any) object {
	child := pick(t, children...)
	return with(parent, child.name, child.tamper(t, members(parent)[child.name]))
}
