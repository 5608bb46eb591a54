// Package provider holds the hand-written overlays. Regeneration never touches it.
package provider

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"example.test/depot/generated"
	"example.test/depot/generated/client"
	"example.test/depot/generated/engine"
)

// New returns the provider.
func New() *engine.Provider {
	p := generated.Provider()
	tenant := p.Argument("tenant")
	p.Authenticate(func(_ context.Context, config engine.Values, request *http.Request) error {
		request.Header.Set("X-Tenant", tenant.Of(config))
		return nil
	})
	p.RetryReads(http.StatusConflict)
	crate(p.Resource(generated.Crate))
	ticket(p.Resource(generated.Ticket))
	return p
}

func crate(r *engine.Resource) {
	r.Timeouts = engine.Timeouts{Create: time.Minute, Update: time.Minute, Delete: time.Minute}
	r.Status = &engine.Status{Attribute: "state", Ready: []string{"ready"}, Failed: []string{"broken"}}
	r.Attribute("capacity").Limits = engine.Limits{Min: "1", Max: "100"}
	login := []engine.Attribute{{Name: "login", Type: engine.String, Mode: engine.Required}}
	r.Attributes = append(r.Attributes,
		engine.Attribute{Name: "owner", Mode: engine.Optional, Type: engine.Object, Attributes: login},
		engine.Attribute{Name: "fragile", Type: engine.Bool, Mode: engine.Optional, Wire: "fragile", ReadAt: engine.Path{"fragile"}, Send: engine.OnWrite})
	r.Rules = append(r.Rules, engine.Rule{Kind: engine.AtMostOneOf, Attributes: []string{"fragile", "seed"}})

	site, id, name := r.Setting("site"), r.Text("id"), r.Text("name")
	r.AddComputed(engine.Attribute{Name: "url", Description: "Where to find it."}, func(crate engine.Values) string {
		return site + id.Of(crate)
	})
	fragile := r.Bool("fragile")
	r.Validate(func(config engine.Values) error {
		if name.Known(config) && name.Of(config) == "anvil" && fragile.Of(config) {
			return errors.New("an anvil is not fragile")
		}
		return nil
	})
	r.OnRequest(func(kind engine.Send, body engine.Document) error {
		body["lastWrite"] = map[engine.Send]string{engine.OnCreate: "create", engine.OnUpdate: "update"}[kind]
		return nil
	})
	r.OnResponse(func(object engine.Document) error {
		object["state"] = strings.TrimPrefix(fmt.Sprint(object["state"]), "STATE_")
		return nil
	})
	r.UpgradeState(0, wrapOwner)
}

func wrapOwner(state map[string]any) error {
	if state["owner"] != nil {
		state["owner"] = map[string]any{"login": state["owner"]}
	}
	return nil
}

func ticket(r *engine.Resource) {
	code, text := r.Text("code"), r.Text("text")
	put := func(ctx context.Context, step *engine.Step) error {
		api := generated.NewClient(step.Server, step.HTTP)
		_, err := engine.Decode[client.Ticket](api.PutTicket(ctx, code.Of(step.Values), client.Ticket{Text: text.Of(step.Values)}))
		return err
	}
	r.Steps = engine.Steps{
		Check: func(_ context.Context, step *engine.Step) error {
			if step.Body["text"] == "" {
				step.Warn("The ticket is blank", "Nobody will know what it is for.")
			}
			return nil
		},
		Create: func(ctx context.Context, step *engine.Step) error {
			step.Created(code.Of(step.Values))
			err := put(ctx, step)
			if err != nil {
				step.Withhold()
			}
			return err
		},
		Read: readTicket,
		Update: func(ctx context.Context, step *engine.Step) error {
			if !step.Changed("text") {
				return nil
			}
			step.Conceal(fmt.Sprint(step.Current["text"]))
			return put(ctx, step)
		},
		Delete: func(ctx context.Context, step *engine.Step) error {
			response, err := generated.NewClient(step.Server, step.HTTP).DeleteTicket(ctx, step.ID)
			if err != nil {
				return err
			}
			_ = response.Body.Close()
			return step.Wait(ctx, func() (bool, error) {
				_, err := readTicket(ctx, step)
				if errors.Is(err, engine.ErrGone) {
					return true, nil
				}
				return false, err
			})
		},
	}
}

func readTicket(ctx context.Context, step *engine.Step) (engine.Document, error) {
	found, err := engine.Decode[client.Ticket](generated.NewClient(step.Server, step.HTTP).GetTicket(ctx, step.ID))
	if refusal, ok := errors.AsType[*engine.APIError](err); ok && refusal.Status == http.StatusNotFound && !refusal.FromProxy() {
		return nil, engine.ErrGone
	}
	return engine.Document{"id": step.ID, "code": step.ID, "text": found.Text}, err
}
