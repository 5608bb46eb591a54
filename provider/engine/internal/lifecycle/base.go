package lifecycle

import (
	"context"
	"fmt"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file makes sure that a write which repeats a read starts from a complete and fresh one.

// lackingRequired lists the required values that a plan leaves as they are, and that a read lacks.
func (t *ResourceType) lackingRequired(planned, actual tree.Value) (names []string) {
	for _, n := range t.Root.Children {
		if v := planned.Fields[n.Name]; n.Mode == decl.Required && !n.InIdentity && !v.HasChange() && tree.IsExpected(n, v) && actual.Fields[n.Name].Absent() {
			names = append(names, n.Name)
		}
	}
	return names
}

// lackingParts lists the objects with a read of their own that state has, and of which a read has nothing at all.
func (t *ResourceType) lackingParts(prior, planned, actual tree.Value) (names []string) {
	for _, n := range t.Root.Children {
		isPart := slices.ContainsFunc(callsOf(t.Decl.Read), func(read *decl.Operation) bool { return slices.Equal(read.Part, decl.Path{n.Wire}) })
		if v := planned.Fields[n.Name]; isPart && n.Type == decl.Object && v.Known() && v.HasChange() && tree.IsExpected(n, prior.Fields[n.Name]) && jsonv.IsEmpty(actual.Fields[n.Name].Raw) {
			names = append(names, n.Name)
		}
	}
	return names
}

// readBase reads what a write is made from, again while that is incomplete or older than this run's latest write to it.
func (o *Instance) readBase(ctx context.Context, values tree.Value, read func() (incomplete string, err error)) (err error) {
	var doubt string
	transport.RepeatFor(ctx, transport.Pace.Lag, func() bool {
		if doubt, err = read(); err == nil && o.isStale(values) {
			doubt = "the API's reads do not show an earlier write of this apply yet"
		}
		return err != nil || doubt == ""
	})
	if err == nil && doubt != "" {
		return fmt.Errorf("nothing was written, because %s, and a write could undo or lose values. Plan again", doubt)
	}
	return err
}

func (o *Instance) isStale(values tree.Value) bool {
	return o.Decl.Read != nil && o.Session.ledger.get(o.readKey(values)).written.MissingFrom(o.lastRead.Body)
}

// readKey is the same for all resources that are read by one request.
func (o *Instance) readKey(values tree.Value) string {
	read := *o.Decl.Read
	read.Listing = nil
	return o.request(&read, values).Key()
}

// noteRead keeps the answer to the first call of a read. After a write, it tells later ones what that has changed.
func (o *Instance) noteRead(values tree.Value, a transport.Answer) {
	o.lastRead = a
	if o.hooks.OnResponse != nil || len(o.Decl.Read.Then) > 0 {
		o.lastRead.Body = jsonv.Copy(a.Body) // these edit the answer
	}
	if o.wroteOver != nil && !jsonv.Same(o.wroteOver, a.Body) {
		change := jsonv.Change{Before: o.wroteOver, After: o.lastRead.Body, Sent: o.sent}
		if o.positionPath() != "" {
			change.Shifting = o.Root.Find(o.positionPath()).Wire
		}
		o.Session.ledger.edit(o.readKey(values), func(r *record) { r.written = change })
	}
}

// noteWrite is called before a request that may change what the latest read has shown.
func (o *Instance) noteWrite(body any) {
	if o.picks() || o.writesWhole() {
		o.wroteOver, o.sent = o.lastRead.Body, body
	}
}
