package lifecycle

import (
	"context"

	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// sharedList is a list from which the refreshes of many objects are served.
type sharedList struct {
	turn  chan struct{}
	index rest.Index
	// next reads more of the list. It is nil at the end.
	next func(context.Context) (items []any, more bool)
	// isNeeded says that an object has no read of its own, so that the list costs nothing more.
	isNeeded bool
	// pages, found and missed count the calls of next, and the objects that the list has and has not served.
	pages, found, missed int
}

// isWorthAPage has no word of how many objects are still to come, so it spends what the list has saved, and a little on trust.
// One or two objects cost no page. However they lie in the list, n of them cost at most n + n/10 + 10 requests.
func (l *sharedList) isWorthAPage() bool {
	return l.isNeeded || l.pages < l.found+l.missed/10+min(2*(l.missed-1), 10)
}

func (l *sharedList) matching(ctx context.Context, values tree.Value) []any {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return nil
	}
	for l.index.Matching(values) == nil && l.next != nil && l.isWorthAPage() && ctx.Err() == nil {
		items, more := l.next(ctx)
		l.index.Add(items)
		if l.pages++; !more {
			l.next = nil
		}
	}
	items := l.index.Matching(values)
	if items == nil {
		l.missed++
	} else {
		l.found++
	}
	return items
}

// fromSharedList is nil unless a refresh finds the object in a list that its siblings are read from too.
func (o *Instance) fromSharedList(ctx context.Context, values tree.Value) any {
	if !o.refreshing || !o.Decl.RefreshFromList && !o.picks() {
		return nil
	}
	r := o.request(o.Decl.Read, values)
	if o.Decl.RefreshFromList {
		var err error
		if r, err = o.listRequest(values, nil); err != nil {
			return nil
		}
	}
	key := o.Decl.Name + " " + r.Key()
	list, exists := o.Session.lists.Load(key)
	if !exists {
		list, _ = o.Session.lists.LoadOrStore(key, o.newSharedList(r))
	}
	object, _ := o.elementOf(r.Operation, values, list.(*sharedList).matching(ctx, values)) // the read that follows reports what is wrong
	return object
}

func (o *Instance) newSharedList(r *rest.Request) *sharedList {
	s := o.Session
	l := &sharedList{turn: make(chan struct{}, 1), index: rest.Index{Operation: r.Operation, Root: o.Root}, isNeeded: o.picks()}
	if !l.isNeeded {
		l.next = s.api.Pages(*r)
		return l
	}
	// An array is read whole, since two elements may match, and once for all the types that are picked from it.
	l.next = func(ctx context.Context) ([]any, bool) {
		items, _ := s.fetches.share(ctx, r.Key(), func() ([]any, error) {
			items, _, err := s.api.List(ctx, *r)
			return items, err // an object that a part of the list has is there
		})
		if ctx.Err() != nil {
			return nil, true
		}
		return items, false
	}
	return l
}
