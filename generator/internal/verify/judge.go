package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// snapshot is a configuration that has been applied, and what the server then held.
type snapshot struct {
	config Config
	state  map[string]any
	observation
}

func (s snapshot) sets(a *argument) bool { return slices.Contains(s.config.set, a.path) }

func (s snapshot) held(a *argument) any {
	if len(a.place) == 0 {
		return nil
	}
	return jsonv.Find(s.object, a.place)
}

// wanted is the part of the configured value that reads should show.
func (s snapshot) wanted(a *argument) any {
	return s.visible(a.Attribute, a.path, valueAt(s.state, a.path))
}

func (s snapshot) visible(a *description.Attribute, path string, value any) any {
	if text, isText := value.(string); isText && a.Type == description.JSON {
		return parse(text)
	}
	if a.Element == nil && a.Attributes == nil || value == nil {
		return value
	}
	shown := map[string]any{}
	if items, isList := value.([]any); isList {
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = s.visible(cmp.Or(a.Element, a), path, item)
		}
		return list
	}
	members, _ := value.(map[string]any)
	for name, member := range members {
		child := a.Attributes.Find(name)
		if a.Element != nil {
			shown[name] = s.visible(a.Element, path, member)
		} else if child != nil && !child.Unread && !child.Sensitive && slices.Contains(s.config.set, path+"."+name) {
			shown[name] = s.visible(child, path+"."+name, member)
		}
	}
	return shown
}

func (s snapshot) holds(a *argument) bool { return has(s.held(a), s.wanted(a)) }

// hides holds for a value that the answer masks or lacks, or for one that holds such secrets.
func (s snapshot) hides(a *argument) bool { return !a.Sensitive || !s.holds(a) }

// faultKind is how the server's answer departs from a configuration.
type faultKind int

const (
	notStored faultKind = iota
	undone
	stayed
	unseen
)

type fault struct {
	*argument
	kind         faultKind
	wanted, held any
	// sighted is where the answer has a value that the provider does not read.
	sighted []string
}

func (f fault) String() string {
	wanted, held := printed(f.wanted), printed(f.held)
	if f.loose || f.Innermost().Type == description.Object {
		wanted, held = "a value", "another"
	}
	switch {
	case f.kind == unseen:
		return fmt.Sprintf("the provider never reads %s, though the server returns it at %s", f.path, mapping.JoinPath(f.sighted))
	case f.kind == stayed && held == "another":
		return f.path + " was removed, and the server still holds it"
	case f.kind == stayed:
		return fmt.Sprintf("%s was removed, and the server still holds %s", f.path, held)
	case f.kind == undone:
		return fmt.Sprintf("%s was left at %s, and the server now holds %s", f.path, wanted, held)
	}
	return fmt.Sprintf("%s was set to %s, and the server holds %s", f.path, wanted, held)
}

// judge compares what the server holds with what was configured. The provider has no say in it.
type judge struct {
	arguments []*argument
	// real also looks for values that the mapping takes for never returned. The mock has none but by the mapping's choice.
	real bool
}

// write finds the faults of a create, for which before is empty, or of an update.
func (j judge) write(before, after snapshot) (found []fault) {
	for _, a := range j.arguments {
		if !after.known || !after.sets(a) {
			continue
		}
		f := fault{argument: a, wanted: after.wanted(a), held: after.held(a)}
		unchanged := before.known && before.sets(a) && same(before.wanted(a), f.wanted)
		switch {
		case !a.returned:
			if f.sighted = j.sighting(a, before, after); f.sighted != nil && j.real {
				f.kind = unseen
				found = append(found, f)
			}
		case after.holds(a):
		case unchanged && before.holds(a):
			f.kind = undone
			found = append(found, f)
		case !unchanged && !a.loose && isDisregarded(a, before, after):
			found = append(found, f)
		}
	}
	return found
}

// isDisregarded gives the benefit of the doubt to a value that may have been respelt. The plan shows those that were not.
func isDisregarded(a *argument, before, after snapshot) bool {
	exact := a.Type == description.Bool || a.Type == description.Integer
	return exact || isZero(after.held(a)) || before.known && same(before.held(a), after.held(a))
}

// removal finds the values that are still there. fresh is the object before it had any.
func (j judge) removal(fresh, before, after snapshot) (found []fault) {
	for _, a := range j.arguments {
		if !after.known || !a.returned || a.lasting || !before.sets(a) || after.sets(a) {
			continue
		}
		held := after.held(a)
		isDefault := same(held, fresh.held(a)) || slices.ContainsFunc([]string{a.Default, a.APIDefault}, func(literal string) bool {
			return literal != "" && has(held, parse(literal))
		})
		if held != nil && same(held, before.held(a)) && !isDefault {
			found = append(found, fault{argument: a, kind: stayed, held: held})
		}
	}
	return found
}

// sighting finds a value that a write has just put somewhere other than at the place of an argument.
func (j judge) sighting(a *argument, before, after snapshot) []string {
	wanted := after.wanted(a)
	if a.addresses || a.Sensitive || isZero(wanted) || a.Innermost().Type == description.Object {
		return nil
	}
	var byValue []string
	for _, n := range nodes(after.object) {
		if !n.isNew(before.object) || !sameShape(n.value, wanted) || j.isTaken(n.path) {
			continue
		}
		if a.isCalled(n.path[len(n.path)-1]) && (has(n.value, wanted) || before.known) {
			return n.path
		}
		if byValue == nil && has(n.value, wanted) && j.isTelling(a, after) {
			byValue = n.path
		}
	}
	return byValue
}

func (n node) isNew(earlier any) bool {
	return !isZero(n.value) && !same(n.value, jsonv.Find(earlier, n.path))
}

// sameShape lets a list stand for one of its members, as read_at does.
func sameShape(held, wanted any) bool {
	_, heldSwitch := held.(bool)
	_, wantedSwitch := wanted.(bool)
	_, heldMap := held.(map[string]any)
	_, wantedMap := wanted.(map[string]any)
	items, isList := held.([]any)
	if isList && slices.ContainsFunc(items, jsonv.IsContainer) {
		return false
	}
	return heldSwitch == wantedSwitch && heldMap == wantedMap && (isList || heldMap || !jsonv.IsContainer(wanted))
}

func (a *argument) isCalled(name string) bool {
	return slices.ContainsFunc(mapping.SplitPath(a.Property), func(own string) bool { return shape.Fold(own) == shape.Fold(name) })
}

func (j judge) isTaken(path []string) bool {
	return slices.ContainsFunc(j.arguments, func(a *argument) bool {
		return a.returned && len(a.place) <= len(path) && slices.Equal(a.place, path[:len(a.place)])
	})
}

// isTelling reports a value that chance would not put in an answer, and that no other argument has.
func (j judge) isTelling(a *argument, s snapshot) bool {
	const shortest = 6
	long := a.Type != description.Bool && len(jsonv.Text(s.wanted(a))) >= shortest
	return long && !slices.ContainsFunc(j.arguments, func(other *argument) bool {
		return other != a && s.sets(other) && has(s.wanted(other), s.wanted(a))
	})
}

func listed[T fmt.Stringer](found []T) string {
	const most = 4
	var parts []string
	for _, item := range found[:min(len(found), most)] {
		parts = append(parts, item.String())
	}
	if len(found) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(found)-most))
	}
	return strings.Join(parts, "; ")
}

func asError(found []fault) error {
	if len(found) == 0 {
		return nil
	}
	return errors.New(listed(found))
}
