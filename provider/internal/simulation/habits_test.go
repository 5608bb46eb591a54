package simulation

import (
	"slices"
	"strconv"
	"strings"
)

// habit is what the API does to one field.
type habit string

const (
	plain         habit = ""
	lowerCases    habit = "lower-cases"
	trims         habit = "trims"
	sorts         habit = "sorts"
	statedDefault habit = "has a default in the spec"
	hiddenDefault habit = "has a default that the spec omits"
	addsMember    habit = "adds a member at creation"
	masks         habit = "masks with stars"
	showsEnd      habit = "masks all but the end"
	masksMember   habit = "masks one member"
	withholds     habit = "never returns"
	seals         habit = "returns sealed"
	skipsOnCreate habit = "ignores in a create"
	ignoresUpdate habit = "ignores in an update"
	neverRemoves  habit = "never removes a member"
	addsForGood   habit = "adds a member at creation, and never removes one"
)

const (
	system   = "system"   // the member that the API adds
	password = "password" // the member that it masks
	stars    = "********"
	sealed   = "sealed:"
)

var habitsOf = map[kind][]habit{
	text:     {plain, lowerCases, trims, statedDefault, hiddenDefault, ignoresUpdate},
	number:   {plain, statedDefault, hiddenDefault, ignoresUpdate},
	flagKind: {plain, statedDefault},
	secret:   {plain, masks, showsEnd, withholds, seals},
	document: {plain, masksMember},
	words:    {plain, addsMember, sorts, neverRemoves, addsForGood},
	wordSet:  {plain, addsMember},
	labels:   {plain, addsMember},
	group:    {plain},
	rules:    {plain, sorts},

	taggedUnion: {plain},
	bareUnion:   {plain},
}

// obstructs reports whether the habit can keep a configuration from ever being reached.
func (h habit) obstructs() bool { return h == ignoresUpdate || h.keepsMembers() }

func (h habit) keepsMembers() bool { return h == neverRemoves || h == addsForGood }

func (h habit) hides() bool { return h == masks || h == showsEnd || h.unread() }

// unread reports whether the mapping says that reads never return the value.
func (h habit) unread() bool { return h == withholds || h == seals }

func isMask(s string) bool {
	return s == stars || strings.HasPrefix(s, "...") || strings.HasPrefix(s, sealed)
}

// fallback is the API's default, if the field has one.
func (f *field) fallback() any {
	if f.habit != statedDefault && f.habit != hiddenDefault {
		return nil
	}
	return map[kind]any{text: "standard", number: 10.0, flagKind: true}[f.kind]
}

// writer is who writes a value. Other people get past the habits that resist a write.
type writer int

const (
	creator writer = iota
	updater
	fieldUpdater
	outsider
)

// store gives what the API keeps when v is written over old.
func (a *api) store(f *field, old, v any, by writer) any {
	if by == updater && f.route != inObject {
		return old
	}
	if !a.dropsSecrets && (by == updater || by == fieldUpdater) {
		v = f.keepSecret(old, v)
	}
	v = f.resist(old, v, by)
	if v == nil {
		return f.fallback()
	}
	switch f.kind {
	case group:
		return a.storeChildren(f, old, v, by)
	case rules:
		list := []any{}
		for _, element := range elements(v) {
			list = append(list, a.storeChildren(f, f.find(old, f.keyOf(element)), element, by))
		}
		v = list
	case labels, taggedUnion, bareUnion:
		v = mergePatch(nil, v) // a null is no entry
	}
	v = f.respell(v)
	if a.omitsZeros && isZero(v) {
		return nil
	}
	return v
}

func (a *api) storeChildren(f *field, old, v any, by writer) object {
	result := object{}
	for _, child := range f.children {
		result = with(result, child.name, a.store(child, members(old)[child.name], members(v)[child.name], by))
	}
	return result
}

func (f *field) keepSecret(old, v any) any {
	switch {
	case f.habit.hides() && v == nil:
		return old
	case f.habit == masksMember && v != nil && members(v)[password] == nil:
		return with(v, password, members(old)[password])
	}
	return v
}

func (f *field) resist(old, v any, by writer) any {
	switch {
	case by == creator && (f.route == ownURL || f.route == switchCalls):
		return old
	case by == creator:
		return f.atCreation(v)
	case by == outsider:
		return v
	case f.createOnly, f.habit == ignoresUpdate:
		return old
	case f.habit.keepsMembers() && old != nil:
		kept := slices.DeleteFunc(slices.Clone(elements(old)), func(member any) bool { return contains(elements(v), member) })
		return append(kept, elements(v)...)
	}
	return v
}

func (f *field) atCreation(v any) any {
	switch {
	case f.habit == skipsOnCreate:
		return nil
	case f.habit == addsMember && f.kind == labels:
		return with(v, system, "on")
	case (f.habit == addsMember || f.habit == addsForGood) && !contains(elements(v), system):
		return append(slices.Clone(elements(v)), system)
	}
	return v
}

func (f *field) respell(v any) any {
	switch {
	case f.habit == lowerCases:
		return strings.ToLower(asText(v))
	case f.habit == trims:
		return strings.TrimSpace(asText(v))
	case f.habit == sorts, f.kind == wordSet:
		return sorted(elements(v))
	}
	return v
}

// render gives a stored value as a read shows it.
func (f *field) render(v any) any {
	switch {
	case v == nil, f.habit == withholds:
		return nil
	case f.habit == masks:
		return stars
	case f.habit == seals:
		return sealed + strconv.Itoa(len(asText(v)))
	case f.habit == masksMember && members(v)[password] != nil:
		return with(v, password, stars)
	case f.habit == showsEnd:
		return "..." + asText(v)[max(0, len(asText(v))-4):]
	case f.kind == group:
		return with(f.renderChildren(v), uidProperty, "uid-"+f.name)
	case f.kind == rules:
		list := []any{}
		for _, element := range elements(v) {
			list = append(list, with(f.renderChildren(element), uidProperty, "uid-"+asText(f.keyOf(element))))
		}
		return list
	}
	return v
}

func (f *field) renderChildren(v any) object {
	result := object{}
	for _, child := range f.children {
		result = with(result, child.name, child.render(members(v)[child.name]))
	}
	return result
}
