package simulation

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

type kind string

const (
	text     kind = "text"
	number   kind = "number"
	flagKind kind = "flag"
	secret   kind = "secret"
	document kind = "document" // any JSON, a string in Terraform
	words    kind = "words"    // a list of strings
	wordSet  kind = "set"
	labels   kind = "labels" // a map of strings
	group    kind = "group"  // an object
	rules    kind = "rules"  // a list of objects, each identified by its first child

	taggedUnion kind = "tagged" // one of several alternatives, with a discriminator
	bareUnion   kind = "union"  // the same without one
	alternative kind = "alternative"
)

// field is one property of the API, and the attribute of the same name.
type field struct {
	name                            string
	kind                            kind
	habit                           habit
	route                           route
	required, createOnly, writeOnly bool
	children                        []*field
}

// addressing is how a create comes by its object's address.
type addressing string

const (
	assignedID   addressing = "POST assigns an id"
	upsertByName addressing = "POST assigns an id, or overwrites a namesake"
	postChosen   addressing = "POST creates or overwrites the chosen name"
	putChosen    addressing = "PUT creates or overwrites the chosen name"
)

type updating string

const (
	put          updating = "PUT"
	deepPatch    updating = "PATCH that merges deeply"
	shallowPatch updating = "PATCH that replaces top-level properties"
	jsonPatch    updating = "JSON Patch"
)

// Properties that every API has, beside its fields.
const (
	idProperty       = "id"
	revisionProperty = "revision" // changes with each write
	uidProperty      = "uid"      // a read-only child of each group and rule
	carriedProperty  = "legacy"   // writable, but without an attribute
)

// api describes one API with one resource.
type api struct {
	root       *field
	addressing addressing
	updating   updating
	reading    reading
	// tagged says that an update needs If-Match.
	lookup, omitsZeros, tagged bool
	// dropsSecrets says that a secret which reads hide is lost like any value if a write leaves it out. Otherwise the mapping may say that it is kept.
	dropsSecrets, saysKeepsSecrets bool
}

func (a *api) chosenID() bool { return a.addressing == postChosen || a.addressing == putChosen }

func (a *api) idAttribute() string {
	if a.chosenID() {
		return "name"
	}
	return idProperty
}

func drawAPI(t *rapid.T) *api {
	a := &api{
		addressing: pick(t, assignedID, postChosen, putChosen, assignedID, upsertByName),
		updating:   pick(t, put, deepPatch, shallowPatch, put, jsonPatch),
		omitsZeros: oneIn(t, 4),
		reading:    readAlone,
	}
	a.dropsSecrets = oneIn(t, 2)
	a.saysKeepsSecrets = !a.dropsSecrets && !oneIn(t, 4)
	a.lookup = a.addressing == upsertByName || oneIn(t, 2)
	a.root = &field{kind: group, required: true, children: []*field{{name: "name", kind: text, required: true, createOnly: a.chosenID()}}}
	for i := range pick(t, 2, 3, 4, 5) {
		f := a.drawField(t, i, text, words, rules, group, labels, secret, number, document, flagKind, wordSet, bareUnion, taggedUnion, secret)
		switch {
		case f.kind == secret:
			f.writeOnly = oneIn(t, 2)
		case f.kind == text && oneIn(t, 6):
			f.habit = skipsOnCreate
		case f.children == nil && !f.habit.obstructs():
			f.createOnly = oneIn(t, 6)
		}
		a.root.children = append(a.root.children, f)
	}
	if oneIn(t, 2) {
		a.drawCalls(t)
	}
	return a
}

func (a *api) drawField(t *rapid.T, position int, kinds ...kind) *field {
	f := &field{kind: pickEvenly(t, kinds)}
	f.name = fmt.Sprintf("%s%d", f.kind, position)
	f.habit = pick(t, habitsOf[f.kind]...)
	if a.omitsZeros && f.fallback() != nil {
		f.habit = plain // no client could tell a zero from the default
	}
	switch f.kind {
	case group:
		for i := range pick(t, 1, 2, 3) {
			f.children = append(f.children, a.drawField(t, i, text, number, words, labels, secret, flagKind))
		}
	case taggedUnion, bareUnion:
		f.children = alternativesOf(f.kind)
	case rules:
		f.children = []*field{{name: pick(t, "name", "port"), kind: text, required: true}}
		for i := range pick(t, 1, 2) {
			child := a.drawField(t, i, text, number, flagKind)
			if child.habit.obstructs() {
				child.habit = plain
			}
			f.children = append(f.children, child)
		}
	}
	return f
}

func (f *field) has(test func(*field) bool) bool {
	return test(f) || slices.ContainsFunc(f.children, func(child *field) bool { return child.has(test) })
}

// keyOf identifies an element of rules.
func (f *field) keyOf(element any) any { return members(element)[f.children[0].name] }

func (f *field) find(list, key any) any {
	for _, element := range elements(list) {
		if equal(f.keyOf(element), key) {
			return element
		}
	}
	return nil
}

func (f *field) String() string {
	parts := []string{f.name}
	if f.habit != plain {
		parts = append(parts, "<"+string(f.habit)+">")
	}
	if f.route != inObject {
		parts = append(parts, "<"+string(f.route)+">")
	}
	if f.createOnly {
		parts = append(parts, "<create-only>")
	}
	if f.writeOnly {
		parts = append(parts, "<write-only>")
	}
	if f.children != nil {
		parts = append(parts, fmt.Sprint(f.children))
	}
	return strings.Join(parts, "")
}

func (a *api) String() string {
	return fmt.Sprintf("%s; %s; %s; tagged: %t; lookup: %t; omits zeros: %t; drops secrets: %t; KeepsSecrets: %t\n  fields %s",
		a.addressing, a.updating, a.reading, a.tagged, a.lookup, a.omitsZeros, a.dropsSecrets, a.saysKeepsSecrets, a.root)
}
