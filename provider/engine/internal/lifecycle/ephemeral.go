package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// EphemeralType opens, renews and closes values that last for one run. It keeps nothing between those calls.
type EphemeralType struct {
	*Block
	decl *overlay.EphemeralResource
}

func (c *Provider) compileEphemeral(e *overlay.EphemeralResource) *EphemeralType {
	root := tree.NewRoot(e.Attributes, true)
	root.Each(func(n *tree.Node) {
		n.Computed = n.Computed || n.DefaultValue.Known()
		// Any text that the API hands out here may be the secret, whatever its name.
		if n.Mode != decl.Required && n.Returned() {
			for ; n != nil; n = n.Elem {
				n.Secret = n.Secret || (n.Type == decl.String || n.Type == decl.JSON) && n.Limits.OneOf == nil
			}
		}
	})
	b := c.newBlock(description.EphemeralKind, BlockHeader{e.Name, e.Description, e.Deprecated, e.Rules}, root, overlay.HooksOf(e))
	root.Children = append(root.Children, c.timeoutsNode(decl.Timeouts{}, "open"))
	b.check(e.Open, e.Renew, e.Close)
	b.checkPaths(root, e.ExpiresIn)
	if e.Open == nil {
		b.fail("it has no Open; set one in the overlay")
	}
	if e.Renew != nil && e.ExpiresIn == "" && e.RenewEvery <= 0 {
		b.fail("nothing says when to renew it; set ExpiresIn or RenewEvery in the overlay")
	}
	return &EphemeralType{b, e}
}

// Open gives the values, and the time until they are to be renewed. Zero is never.
func (t *EphemeralType) Open(ctx context.Context, s *Session, config tree.Value) (result tree.Value, renewIn time.Duration, err error) {
	err = s.Run(ctx, "open", decl.Timeouts{}, config, func(ctx context.Context) error {
		config, err := s.withFallbacks(t.Root, config)
		if err != nil {
			return err
		}
		s.Conceal(t.Root, config)
		planned := tree.Planner{}.Plan(t.Root, config, tree.Value{}).Planned
		raw, err := t.obtain(ctx, s, planned)
		if err != nil {
			return err
		}
		with := func(actual tree.Value) tree.Value {
			return tree.WithoutUnknowns(t.Root, tree.Filled(t.Root, planned, actual, tree.Value{}))
		}
		unedited := tree.Decode(t.Root, raw)
		s.Conceal(t.Root, unedited)
		actual, err := t.decode(s, raw)
		if err != nil {
			// Terraform closes only what has opened.
			return errors.Join(err, t.Close(ctx, s, with(unedited)))
		}
		result = t.withDerived(with(actual), false)
		return nil
	})
	return result, t.renewalAfter(result), err
}

func (t *EphemeralType) obtain(ctx context.Context, s *Session, planned tree.Value) (any, error) {
	operation, body := t.decl.Open, tree.Encode(t.Root, planned, decl.OnCreate)
	if err := t.applyRequestHooks(decl.OnCreate, body, planned, tree.Value{}); err != nil {
		return nil, err
	}
	r := &rest.Request{Operation: operation, Root: t.Root, Values: planned, Body: jsonv.Put(nil, operation.RequestEnvelope, body)}
	// A second request would make a second secret, which nothing closes.
	r.NeverRepeat = operation.Method != http.MethodGet
	a, err := s.api.Send(ctx, r)
	if err != nil {
		return nil, err
	}
	raw := jsonv.Find(a.Body, operation.ResponseEnvelope)
	promisesValues := t.Root.Has(func(n *tree.Node) bool { return n.Mode == decl.Computed && n.Returned() })
	if promisesValues && tree.Decode(t.Root, raw).Null() {
		// The answer may hold the secret, so the error quotes none of it.
		return nil, fmt.Errorf("%s answered %d without the expected JSON, and what it may have made stays open; check response_envelope in the provider's mapping",
			rest.RouteOf(operation), a.Status)
	}
	return raw, nil
}

func (t *EphemeralType) decode(s *Session, raw any) (tree.Value, error) {
	return (&Instance{ResourceType: &ResourceType{Block: t.Block}, Session: s}).decodeAnswer(raw)
}

func (t *EphemeralType) renewalAfter(values tree.Value) time.Duration {
	const longestLife = 365 * 24 * 60 * 60 // longer than any run, and far from an overflow
	if t.decl.Renew == nil {
		return 0
	}
	seconds, err := strconv.ParseFloat(values.At(t.decl.ExpiresIn).Text, 64)
	if err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestLife) * float64(time.Second) / 2)
	}
	return t.decl.RenewEvery
}

// Renew takes what Open gave. A life in its answer replaces the first one.
func (t *EphemeralType) Renew(ctx context.Context, s *Session, opened tree.Value) (renewIn time.Duration, err error) {
	err = s.Run(ctx, "renew", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
		a, err := t.follow(ctx, s, t.decl.Renew, opened)
		if err != nil {
			return err
		}
		renewed, err := t.decode(s, jsonv.Find(a.Body, t.decl.Renew.ResponseEnvelope))
		if t.decl.ExpiresIn != "" && renewed.At(t.decl.ExpiresIn).Known() {
			opened = renewed
		}
		return err
	})
	return t.renewalAfter(opened), err
}

// Close takes what Open gave. It goes on for a while after an interrupt, and what has expired counts as closed.
func (t *EphemeralType) Close(ctx context.Context, s *Session, opened tree.Value) error {
	if t.decl.Close == nil {
		return nil
	}
	return s.Run(context.WithoutCancel(ctx), "close", decl.Timeouts{}, tree.Value{}, func(ctx context.Context) error {
		ctx, cancel := transport.Detach(ctx)
		defer cancel()
		_, err := t.follow(ctx, s, t.decl.Close, opened)
		refusal, _ := errors.AsType[*transport.APIError](err)
		if transport.HasStatus(err, http.StatusNotFound, http.StatusGone) && transport.FromAPI(refusal) {
			return nil
		}
		return err
	})
}

// follow makes a call about values that are open.
func (t *EphemeralType) follow(ctx context.Context, s *Session, operation *decl.Operation, opened tree.Value) (transport.Answer, error) {
	s.Conceal(t.Root, opened)
	for _, path := range attributesUsedBy(operation) {
		// Without the value that names one secret, the call might mean all of them.
		if n := t.Root.Find(path); n != nil && n.Mode == decl.Computed && !opened.At(path).Known() {
			return transport.Answer{}, fmt.Errorf("%s was not sent: it needs %s, which the API did not give", rest.RouteOf(operation), path)
		}
	}
	r := &rest.Request{Operation: operation, Root: t.Root, Values: opened}
	r.Repeatable = true
	return s.api.Send(ctx, r)
}
