package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// blockSetting is the value of the override block that gives an attribute's form, or "" if it needs none.
func blockSetting(a *description.Attribute) string {
	switch {
	case a.Plain && a.Settable():
		return "attribute"
	case a.Wrapper != "":
		return string(a.Wrapper)
	case a.Block && a.Element != nil:
		return string(a.Type)
	case a.Block:
		return "single"
	}
	return ""
}

// forms compares how a value is written, and how an object is referred to.
func (c *comparison) forms(old, a *description.Attribute, at location) {
	switch written := old.Settable() && a.Settable(); {
	case old.Innermost().Type != a.Innermost().Type: // the change of type says it all
	case written && old.Block && !a.Block:
		c.formChanged(old, a, at, "is no longer written as a block")
	case written && !old.Block && a.Block:
		c.formChanged(old, a, at, "is now written as a block")
	case old.Type == a.Type && old.Wrapper != a.Wrapper:
		c.formChanged(old, a, at, "changes from "+wrapping(old)+" to "+wrapping(a))
	case written && old.Plain && old.Block && !a.Plain:
		c.formChanged(old, a, at, "can no longer be written with an equals sign, and is empty where the configuration has no block")
	}
}

func (c *comparison) formChanged(old, a *description.Attribute, at location, message string) {
	switch {
	case old.Wrapper != "" && old.Settable() && !old.Block:
		c.breaking(TypeChanged, at.path, message, "Users have to drop the brackets, since no setting makes a list of one that is written with an equals sign")
	case blockSetting(old) == "":
		c.breaking(TypeChanged, at.path, message, "Remove block from the override of "+cmp.Or(a.Property, a.Name))
	default:
		c.avoidable(TypeChanged, at, message, override(a, "block", blockSetting(old)))
	}
}

func (c *comparison) zeros(old, a *description.Attribute, at location) {
	if old.ZeroIsUnset && !a.ZeroIsUnset && a.Mode == description.Optional && a.Default == "" {
		c.avoidable(DefaultChanged, at, "no longer takes an empty value for none", override(a, "zero_is_unset", "true"))
	} else if a.ZeroIsUnset && !old.ZeroIsUnset {
		c.safe(Widened, at.path, "now takes an empty value for none")
	}
}

func wrapping(a *description.Attribute) string {
	if a.Wrapper == "" {
		return "an object"
	}
	return "a " + string(a.Wrapper) + " of one object"
}

// aroundBlocks completes steps that take every wrapped object for a plain one.
func aroundBlocks(before, after description.Attributes, steps []description.StateChange) []description.StateChange {
	opened, closed := wrapped(before, location{}, description.FromBlock), wrapped(after, location{}, description.ToBlock)
	if steps == nil && !slices.ContainsFunc(slices.Concat(opened, closed), func(s description.StateChange) bool { return changesWrapper(before, after, s) }) {
		return nil
	}
	slices.Reverse(closed) // the innermost first
	return slices.Concat(opened, steps, closed)
}

func changesWrapper(before, after description.Attributes, step description.StateChange) bool {
	path := strings.ReplaceAll(step.At, ".*", "")
	old, a := before.Find(path), after.Find(path)
	return old != nil && a != nil && (old.Wrapper == "") != (a.Wrapper == "")
}

// wrapped has a step for each wrapped object, the outermost first.
func wrapped(attributes description.Attributes, at location, do description.Conversion) (steps []description.StateChange) {
	for _, a := range attributes {
		here := at.child(a.Name)
		if a.Wrapper != "" {
			steps = append(steps, description.StateChange{At: here.stored, Do: do})
		}
		for ; a.Element != nil; a = a.Element {
			here = here.members()
		}
		steps = append(steps, wrapped(a.Attributes, here, do)...)
	}
	return steps
}
