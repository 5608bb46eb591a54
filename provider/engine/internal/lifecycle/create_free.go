package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file makes sure, before a create, that its name and its address are free.

func (c *createRun) adopting() bool {
	return c.Decl.Lifecycle.Adopt && c.planned.Fields[adoptFlag].IsTrue()
}

// guardsName reports whether a namesake stands in the way.
func (c *createRun) guardsName() bool {
	return c.adopting() || c.Decl.Lookup != nil && c.Decl.Lookup.Unique
}

// findNamesakes finds what exists already: to adopt it, to refuse, or to tell it from ours later.
func (c *createRun) findNamesakes(ctx context.Context) (err error) {
	if !c.guardsName() && c.Addressed(c.planned) {
		return nil
	}
	c.searches = &c.Session.looks
	c.earlier, c.canRecognise, err = c.namesakes(ctx, c.planned)
	c.searches = nil
	c.earlier = slices.DeleteFunc(c.earlier, c.wasDeleted)
	// The shared look may be older than a write of this apply, and only a fresh one is a reason to stop.
	if c.guardsName() && c.sharesLook() && err == nil && (len(c.earlier) > 0 || !c.hasLooked && c.Session.ledger.claimed(c.nameKey(c.planned))) {
		c.earlier, _, err = c.namesakes(ctx, c.planned)
		c.earlier = slices.DeleteFunc(c.earlier, c.wasDeleted)
	}
	c.hasLooked, c.others = true, c.listed
	c.noteName(c.planned)
	c.canRecognise = c.canRecognise && err == nil
	switch {
	case err == nil:
	case ctx.Err() != nil || transport.CannotConnect(err) || c.adopting():
		return fmt.Errorf("looking for an object of the same name: %w", err)
	case c.guardsName():
		return fmt.Errorf("looking for an object of the same name, which the create might overwrite: %w\n\nNothing was created. Try again when "+
			"that search works. %s", err, c.allowingNamesakes())
	}
	return nil
}

// refuseOtherSpelling is for a name that differs from another's only in case, which the API may ignore.
func (c *createRun) refuseOtherSpelling() error {
	if c.Decl.Lookup == nil || !c.Decl.Lookup.Unique {
		return nil
	}
	name := c.planned.At(c.Decl.Lookup.Attribute)
	for _, other := range c.others {
		if strings.EqualFold(other.At(c.Decl.Lookup.Attribute).Text, name.Text) && tree.SameScope(c.Root, c.planned, other) && !c.wasDeleted(other) {
			return c.refuseNamesake(c.withIdentityOf(c.planned, other))
		}
	}
	return nil
}

// wasDeleted reports an object that this apply has deleted, and that a list may still show.
func (c *createRun) wasDeleted(listed tree.Value) bool {
	return c.Session.ledger.get(c.address(c.withIdentityOf(listed, c.planned))).deleted
}

// noteName tells later creates of a name that their shared look may lack.
func (o *Instance) noteName(values tree.Value) {
	if o.Decl.Lookup != nil {
		o.Session.ledger.claim(o.nameKey(values))
	}
}

func (t *ResourceType) allowingNamesakes() string {
	return fmt.Sprintf("If a create of this API never overwrites a namesake, the provider's mapping can say `lookup: {attribute: %s, unique: false}`", t.Decl.Lookup.Attribute)
}

// checkAddressIsFree refuses whatever the method, since a POST may overwrite too.
func (c *createRun) checkAddressIsFree(ctx context.Context) error {
	if !c.Addressed(c.planned) || c.Decl.Singleton {
		return nil
	}
	if c.Session.ledger.claimed(c.address(c.planned)) {
		return fmt.Errorf("%s exists already, and belongs to another resource of this configuration. Give each its own %s", c.ImportID(c.planned), c.idPath())
	}
	actual, err := c.readBeforeCreate(ctx)
	c.canRecognise = errors.Is(err, transport.ErrGone)
	if c.canRecognise {
		return c.refuseLookalike()
	}
	if err != nil && !errors.Is(err, errStillListed) {
		return fmt.Errorf("nothing was created, because it may exist already, and be someone else's: %w%s", err, absenceRemedy(err))
	}
	var remedy string
	if err == nil && !c.picks() && jsonv.IsEmpty(actual.Raw) {
		remedy = "\n\nIts read is empty. If the API answers so for a missing object, the provider's mapping can say `absence: {empty: true}`"
	}
	return ofKind(description.Exists, fmt.Errorf("it exists already, and creating it could overwrite it. If this is its replacement, create_before_destroy needs "+
		"another %s. Otherwise, to manage it, import it:\n\n  %s%s", c.idPath(), c.importCommand(c.planned), remedy))
}

// checkStillFree is for a create that has waited. After an attempt without an answer, what it finds might be its own.
func (c *createRun) checkStillFree(ctx context.Context, r *rest.Request) error {
	if r.MayHaveActed || c.Decl.IdempotencyHeader != "" && !transport.HasStatus(r.LastFailure(), http.StatusTooManyRequests) {
		return nil
	}
	if c.guardsName() {
		if err := c.findNamesakes(ctx); err != nil {
			return err
		}
		if len(c.earlier) > 0 {
			return c.refuseNamesake(c.withIdentityOf(c.planned, c.earlier[0]))
		}
	}
	return c.checkAddressIsFree(ctx)
}

// refuseLookalike is for an element that has our name in lower case, in an array that shows no sign of keeping capitals.
func (c *createRun) refuseLookalike() error {
	if !c.picks() || c.Decl.Lookup != nil && !c.Decl.Lookup.Unique {
		return nil
	}
	items, _ := jsonv.Find(c.lastRead.Body, c.Decl.Read.Listing.Items).([]any)
	var lookalike tree.Value
	for _, item := range items {
		if key := rest.KeyOf(c.Decl.Read, item); key != strings.ToLower(key) {
			return nil
		}
		spelt, _ := c.speltAs(c.planned, item)
		if !c.Session.ledger.get(c.address(spelt)).deleted && c.address(spelt) != c.address(c.planned) && strings.EqualFold(c.address(spelt), c.address(c.planned)) {
			lookalike = spelt
		}
	}
	if !lookalike.Known() {
		return nil
	}
	return fmt.Errorf("it may exist already, in lower case, and creating it could overwrite that. Choose another name or, to manage it, import it:\n\n  %s\n\n"+
		"If the API tells such names apart, the provider's mapping can give the resource a `list` and say `lookup: {attribute: %s, unique: false}`", c.importCommand(lookalike), c.idPath())
}

// readBeforeCreate has the list or the parent decide on an address whose read is refused.
func (c *createRun) readBeforeCreate(ctx context.Context) (actual tree.Value, err error) {
	if c.Session.ledger.get(c.address(c.planned)).deleted {
		// Reads may lag behind this apply's own delete.
		transport.RepeatFor(ctx, transport.Pace.NotFound, func() bool {
			_, err := c.read(ctx, c.planned)
			return err != nil
		})
	}
	transport.RepeatFor(ctx, transport.Pace.Settle, func() bool {
		actual, err = c.read(ctx, c.planned)
		return !mayMeanAbsent(err) && !errors.Is(err, errUnconfirmed)
	})
	if mayMeanAbsent(err) {
		if doubt := c.confirmAbsence(ctx, c.planned); doubt == nil {
			return actual, transport.ErrGone
		} else if errors.Is(doubt, errStillListed) {
			return actual, doubt
		}
	}
	return actual, err
}
