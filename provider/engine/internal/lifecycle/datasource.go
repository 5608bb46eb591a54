package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// DataSourceType is read and searched as a resource is.
type DataSourceType struct {
	*ResourceType
	// filter is nil unless it reads a list.
	filter *itemFilter
}

func (c *Provider) compileDataSource(d *overlay.DataSource) *DataSourceType {
	root := tree.NewRoot(d.Attributes, true)
	root.Each(func(n *tree.Node) { n.Computed = n.Computed || n.DefaultValue.Known() })
	reading := &overlay.Resource{Name: d.Name, Read: d.Read, List: d.List, Lookup: d.Lookup, Steps: d.Steps}
	read := cmp.Or(d.Read, &decl.Operation{})
	for _, param := range read.Params {
		if param.In == decl.InPath && param.Attribute != "" {
			reading.Identity = append(reading.Identity, param.Attribute)
		}
	}
	b := c.newBlock(description.DataSourceKind, BlockHeader{d.Name, d.Description, d.Deprecated, d.Rules}, root, overlay.HooksOf(d))
	root.Children = append(root.Children, c.timeoutsNode(decl.Timeouts{}, "read"))
	filter := addFilter(root, read.Listing)
	b.check(d.Read, d.List)
	switch answersWithArray := read.Listing != nil && len(read.Listing.Items) == 0; {
	case d.Read == nil && d.Steps.Read == nil:
		b.fail("nothing reads it; give it Read or Steps.Read in the overlay")
	case answersWithArray && d.Steps.Read != nil:
		b.fail("Steps.Read returns an object, and the answer is an array; use OnResponse, which gets each item")
	case read.Listing == nil && b.hooks.Filters != nil:
		b.fail("it reads no list, so it has nothing to filter; remove Filter from the overlay")
	}
	return &DataSourceType{&ResourceType{Block: b, Decl: reading, steps: stepsOf(reading)}, filter}
}

// ReadData gives the state for a configuration.
func (t *DataSourceType) ReadData(ctx context.Context, s *Session, config tree.Value) (state tree.Value, warnings []Warning, err error) {
	o := &Instance{ResourceType: t.ResourceType, Session: s}
	err = s.Run(ctx, "read", decl.Timeouts{}, config, func(ctx context.Context) error {
		s.Conceal(t.Root, config)
		config, err := s.withFallbacks(t.Root, config)
		if err == nil && t.filter != nil {
			err = t.filter.check(config)
		}
		if err != nil {
			return err
		}
		planned := tree.Planner{}.Plan(t.Root, config, tree.Value{}).Planned
		actual, err := o.findOrFetch(ctx, planned)
		if err != nil {
			return err
		}
		state = t.withDerived(tree.WithoutUnknowns(t.Root, tree.Filled(t.Root, planned, actual, tree.Value{})), false)
		if t.filter == nil || !state.At(t.filter.items).Known() {
			return nil
		}
		items := t.filter.apply(state, actual)
		state = state.With(t.filter.items, tree.StreamOf(items))
		return t.concealItems(s, items)
	})
	return state, o.Warnings, err
}

// mostSensitive limits the sensitive values in a list. Terraform searches the whole list for each, so twice as many take four times as long.
const mostSensitive = 5000

// concealItems also refuses a list that would keep the CLI busy for minutes.
func (t *DataSourceType) concealItems(s *Session, items iter.Seq[tree.Value]) error {
	if !t.filter.item.Has(func(n *tree.Node) bool { return n.Secret }) {
		return nil
	}
	count := 0
	for item := range items {
		s.Conceal(t.filter.item, item)
		if count += tree.CountSensitive(t.filter.list, item); count > mostSensitive {
			return fmt.Errorf("its %s have more than %d sensitive values, which Terraform would take minutes to mark. Narrow the list, with %s or another argument. "+
				"The provider's mapping can also leave those values out with `ignores`, or make the list `sensitive` as a whole", t.filter.items, mostSensitive, t.filter.argument)
		}
	}
	return nil
}

func (o *Instance) findOrFetch(ctx context.Context, values tree.Value) (tree.Value, error) {
	if lookup := o.Decl.Lookup; lookup != nil && values.At(lookup.Attribute).Known() {
		found, err := o.findOne(ctx, values)
		if err != nil || lookup.Read != nil {
			return found, err
		}
		values = o.withIdentityOf(values, found) // a list may give less than a read does
	}
	body := tree.Encode(o.Root, values, decl.OnCreate)
	if err := o.applyRequestHooks(decl.OnCreate, body, values, tree.Value{}); err != nil {
		return tree.Value{}, err
	}
	return o.fetchWith(ctx, values, body)
}

func (o *Instance) findOne(ctx context.Context, values tree.Value) (tree.Value, error) {
	attribute := o.Decl.Lookup.Attribute
	name := values.At(attribute).Text
	found, err := o.lookUp(ctx, values, name)
	switch {
	case errors.Is(err, errCannotList):
		return tree.Value{}, fmt.Errorf("to look an object up by %s, also set what the list needs: %w", attribute, err)
	case err != nil:
		return tree.Value{}, err
	case len(found) == 0:
		return tree.Value{}, fmt.Errorf("no object has the %s %q", attribute, name)
	case len(found) > 1:
		return tree.Value{}, fmt.Errorf("%d objects have the %s %q; choose one by its id: %s", len(found), attribute, name, o.listIDs(found))
	}
	return found[0], nil
}

// filtered takes the items that the overlay's filters refuse out of a list's answer.
func (t *ResourceType) filtered(answer any, config tree.Value) any {
	for _, keep := range t.hooks.Filters {
		at := t.Decl.Read.Listing.Items
		items, _ := jsonv.Find(answer, at).([]any)
		answer = jsonv.Put(answer, at, slices.DeleteFunc(append([]any{}, items...), func(item any) bool {
			object, _ := item.(jsonv.Document)
			return !keep(overlay.ValuesOf(config), object)
		}))
	}
	return answer
}
