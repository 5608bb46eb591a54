package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// location is a value's path as users write it, and as a Step does.
type location struct {
	path, stored string
	// replaces and deprecated say that such a change to an enclosing value has been reported.
	replaces, deprecated bool
	// inPlain and inSet say that the value lies inside a Plain one, or inside a set.
	inPlain, inSet bool
}

func (l location) child(name string) location {
	if l.path == "" {
		l.path, l.stored = name, name
	} else {
		l.path, l.stored = l.path+"."+name, l.stored+"."+name
	}
	return l
}

func (l location) members() location {
	l.stored += ".*"
	return l
}

func (c *comparison) step(at location, do description.Conversion) {
	c.steps = append(c.steps, description.StateChange{At: at.stored, Do: do})
}

func (c *comparison) attributes(before, after description.Attributes, at location) {
	if at.stored == "" || strings.HasSuffix(at.stored, "*") {
		before = c.moved(before, after, at)
	}
	earlier := map[*description.Attribute]*description.Attribute{}
	for _, a := range after {
		earlier[a] = predecessor(a, before, after)
	}
	for _, old := range before {
		if !slices.ContainsFunc(after, func(a *description.Attribute) bool { return earlier[a] == old }) {
			c.removed(old, at.child(old.Name))
			c.step(at.child(old.Name), description.Remove)
		}
	}
	for _, a := range after {
		here := at.child(a.Name)
		switch old := earlier[a]; {
		case old == nil:
			c.added(a, before, here)
		case old.Name != a.Name:
			c.avoidable(Renamed, here, "was called "+old.Name+"; state is carried over", override(a, "name", old.Name).when(unintended))
			c.steps = append(c.steps, description.StateChange{At: at.child(old.Name).stored, Do: description.Rename, To: a.Name})
			fallthrough
		default:
			c.attribute(old, a, here)
		}
	}
}

// predecessor finds what an attribute was in the earlier schema. It is nil for a new one.
func predecessor(a *description.Attribute, before, after description.Attributes) *description.Attribute {
	old := before.Find(a.Name)
	if old == nil && a.RenamedFrom != "" && after.Find(a.RenamedFrom) == nil {
		return before.Find(a.RenamedFrom)
	}
	return old
}

func (c *comparison) added(a *description.Attribute, before description.Attributes, at location) {
	newRequiredSecret := a.Needed && before.Find(strings.TrimSuffix(a.Name, "_wo")) == nil
	switch {
	case a.Mode == description.Required || newRequiredSecret:
		c.avoidable(Added, at, "is new and required", override(a, "mode", "optional").when(doesWithout))
	case a.Replaces && a.Default != "" && a.Unread:
		c.breaking(Added, at.path, "is new, and its default replaces existing objects", "Remove its default")
	case c.inherited && strings.HasPrefix(at.path, "timeouts"): // every block has these
	default:
		c.safe(Added, at.path, "is new")
	}
}

// removed has a remedy that holds unless suggestRenames finds a better one.
func (c *comparison) removed(old *description.Attribute, at location) {
	switch {
	case c.inherited:
		c.breaking(Removed, at.path, "is removed", c.lackRemedy(old, at))
	case c.kind == "":
		c.breaking(Removed, at.path, "is removed", "Keep it for one more release under provider.arguments, with a deprecated message")
	case old.Variant && old.Settable(): // kept, it would stand for no alternative that the API knows
		c.breaking(Removed, at.path, "is removed", "The API no longer has this alternative, so accept the break")
	default:
		c.avoidable(Removed, at, "is removed", fix{key: keepKey})
	}
}

// keepSettable has no earlier release of ours to keep anything from, if the schema is inherited.
func (c *comparison) keepSettable(a *description.Attribute) fix {
	if c.inherited {
		return override(a, "mode", "optional")
	}
	return fix{key: keepKey}
}

// isKept reports an attribute that is only left for its users' sake, while the API has the other.
func isKept(a, other *description.Attribute) bool {
	isIdle := a.Local || !a.SentOnCreate && !a.SentOnUpdate
	return isIdle && a.Deprecated != "" && (other.SentOnCreate || other.SentOnUpdate || other.Local != a.Local)
}

// hideIfKept drops the safe changes from an index on, if they only follow from the API no longer getting the value.
// That it now takes any value, is updated in place or has no fallback would mislead.
func (c *comparison) hideIfKept(old, a *description.Attribute, from int) {
	if isKept(a, old) {
		rest := slices.DeleteFunc(c.Changes[from:], func(change Change) bool { return !change.Breaking && change.Kind != Deprecated })
		c.Changes = c.Changes[:from+len(rest)]
	}
}

func (c *comparison) attribute(old, a *description.Attribute, at location) {
	if c.inherited {
		old = c.assumed(old, a, at)
		c.kept(old, a, at)
	}
	count := len(c.Changes)
	c.modes(old, a, at)
	if old.Settable() && a.Settable() && old.Replaces != a.Replaces && !at.replaces {
		at.replaces = true
		if a.Replaces {
			c.avoidable(Replacement, at, "now forces replacement", override(a, "send", "both").when("If the update still takes it"))
		} else {
			c.safe(Replacement, at.path, "is now updated in place")
		}
	}
	c.defaults(old, a, at)
	c.sensitivity(old, a, at)
	c.forms(old, a, at)
	c.zeros(old, a, at)
	at = c.deprecation(old, a, at)
	at.inPlain, at.inSet = at.inPlain || old.Plain, at.inSet || a.Type == description.Set
	c.types(old, a, at)
	c.requests(old, a, at)
	c.hideIfKept(old, a, count)
	if old.Description != a.Description && !slices.ContainsFunc(c.Changes[count:], func(change Change) bool { return change.Attribute == at.path }) {
		c.safe(DocsChanged, at.path, "has a new description")
	}
}

// requests finds what needs a release although no configuration has to change.
func (c *comparison) requests(old, a *description.Attribute, at location) {
	switch {
	case c.inherited:
	case old.Name == a.Name && old.Wire != a.Wire && old.Wire != "" && a.Wire != "":
		c.safe(RequestChanged, at.path, "is now called "+literal(a.Wire)+" in the API")
		c.Changes[len(c.Changes)-1].isOnWire = true
	case old.Default == "" && a.Default != "" && a.Default == old.APIDefault:
		c.safe(RequestChanged, at.path, "is now sent as "+a.Default+" while unset")
	}
}

const undeprecated = "is no longer deprecated"

// deprecation says nothing of what lies inside a value whose own deprecation it has reported.
func (c *comparison) deprecation(old, a *description.Attribute, at location) location {
	isBack := isKept(old, a) && old.Settable() && a.Settable()
	switch was, is := old.Deprecated != "", a.Deprecated != ""; {
	case at.deprecated || was == is && !isBack:
		return at
	case !was:
		c.safe(Deprecated, at.path, "is deprecated: "+a.Deprecated)
	case is:
		c.safe(Widened, at.path, "is sent again")
	case isBack:
		c.safe(Widened, at.path, "is sent again and "+undeprecated)
	default:
		c.safe(Widened, at.path, undeprecated)
	}
	at.deprecated = true
	return at
}

func (c *comparison) modes(old, a *description.Attribute, at location) {
	switch {
	case old.Settable() && !a.Settable():
		c.avoidable(ModeChanged, at, "can no longer be set", c.keepSettable(a))
	case old.Mode != description.Required && a.Mode == description.Required:
		c.avoidable(ModeChanged, at, "is now required", override(a, "mode", "optional").when(doesWithout))
	case !old.Settable() && a.Settable():
		c.safe(ModeChanged, at.path, "can now be set")
	case old.Mode != a.Mode:
		c.safe(ModeChanged, at.path, "is now optional")
	}
}

func (c *comparison) defaults(old, a *description.Attribute, at location) {
	if old.Fallback != "" && old.Fallback != a.Fallback && !isKept(a, old) {
		c.breaking(DefaultChanged, at.path, "no longer falls back to the provider's "+old.Fallback, "List it under provider.fallbacks")
	} else if old.Fallback != a.Fallback {
		c.safe(DefaultChanged, at.path, "now falls back to the provider's "+a.Fallback)
	}
	switch {
	case old.Unset == a.Unset:
	case a.Unset == "":
		c.safe(DefaultChanged, at.path, "is now left to the API while it is unset")
		return
	default:
		c.breaking(DefaultChanged, at.path, "now goes back to "+a.Unset+" while it is unset, also after an import or a change from outside", "Remove its unset")
		return
	}
	if old.Mode == description.Optional && a.Settable() {
		c.defaultValues(old, a, at)
	}
}

func (c *comparison) defaultValues(old, a *description.Attribute, at location) {
	was, is := cmp.Or(old.Default, old.APIDefault), cmp.Or(a.Default, a.APIDefault)
	message := fmt.Sprintf("now defaults to %s, and not to %s", cmp.Or(is, "nothing"), cmp.Or(was, "nothing"))
	switch {
	case was == is:
	case was == "" && a.Default != "":
		c.breaking(DefaultChanged, at.path, message, "Remove its default")
	case old.Type != a.Type && was != "" && is != "" && old.Default == a.Default: // the old one would go out in the new type
		c.avoidable(DefaultChanged, at, message, override(a, "default", was).when("If the API still takes the old default"))
	case old.Default != a.Default || was != "" && is != "":
		c.avoidable(DefaultChanged, at, message, override(a, "default", was))
	// A spec that begins or ceases to state the API's default changes no request.
	case is != "":
		c.safe(DefaultChanged, at.path, "now has the documented default "+is)
	default:
		c.safe(DefaultChanged, at.path, "no longer has the documented default "+was)
	}
}

func (c *comparison) sensitivity(old, a *description.Attribute, at location) {
	if a.Sensitive && !old.Sensitive {
		c.avoidable(Sensitivity, at, "is now sensitive, so outputs that use it must be too", override(a, "sensitive", "false").when("If it is no secret"))
	} else if old.Sensitive && !a.Sensitive {
		c.safe(Sensitivity, at.path, "is no longer sensitive")
	}
}

func (c *comparison) types(old, a *description.Attribute, at location) {
	if from, to := old.TypeName(), a.TypeName(); from != to {
		message := fmt.Sprintf("changes type from %s to %s", from, to)
		wider := old.Innermost().Type == description.Integer && a.Innermost().Type == description.Number ||
			old.Innermost().Type == description.Number && a.Innermost().Type == description.Integer && !a.Settable()
		if wider && len(from)-len(old.Innermost().Type) == len(to)-len(a.Innermost().Type) && (old.Element == nil || old.Type == a.Type) || listsSecrets(old, a) {
			c.safe(Widened, at.path, message)
		} else {
			c.avoidable(TypeChanged, at, message, override(a, "type", typeSetting(old, a)).when("If the API still works with the old type"))
		}
	}
	c.convert(old, a, at, old.Settable() && a.Settable(), a)
}

// typeSetting names only the kind of a sequence whose members are as they were, since objects have no spelling.
func typeSetting(old, a *description.Attribute) string {
	if isSequence(old) && isSequence(a) && old.Element.TypeName() == a.Element.TypeName() {
		return string(old.Type)
	}
	return old.TypeName()
}

// listsSecrets reports an action's set that is a list only because Terraform allows nothing write-only in a set. Users write both alike.
func listsSecrets(old, a *description.Attribute) bool {
	return holdsWriteOnly(a) && strings.ReplaceAll(old.TypeName(), "set(", "list(") == a.TypeName()
}

func holdsWriteOnly(a *description.Attribute) bool {
	return a.WriteOnly || a.Element != nil && holdsWriteOnly(a.Element) || slices.ContainsFunc(a.Attributes, holdsWriteOnly)
}

func isSequence(a *description.Attribute) bool {
	return a.Type == description.List || a.Type == description.Set
}

func depth(a *description.Attribute) int {
	if a.Element == nil {
		return 0
	}
	return 1 + depth(a.Element)
}

// convert adds the steps from one stored shape to another, and compares what is inside.
func (c *comparison) convert(old, a *description.Attribute, at location, input bool, named *description.Attribute) {
	switch {
	case isSequence(a) && depth(a) == depth(old)+1:
		c.step(at, description.Wrap)
		c.convert(old, a.Element, at.members(), input, named)
	case isSequence(old) && depth(old) == depth(a)+1 && a.Type != description.JSON:
		c.step(at, description.Unwrap)
		c.convert(old.Element, a, at, input, named)
	case old.Element != nil && (old.Type == a.Type || isSequence(old) && isSequence(a)):
		c.limits(old, a, at, input, named)
		c.convert(old.Element, a.Element, at.members(), input, named)
		if old.Type != a.Type {
			c.step(at, map[description.Type]description.Conversion{description.Set: description.ToSet, description.List: description.ToList}[a.Type])
		}
	case old.Type == a.Type:
		c.limits(old, a, at, input, named)
		c.attributes(old.Attributes, a.Attributes, at)
	default:
		do, convertible := conversion(old, a)
		if !convertible {
			c.stuck = append(c.stuck, fmt.Sprintf("%s (%s to %s)", at.path, old.TypeName(), a.TypeName()))
		} else if do != "" {
			c.step(at, do)
		} else {
			c.limits(old, a, at, input, named)
		}
	}
}

func conversion(old, a *description.Attribute) (do description.Conversion, convertible bool) {
	number := func(t description.Type) bool { return t == description.Integer || t == description.Number }
	fromText := map[description.Type]description.Conversion{
		description.Integer: description.ToInteger, description.Number: description.ToNumber, description.Bool: description.ToBool,
	}
	switch {
	case number(old.Type) && number(a.Type):
		return "", true
	case a.Type == description.JSON && old.Innermost().Type != description.Object:
		return description.ToJSON, true
	case old.Type == description.JSON && (a.Type == description.String || fromText[a.Type] != ""):
		return description.FromJSON, true
	case a.Type == description.String && fromText[old.Type] != "":
		return description.ToString, true
	case old.Type == description.String && fromText[a.Type] != "":
		return fromText[a.Type], true
	}
	return "", false
}
