package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file is about objects whose writes shift one another. Terraform writes them in any order, so whichever write
// ends last puts those of this apply where they belong. The others fill the gaps, in the order that they had.

// order is what this apply has written in one list.
type order struct {
	// busy counts the operations that write or wait to, and begun all so far.
	busy, begun atomic.Int64
	// The list's turn guards placed, which goes by id, and took, which is how long the latest arranging did.
	placed map[string]placed
	took   time.Duration
}

type placed struct {
	state, typed tree.Value
	private      PrivateState
	target       int64
}

func (t *ResourceType) positionPath() string {
	if i := slices.IndexFunc(t.Root.Children, func(n *tree.Node) bool { return n.Position }); i >= 0 {
		return t.Root.Children[i].Name
	}
	return ""
}

func (t *ResourceType) positionOf(v tree.Value) (position int64, known bool) {
	position, err := strconv.ParseInt(v.At(t.positionPath()).Text, 10, 64)
	return position, err == nil
}

func (t *ResourceType) atPosition(v tree.Value, position int64) tree.Value {
	return v.With(t.positionPath(), tree.ScalarOf(strconv.FormatInt(position, 10)).WithMarks(tree.Marks{Configured: true}))
}

// orderKey is the same for the objects of one list: those with the same parents, which queue on the same values.
func (t *ResourceType) orderKey(values tree.Value) string {
	paths := slices.Concat(t.Decl.Identity[:max(len(t.Decl.Identity)-1, 0)], t.Decl.Serialize, cmp.Or(t.Decl.Parent, &decl.Parent{}).Attributes)
	for _, param := range cmp.Or(t.Decl.List, &decl.Operation{}).Params {
		if t.needsToList(param) {
			paths = append(paths, param.Attribute)
		}
	}
	return fmt.Sprintf("order %s %q", t.Decl.Name, compileEach(paths, func(path string) string { return values.At(path).Text }))
}

// inOrder makes one write of an object. typed is its configuration, which a destroy lacks.
func (o *Instance) inOrder(ctx context.Context, values, typed tree.Value, write func(values tree.Value) error) error {
	defer o.forgetHints()
	if o.positionPath() == "" {
		return write(values)
	}
	found, _ := o.Session.orders.LoadOrStore(o.orderKey(values), &order{placed: map[string]placed{}})
	list := found.(*order)
	list.busy.Add(1)
	list.begun.Add(1)
	own, pause := turn{location: o.orderKey(values), alone: true}, time.Duration(0)
	err := o.Session.turns.during(ctx, own, func() error {
		delete(list.placed, o.State.At(o.idPath()).Sent())
		err := o.writeWithinList(ctx, values, typed, write)
		if pause = list.took; err == nil {
			o.noteTarget(list, typed)
		}
		return err
	})
	if list.busy.Add(-1) > 0 {
		return err
	}
	// Arranging reads the whole list, so it waits as long as that takes for another write, which would then do it.
	begun := list.begun.Load()
	_ = transport.Sleep(ctx, pause) // the arranging reports the end of the context
	unarranged := o.Session.turns.during(ctx, own, func() error {
		if list.begun.Load() != begun {
			return nil
		}
		defer func(started time.Time) { list.took = time.Since(started) }(time.Now())
		return o.arrange(ctx, list, values)
	})
	if unarranged != nil && o.creates { // an error would taint an object that is sound
		o.warnOfFailedWrite("Some objects are not at their positions", unarranged.Error())
		return err
	}
	return errors.Join(err, unarranged)
}

// noteTarget leaves out a position that is only in the plan because of ignore_changes.
func (o *Instance) noteTarget(list *order, typed tree.Value) {
	target, isSet := o.positionOf(typed)
	if stored, _ := o.positionOf(o.State); isSet && stored == target {
		list.placed[o.State.At(o.idPath()).Sent()] = placed{o.State, typed, o.Private, target}
	}
}

// writeWithinList puts the object last for now, if the API refuses a position that the list does not reach yet.
func (o *Instance) writeWithinList(ctx context.Context, values, typed tree.Value, write func(values tree.Value) error) error {
	prior := o.State
	isFinal := func(err error) bool { return !isRefusal(err) || prior.Null() && o.State.Known() }
	refusal := write(values)
	target, isSet := o.positionOf(typed)
	if !isSet || isFinal(refusal) {
		return refusal
	}
	_, last, err := o.positions(ctx, &order{}, values)
	stopgaps := []int64{last}
	if prior.Null() {
		stopgaps = []int64{last + 1, max(last+1, 1)} // an empty list starts at either
	}
	for _, position := range slices.Compact(stopgaps) {
		if err != nil || last == math.MaxInt64 || position >= target {
			break
		}
		o.State = prior
		if err := write(o.atPosition(values, position)); isFinal(err) {
			if err == nil {
				o.State = o.atPosition(o.State, target)
			}
			return err
		}
	}
	return refusal
}

// positions gives those of the placed objects by id, and the last one in the list. That is -1 if it is empty, and the greatest if no list tells.
func (o *Instance) positions(ctx context.Context, list *order, values tree.Value) (at map[string]int64, last int64, err error) {
	at, last = map[string]int64{}, -1
	var listed []tree.Value
	if o.Decl.List != nil {
		var items []any
		if items, err = o.listSiblings(ctx, values, nil); err == nil {
			listed, err = o.decodeItems(items)
		}
	}
	for _, item := range listed {
		if position, known := o.positionOf(item); known {
			at[item.At(o.idPath()).Text], last = position, max(last, position)
		}
	}
	if o.Decl.List == nil || len(at) < len(listed) {
		last = math.MaxInt64
	}
	for id, p := range list.placed {
		if _, isListed := at[id]; !isListed && err == nil {
			var actual tree.Value
			actual, err = o.sibling(o.ResourceType).fetch(ctx, p.state)
			at[id], _ = o.positionOf(actual)
		}
	}
	return at, last, err
}

// arrange moves each object at most once in each direction, and only ever to its configured position.
func (o *Instance) arrange(ctx context.Context, list *order, values tree.Value) error {
	const remedy = "The next plan shows the objects that are out of place"
	movedUp, movedDown := map[string]bool{}, map[string]bool{}
	ids := slices.SortedFunc(maps.Keys(list.placed), func(a, b string) int { return cmp.Compare(list.placed[a].target, list.placed[b].target) })
	for len(ids) > 0 {
		at, last, err := o.positions(ctx, list, values)
		if err != nil {
			return fmt.Errorf("reading the positions of the objects that this apply has written: %w\n\n%s", err, remedy)
		}
		// A move to the front disturbs no smaller position, and once none is left, one to the back disturbs no greater.
		i, moved := slices.IndexFunc(ids, func(id string) bool { return at[id] > list.placed[id].target && !movedUp[id] }), movedUp
		for j := len(ids) - 1; i < 0 && j >= 0; j-- {
			if target := list.placed[ids[j]].target; at[ids[j]] < target && target <= last && !movedDown[ids[j]] {
				i, moved = j, movedDown
			}
		}
		if i < 0 {
			break
		}
		p := list.placed[ids[i]]
		moved[ids[i]] = true
		other := &Instance{ResourceType: o.ResourceType, Session: o.Session, State: o.atPosition(p.state, at[ids[i]]), Private: p.private}
		if err := other.update(ctx, p.state, p.typed, tree.PlanNote{}); err != nil {
			return fmt.Errorf("moving %s back to its position, from which another write had shifted it: %w\n\n%s", o.ImportID(p.state), err, remedy)
		}
	}
	return nil
}
