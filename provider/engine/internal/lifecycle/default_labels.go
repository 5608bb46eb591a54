package lifecycle

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file merges the provider's default labels under each object's own. Terraform holds an argument to its configuration,
// so it sees the own ones there and all under NAME_all. The rest of the engine sees only the argument, with all of them.

// defaulted is an argument that has default members: a map of strings, or a list or a set of strings or of pairs.
type defaulted struct {
	*tree.Node
	// own and all are attribute paths.
	own, all string
}

func (t *ResourceType) addAllLabels(parent *tree.Node, at tree.Place) {
	for _, n := range parent.Children {
		t.addAllLabels(n, at.Child(n.Name))
		if n.Fallback != "" && n.Elem != nil {
			l := defaulted{n, string(at.Child(n.Name)), n.Name + "_all"}
			t.labels = append(t.labels, l)
			element := &decl.Attribute{Type: n.Elem.Type, Attributes: compileEach(n.Elem.Children, func(child *tree.Node) decl.Attribute { return decl.Attribute{Name: child.Name} })}
			t.Root.Children = append(t.Root.Children, tree.LocalNode(decl.Attribute{Name: l.all, Type: n.Type, Element: element, Sensitive: n.Secret,
				Description: "The object's " + tree.Code(l.own) + " together with the provider's " + tree.Code(n.Fallback) + "."}))
		}
	}
}

func (o *Instance) defaultsOf(l defaulted) tree.Value {
	if o.Session == nil {
		return tree.Unknown
	}
	given := o.Session.config.At(l.Fallback)
	if l.Elem.IsScalar() || !given.Known() {
		return given
	}
	pairs, name := tree.ObjectOf(nil), cmp.Or(l.Elem.Child("key"), l.Elem.Child("name")).Name
	for _, key := range slices.Sorted(maps.Keys(given.Fields)) {
		if !given.Fields[key].Null() {
			pairs.Items = append(pairs.Items, tree.ObjectOf(map[string]tree.Value{name: tree.ScalarOf(key), "value": given.Fields[key]}))
		}
	}
	return pairs
}

// WithDefaultLabels completes a configuration.
func (o *Instance) WithDefaultLabels(config tree.Value) tree.Value {
	for _, l := range o.labels {
		defaults, own := o.defaultsOf(l), config.At(l.own)
		switch {
		case config.Null() || own.Unknown() || tree.IsZero(l.Node, defaults):
		case defaults.Unknown() || l.Type != decl.Map && (own.HasUnknown() || defaults.HasUnknown()):
			config = config.With(l.own, tree.Unknown)
		default:
			isOwn := keysOf(own)
			added := without(defaults, func(key string, member tree.Value) bool { return member.Null() || isOwn[key] })
			maps.Copy(added.Fields, own.Fields)
			added.Items = slices.Concat(own.Items, added.Items)
			config = config.With(l.own, added)
		}
	}
	return config
}

// Joined takes a state or a plan as Terraform has it. Split then tells the labels apart as that did.
func (o *Instance) Joined(shown tree.Value) tree.Value {
	o.shown = shown
	for _, l := range o.labels {
		if all := shown.Fields[l.all]; !all.Null() {
			shown = shown.With(l.own, all).With(l.all, tree.Value{})
		}
	}
	return shown
}

// Split is the reverse of Joined. After an import, what equals a default is taken for one.
func (o *Instance) Split(v tree.Value) tree.Value {
	for _, l := range o.labels {
		all, wasOwn, wereAll := v.At(l.own), o.shown.At(l.own), o.shown.Fields[l.all]
		defaults, inAll, inOwn := membersOf(o.defaultsOf(l)), keysOf(wereAll), keysOf(wasOwn)
		own := without(all, func(key string, member tree.Value) bool {
			if wasOwn.Null() && wereAll.Null() {
				usual, isDefault := defaults[key]
				return isDefault && usual.Text+usual.Fields["value"].Text == member.Text+member.Fields["value"].Text
			}
			return inAll[key] && !inOwn[key]
		})
		switch {
		case wereAll.Unknown() && all.Unknown() && wasOwn.Known():
			own = wasOwn
		case !all.Known():
			own = all
		case wasOwn.Null() && tree.IsZero(l.Node, own) && !tree.IsZero(l.Node, all):
			own = tree.Value{}
		}
		if !all.Null() {
			v = v.With(l.own, own)
		}
		if v.Known() {
			v = v.With(l.all, all)
		}
	}
	return v
}

// splitPlan tells the labels apart as a configuration does, before and after its defaults.
func (o *Instance) splitPlan(planned, config, completed tree.Value) tree.Value {
	o.shown = config
	for _, l := range o.labels {
		all := completed.At(l.own)
		if all.Null() {
			all = tree.ObjectOf(nil)
		}
		o.shown = o.shown.With(l.all, all)
	}
	return o.Split(planned)
}

// keyOf takes the text of a plain element for its key.
func keyOf(element tree.Value) string {
	return cmp.Or(element.Fields["key"].Text, element.Fields["name"].Text, element.Text)
}

// membersOf has the first member with each key.
func membersOf(collection tree.Value) map[string]tree.Value {
	members := map[string]tree.Value{}
	maps.Copy(members, collection.Fields)
	for _, item := range slices.Backward(collection.Items) {
		members[keyOf(item)] = item
	}
	return members
}

func keysOf(collection tree.Value) map[string]bool {
	keys := map[string]bool{}
	for key := range membersOf(collection) {
		keys[key] = true
	}
	return keys
}

func without(collection tree.Value, unwanted func(key string, member tree.Value) bool) tree.Value {
	rest := tree.ObjectOf(map[string]tree.Value{})
	maps.Copy(rest.Fields, collection.Fields)
	maps.DeleteFunc(rest.Fields, unwanted)
	rest.Items = slices.DeleteFunc(slices.Clone(collection.Items), func(item tree.Value) bool { return unwanted(keyOf(item), item) })
	return rest
}
