package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// This file makes writes that could undo one another wait for their turn.

// turn is an operation's claim on a URL.
type turn struct {
	location string
	// whole keeps out every other write at the location or below it, and alone those that are alone at it too.
	whole, alone bool
}

func (a turn) conflictsWith(b turn) bool {
	covers := func(outer, inner turn) bool {
		return outer.whole && strings.HasPrefix(inner.location+"/", outer.location+"/")
	}
	return covers(a, b) || covers(b, a) || a.alone && b.alone && a.location == b.location
}

// turns has the claims of the operations that are running.
type turns struct {
	mu     sync.Mutex
	active map[chan struct{}]turn
}

func (t *turns) take(ctx context.Context, wanted turn) (release func(), err error) {
	own := make(chan struct{})
	for {
		blocker := t.tryTake(own, wanted)
		if blocker == nil {
			return func() {
				t.mu.Lock()
				defer t.mu.Unlock()
				delete(t.active, own)
				close(own)
			}, nil
		}
		select {
		case <-blocker:
		case <-ctx.Done():
			return nil, fmt.Errorf("waiting for other writes to end: %w", ctx.Err())
		}
	}
}

func (t *turns) during(ctx context.Context, wanted turn, do func() error) error {
	release, err := t.take(ctx, wanted)
	if err != nil {
		return err
	}
	defer release()
	return do()
}

// tryTake gives the channel that is closed when the claim in the way ends, or nil.
func (t *turns) tryTake(own chan struct{}, wanted turn) chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	for ended, other := range t.active {
		if wanted.conflictsWith(other) {
			return ended
		}
	}
	if t.active == nil {
		t.active = map[chan struct{}]turn{}
	}
	t.active[own] = wanted
	return nil
}

// writesWhole reports an update that sends back all that it has read, or an array that is written so.
func (t *ResourceType) writesWhole() bool {
	return t.writesArray() || !t.picks() && slices.ContainsFunc(callsOf(t.Decl.Update), func(operation *decl.Operation) bool {
		return t.styleOf(operation) == decl.FullUpdate && isDrafted(operation)
	})
}

func (t *ResourceType) writesArray() bool {
	return slices.ContainsFunc(t.writes(), func(operation *decl.Operation) bool { return operation.Match != nil })
}

func (t *ResourceType) writes() []*decl.Operation {
	return slices.Concat(callsOf(t.Decl.Create), callsOf(t.Decl.Update), callsOf(t.Decl.Delete))
}

// sharesArray reports an array that is written whole, or the parent that it is read from.
func (t *ResourceType) sharesArray() bool {
	return slices.ContainsFunc(t.Provider.pickersOf(t.Decl.Read), func(other *ResourceType) bool { return other.writesArray() || t.writesWhole() })
}

// takeTurn waits until the object may be written. whole says that the write may repeat a read of it. The turn also holds
// the object's name, or else its address: two creates must not both find it free, nor an adoption overlap a destroy.
func (o *Instance) takeTurn(ctx context.Context, values tree.Value, whole, byName bool) (release func(), err error) {
	var releases []func()
	release = func() {
		for _, done := range slices.Backward(releases) {
			done()
		}
	}
	wanted := o.turnsFor(values, whole, byName)
	for _, next := range wanted {
		done, err := o.Session.turns.take(ctx, next)
		if err != nil {
			release()
			return nil, err
		}
		releases = append(releases, done)
	}
	if o.Decl.Read != nil && o.sharesArray() { // each alias of the provider is a process of its own
		done, err := lockAcrossProcesses(ctx, o.Session.api.Location(o.request(o.Decl.Read, values)))
		if err != nil {
			release()
			return nil, err
		}
		releases = append(releases, done)
	}
	o.collection = o.siblingsOf(values)
	o.collection.begin()
	releases = append(releases, o.collection.end)
	return release, nil
}

// turnsFor lists the turns in the one order in which all operations take them. Those that are no URLs start with a word.
func (o *Instance) turnsFor(values tree.Value, whole, byName bool) (wanted []turn) {
	if o.Decl.SerializeAll {
		wanted = append(wanted, turn{location: "all " + o.Decl.Name, alone: true})
	} else if len(o.Decl.Serialize) > 0 {
		key := "values "
		for _, path := range o.Decl.Serialize {
			key += strconv.Quote(values.At(path).Text)
		}
		wanted = append(wanted, turn{location: key, alone: true})
	}
	if byName {
		wanted = append(wanted, turn{location: "name " + o.nameKey(values), alone: true})
	} else if o.Addressed(values) {
		wanted = append(wanted, turn{location: "address " + o.address(values), alone: true})
	}
	if o.Decl.Read != nil {
		// Many APIs rewrite the parent's whole array for each element.
		wanted = append(wanted, turn{o.Session.api.Location(o.request(o.Decl.Read, values)), o.writesArray() || whole && o.writesWhole(), o.picks()})
	}
	return wanted
}
