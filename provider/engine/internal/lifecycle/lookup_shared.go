package lifecycle

import (
	"context"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// shortestShared is the length from which reading a list again costs more than reading one of its objects.
const shortestShared = 100

// lookUp is named for data sources, imports and references, of which a run may have as many as the list has objects. A long
// list that another has just read is only a hint: a read of the object has to confirm it, and anything else is looked up afresh.
func (o *Instance) lookUp(ctx context.Context, values tree.Value, name string) ([]tree.Value, error) {
	if !o.sharesLook() || o.picks() {
		return o.named(ctx, values, name)
	}
	r, err := o.listRequest(values, nameQuery(o.Decl.Lookup, name))
	if err != nil {
		return nil, err
	}
	hints, _ := o.Session.hints.LoadOrStore(o.Decl.List.Path, &sharedFetches[tree.Value]{life: transport.Pace.LookLife})
	isFresh := false
	listed, err := hints.(*sharedFetches[tree.Value]).share(ctx, string(o.Kind)+o.Decl.Name+r.Key()+r.Query.Encode(), func() ([]tree.Value, error) {
		isFresh = true
		return o.search(ctx, values, name)
	})
	found := o.withName(listed, values, name)
	if isFresh || err == nil && len(listed) >= shortestShared && len(found) == 1 && o.stillHasName(ctx, o.withIdentityOf(found[0], values), name) {
		return found, err
	}
	return o.named(ctx, values, name)
}

func (o *Instance) stillHasName(ctx context.Context, listed tree.Value, name string) bool {
	actual, err := o.sibling(o.ResourceType).fetch(ctx, listed)
	return err == nil && hasName(o.Decl.Lookup, actual, name) && !o.isDeleted(actual)
}

// forgetHints follows a write, which may have made a namesake.
func (o *Instance) forgetHints() {
	for _, collection := range []*decl.Operation{o.Decl.List, o.Decl.Create} {
		if collection != nil {
			o.Session.hints.Delete(collection.Path)
		}
	}
}
