package tree

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Proposal is the plan for one object.
type Proposal struct {
	Planned Value
	// Writes says whether the API has to be called.
	Writes bool
	// Replace lists the root attributes that force replacement.
	Replace []string
	// Stuck lists create-only values that the configuration no longer asks for.
	Stuck []Place
	// Trusted lists create-only values that an import could not read, and that are taken to be as configured.
	Trusted []Place
	// Surplus lists create-only values in which the object has more than is configured.
	Surplus []Place
	// Unsent lists write-only values that the API has never been sent.
	Unsent []Place
	Note   PlanNote
}

// Planner works out a plan from the configuration and the prior state alone.
type Planner struct {
	Proposal
	// Rules are those of the resource.
	Rules []decl.Rule
	// Imported lets values that the import could not read be adopted.
	Imported bool
	// Unfinished says that an earlier apply left calls to make.
	Unfinished bool
	// Unsettled has the paths of what those calls may change. Where that is not configured, the plan leaves it open, and so is not empty.
	Unsettled []string
	// SameReferent reports whether two references name one object.
	SameReferent func(n *Node, config, prior Value, at Place) (id string, same bool)
	// KeptSurplus is the note's, at apply: there the planned value is the prior one, and stands for no configuration.
	KeptSurplus []Place
	// attribute is the root attribute being planned.
	attribute string
}

// position is what planning a value needs to know about its surroundings.
type position struct {
	at Place
	// fresh is set inside an object that is new, so that nothing of it is known yet.
	fresh bool
	// inCollection is set where Terraform would not take our prior value in place of the configured one.
	inCollection bool
}

func (p Planner) Plan(root *Node, config, prior Value) Proposal {
	config = withoutComputed(root, WithoutZeros(root, config))
	prior = withRuledOutConfigured(root, p.Rules, config, prior)
	fields := make(map[string]Value, len(root.Children))
	for _, child := range root.Children {
		p.attribute = child.Name
		fields[child.Name] = p.value(child, config.Fields[child.Name], prior.Fields[child.Name], position{at: Place(child.Name), fresh: prior.Null()})
	}
	p.Planned = ObjectOf(fields)
	if prior.Null() {
		p.Replace = nil
		return p.Proposal
	}
	p.Unsent = unsentSecrets(root, config, prior, "")
	p.Writes = p.Writes || p.Unsent != nil || p.Unfinished
	if p.Writes {
		p.Planned = withVolatileUnknown(root, p.Planned, p.Unsettled)
	}
	return p.Proposal
}

// withoutComputed undoes what ignore_changes copies into a configuration beside the inputs.
func withoutComputed(root *Node, config Value) Value {
	return Rewrite(root, config, "", func(n *Node, v Value, _ Place) Value {
		if n.Mode == decl.Computed {
			return Value{}
		}
		return v
	})
}

// withVolatileUnknown forgets the computed values that a write may change.
func withVolatileUnknown(root *Node, planned Value, unsettled []string) Value {
	return Rewrite(root, planned, "", func(n *Node, v Value, at Place) Value {
		isOpen := slices.Contains(unsettled, string(at)) && !v.Configured && !v.cleared
		if (isOpen || isVolatile(n, v, planned)) && !v.Unknown() {
			return Value{kind: unknownKind, Marks: Marks{Varies: v.Varies}, was: &v}
		}
		return v
	})
}

func isVolatile(n *Node, v, planned Value) bool {
	switch {
	case n.Mode != decl.Computed && !v.Varies, n.Loose, n.Has(func(c *Node) bool { return c.InIdentity }):
		return false
	case v.Varies:
		return !v.Configured && !v.cleared
	case n.ChangesWith != nil:
		return slices.ContainsFunc(n.ChangesWith, func(path string) bool {
			return planned.At(path).Unknown() || planned.At(path).HasChange() || planned.At(path+writeOnlySuffix+versionSuffix).Changed
		})
	case n.Stable, v.Known() && slices.ContainsFunc(n.Children, holdsLasting):
		return false
	case n.Unread:
		return n.Reissued
	}
	shownOnce := n.Secret && n.Derive == nil && v.ReadBack != readPresent
	return !shownOnce
}

// holdsLasting reports a part of a computed object that plans keep known, so that the others are left open one by one.
func holdsLasting(n *Node) bool {
	return n.Stable || n.ChangesWith != nil || slices.ContainsFunc(n.Children, holdsLasting)
}

func (p *Planner) value(n *Node, config, prior Value, where position) Value {
	if n.IsBlock && config.Null() && !prior.Configured {
		prior = asConfigured(n, prior)
	}
	switch {
	case n.WriteOnlyTwin:
		return Value{}
	case slices.Contains(p.KeptSurplus, where.at):
		return asImported(n, prior)
	case n.Loose && config.Null():
		return p.loose(n, prior, where)
	case n.Mode == decl.Computed && where.fresh:
		return Unknown
	case n.Mode == decl.Computed:
		return prior
	case config.Null():
		return p.unset(n, prior, where)
	case config.Unknown():
		p.noteUnknown(n, prior)
		return Value{kind: unknownKind, Changed: true}
	case n.IsScalar():
		return p.scalar(n, config, prior, where)
	}
	return p.container(n, config, prior, where)
}

func (p *Planner) container(n *Node, config, prior Value, where position) Value {
	inner := where
	inner.fresh = where.fresh || prior.Null()
	var planned Value
	var members memberChanges
	switch n.Type {
	case decl.Object:
		planned = p.object(n, config, prior, inner)
	case decl.Map:
		planned, members = p.entries(n, config, prior, inner)
	default:
		planned, members = p.items(n, config, prior, inner)
	}
	planned.Marks = prior.Marks
	planned.Configured = true
	if members.onlyRemoved() && n.Replaces && !prior.Configured {
		return p.withSurplus(n, planned, prior, where)
	}
	if members.differ() || prior.Null() {
		planned.Changed = true
		p.noteChange(n, n.Replaces && !p.adopts(prior) && (members.differ() || n.Variant != nil))
	}
	return planned
}

// withSurplus takes the members that the object had before any were configured for the API's own.
func (p *Planner) withSurplus(n *Node, planned, prior Value, where position) Value {
	p.Surplus = append(p.Surplus, where.at)
	if !planned.HasChange() {
		p.Note.Surplus = append(p.Note.Surplus, where.at)
		return prior
	}
	for _, key := range prior.sortedKeys() {
		if _, ours := planned.Fields[key]; !ours {
			planned.Added = append(planned.Added, fingerprint(n.Elem, key))
		}
	}
	for _, j := range pairEdited(n, planned.Items, prior.Items).unpaired(len(prior.Items)) {
		planned.Added = append(planned.Added, fingerprint(n.Elem, "", prior.Items[j]))
	}
	return planned
}

// asImported keeps a value from passing for configured once the import's first update is over.
func asImported(n *Node, prior Value) Value {
	if n.Type == decl.JSON {
		prior.ReadBack = readAssumed
	}
	return prior
}

// adopts reports whether the prior value is only missing because of an import.
func (p *Planner) adopts(prior Value) bool {
	return p.Imported && (prior.Null() && !prior.Configured && prior.ReadBack != readPresent || prior.ReadBack == readAssumed)
}

// noteChange records that the value of n changes.
func (p *Planner) noteChange(n *Node, replaces bool) {
	if replaces && !slices.Contains(p.Replace, p.attribute) {
		p.Replace = append(p.Replace, p.attribute)
	}
	p.Writes = p.Writes || replaces || n.Updatable() || n.Trigger
}

// noteUnknown plans for the worst: the plan at apply may do less, but never more.
func (p *Planner) noteUnknown(n *Node, prior Value) {
	n.Each(func(below *Node) {
		if below.Mode != decl.Computed {
			p.noteChange(below, below.Replaces && !p.adopts(prior))
		}
	})
}

func (p *Planner) unset(n *Node, prior Value, where position) Value {
	if n.keepsZero(prior) {
		p.Note.Unset = append(p.Note.Unset, where.at)
		return withoutConfigured(n, prior)
	}
	planned := p.withoutArgument(n, prior, where)
	if n.Computed && planned.Known() {
		p.Note.Unset = append(p.Note.Unset, where.at)
	}
	return planned
}

func (p *Planner) withoutArgument(n *Node, prior Value, where position) Value {
	switch {
	case n.DefaultValue.Known():
		return p.byDefault(n, prior, where)
	case n.Computed && where.fresh:
		return Unknown
	case n.Computed && (!n.isToBeRemoved(prior) || prior.Null() || n.inert()):
		return withoutConfigured(n, prior)
	case prior.Null() || n.inert() || n.Trigger:
		return Value{}
	case n.Updatable():
		return p.cleared(n, prior)
	}
	return p.leftAsCreated(n, prior, where)
}

func (p *Planner) leftAsCreated(n *Node, prior Value, where position) Value {
	if n.Computed || n.Variant == nil && prior.Configured && !n.Local {
		p.Stuck = append(p.Stuck, where.at)
	}
	if n.Computed {
		return prior
	}
	return Value{}
}

// byDefault never replaces: the default may be newer than the object.
func (p *Planner) byDefault(n *Node, prior Value, where position) Value {
	if !n.Replaces || where.fresh {
		return p.value(n, n.DefaultValue, prior, where)
	}
	if prior.Known() && !sameValue(n, prior, n.DefaultValue) {
		p.Stuck = append(p.Stuck, where.at)
	}
	return prior
}

func (p *Planner) cleared(n *Node, prior Value) Value {
	planned := n.clearedTo()
	switch {
	case !n.Computed:
		planned = Value{}
	case !planned.Known() || !n.innermost().IsScalar():
		planned = Unknown
	case sameValue(n, planned, prior):
		return withoutConfigured(n, prior)
	}
	p.Writes = true
	planned.Changed, planned.cleared = true, n.Variant == nil
	return planned
}

func withoutConfigured(n *Node, v Value) Value {
	return Rewrite(n, v, "", func(_ *Node, v Value, _ Place) Value {
		v.Configured = false
		return v
	})
}

func (p *Planner) scalar(n *Node, config, prior Value, where position) Value {
	if planned, same := p.respelledScalar(n, config, prior, where); same {
		return planned
	}
	planned := ScalarOf(config.Text).WithMarks(Marks{Configured: true})
	planned.Changed, planned.ReadBack = true, readBacks[prior.ReadBack].afterEdit
	if p.isSurplusJSON(n, config, prior) {
		p.Surplus, p.Note.Surplus = append(p.Surplus, where.at), append(p.Note.Surplus, where.at)
		return prior
	}
	adopted := p.adopts(prior)
	if adopted && n.Trigger && n.Send == 0 && !n.sendsSecret {
		planned.Changed = false
		return planned
	}
	if adopted && n.Replaces && !IsZero(n, config) {
		p.Trusted = append(p.Trusted, where.at)
	}
	p.noteChange(n, n.Replaces && !adopted && !p.isThereAlready(n, config, prior))
	return planned
}

// isSurplusJSON reports a create-only JSON value that has all that is newly configured, and more.
func (p *Planner) isSurplusJSON(n *Node, config, prior Value) bool {
	neverConfigured := !prior.Configured && (p.Imported || n.Mode == decl.Optional || prior.ReadBack == readAssumed)
	return n.Type == decl.JSON && n.Replaces && neverConfigured && prior.Known() && holdsJSON(n, prior, config)
}

// isThereAlready reports a create-only value that the object has, though state shows it in another way.
func (p *Planner) isThereAlready(n *Node, config, prior Value) bool {
	omittedZero := prior.Null() && IsZero(n, config) && n.Returned() && n.Variant == nil && n.Name != ""
	return omittedZero || p.Imported && !prior.Configured && respelled(n, config, prior)
}

// respelledScalar plans a value that means what the prior one does.
func (p *Planner) respelledScalar(n *Node, config, prior Value, where position) (planned Value, same bool) {
	planned = ScalarOf(config.Text).WithMarks(prior.Marks)
	planned.Configured = true
	switch {
	case !prior.Known() || prior.ReadBack == readRemoving:
		return planned, false
	case config.Text == prior.Text:
		return planned, true
	case sameScalar(n, config, prior) && n.Type == decl.JSON && !where.inCollection:
		planned.Text = prior.Text
		return planned, true
	case sameScalar(n, config, prior):
		return planned, true
	}
	planned.Marks = Marks{Configured: true}
	if n.InIdentity && prior.Referent == config.Text {
		return planned, true
	}
	if n.Reference == nil || p.SameReferent == nil {
		return planned, false
	}
	planned.Referent, same = p.SameReferent(n, config, prior, where.at)
	if same {
		if p.Note.Referents == nil {
			p.Note.Referents = map[Place]string{}
		}
		p.Note.Referents[where.at] = planned.Referent
	}
	return planned, same
}

func (p *Planner) object(n *Node, config, prior Value, where position) Value {
	fields := make(map[string]Value, len(n.Children))
	for _, child := range n.Children {
		inner := where
		inner.at = where.at.Child(child.Name)
		fields[child.Name] = p.value(child, config.Fields[child.Name], prior.Fields[child.Name], inner)
	}
	return ObjectOf(fields)
}
