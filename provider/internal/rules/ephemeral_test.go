package rules

import (
	"errors"
	"testing"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"

	"github.com/tfsmith/tfsmith/provider/drive"
)

// useEphemeral opens a thing, whose pin the API makes up.
func (w *world) useEphemeral() *engine.EphemeralResource {
	life := output("life")
	life.Type = engine.Integer
	w.onWrite = sets(`{"pin":"made-up-pin","life":60}`)
	w.provider.EphemeralResources = []*engine.EphemeralResource{{
		Name: "thing", Attributes: []engine.Attribute{argument("name"), output("id"), output("pin"), life}, ExpiresIn: "life",
		Open: call("POST", "/things"), Renew: call("POST", "/things/{id}/renew"), Close: call("DELETE", "/things/{id}"),
	}}
	w.useClone()
	return w.provider.EphemeralResource("thing")
}

// lease is what Terraform keeps of an open. Each call goes to a new process, which has only that.
type lease struct {
	drive.Lease
	w      *world
	result string
}

func (w *world) open(config string) (l *lease, ok bool) {
	p := w.command()
	e := must(p.Ephemeral(typeName))
	opened, ds := e.Open(p.ctx, form.Value(e.Type(), parse(config)))
	return &lease{opened, w, show(form.JSON(opened.Value))}, p.passes(ds)
}

func (w *world) opens() *lease {
	w.t.Helper()
	l, ok := w.open(`{"name":"a"}`)
	w.expect(ok, "the open to succeed")
	return l
}

func (w *world) openFails(message string) {
	w.t.Helper()
	_, ok := w.open(`{"name":"a"}`)
	w.expect(!ok, "the open to fail")
	w.said(message)
}

func (l *lease) renew() bool {
	p := l.w.command()
	renewed, ds := must(p.Ephemeral(typeName)).Renew(p.ctx, l.Lease)
	l.Lease = renewed
	return p.passes(ds)
}

func (l *lease) close() bool {
	p := l.w.command()
	return p.passes(must(p.Ephemeral(typeName)).Close(p.ctx, l.Lease))
}

func (l *lease) renewsIn(want time.Duration) {
	l.w.t.Helper()
	l.w.expect(time.Until(l.RenewAt) == want, "a renewal in "+want.String()+", not "+time.Until(l.RenewAt).String())
}

func TestEphemeralResources(t *testing.T) {
	rule(t, "renew and close work from private data alone", func(w *world) {
		w.useEphemeral()
		l := w.opens()
		w.expect(l.result == `{"id":"t1","life":60,"name":"a","pin":"made-up-pin"}`, "the answer's values, not "+l.result)
		l.renewsIn(30 * time.Second)
		w.script(script{to: "POST /things/t1/renew", times: 1, status: 200, body: `{"life":10}`})
		w.script(script{to: "POST /things/t1/renew", status: 204})
		w.expect(l.renew(), "a renewal")
		l.renewsIn(5 * time.Second)
		w.expect(l.renew(), "a renewal")
		l.renewsIn(30 * time.Second)
		w.expect(l.close() && len(w.Paths()) == 0, "nothing left")
	})
	rule(t, "without a life, RenewEvery says when, or else nothing is renewed", func(w *world) {
		e := w.useEphemeral()
		w.onWrite = sets(`{"life":0}`)
		w.expect(w.opens().RenewAt.IsZero(), "no renewal")
		e.RenewEvery = time.Minute
		w.opens().renewsIn(time.Minute)
	})
	rule(t, "an open is not sent twice", func(w *world) {
		w.useEphemeral().Open.Method = "PUT"
		w.script(script{to: "PUT", times: 1})
		w.openFails("Cannot open")
		w.called("PUT", 1)
	})
	rule(t, "a close is repeated, and what has expired counts as closed", func(w *world) {
		w.useEphemeral().Close.Method = "POST"
		l := w.opens()
		w.Put("/things/t1", nil)
		w.script(script{to: "POST", times: 1})
		w.expect(l.close(), "the close to succeed")
		w.called("POST /things/t1", 2)
	})
	rule(t, "a gateway's 404 does not count as closed", func(w *world) {
		w.useEphemeral()
		w.script(script{to: "DELETE", status: 404, body: `{"message":"no route matched"}`})
		w.expect(!w.opens().close(), "the close to fail")
	})
	rule(t, "a close is not sent without the value that names the secret", func(w *world) {
		e := w.useEphemeral()
		e.Close = call("POST", "/revoke")
		e.Close.Body = []decl.BodyPart{{At: engine.Path{"pin"}, Attribute: "pin"}}
		w.onWrite = nil
		w.expect(!w.opens().close(), "the close to fail")
		w.said("it needs pin")
		w.sent()
	})
	rule(t, "whatever text an open gave is concealed", func(w *world) {
		e := w.useEphemeral()
		e.Close.Params = append(e.Close.Params, engine.Param{Name: "pin", In: engine.InQuery, Attribute: "pin"})
		w.script(script{to: "DELETE", status: 400, body: `{"message":"made-up-pin is in use"}`})
		w.expect(!w.opens().close(), "the close to fail")
		w.said("*** is in use")
		w.conceals("made-up-pin")
	})
	rule(t, "an answer of another shape is not quoted", func(w *world) {
		w.useEphemeral()
		w.script(script{to: "POST", status: 200, body: "made-up-pin"})
		w.openFails("response_envelope")
		w.conceals("made-up-pin")
	})
	rule(t, "an overlay's hooks apply", func(w *world) {
		e := w.useEphemeral()
		name, pin := e.Text("name"), e.Text("pin")
		e.Attribute("name").Wire = "title"
		e.Validate(refuse(name, "root"))
		e.OnWrite(func(write engine.Write) error { write.Body["by"] = name.Of(write.Plan); return nil })
		e.OnResponse(func(found engine.Document) error { found["pin"] = "edited"; return nil })
		e.AddComputed(engine.Attribute{Name: "header"}, func(v engine.Values) string { return "Pin " + pin.Of(v) })
		_, ok := w.open(`{"name":"root"}`)
		w.expect(!ok, "a refusal")
		l := w.opens()
		w.sent(`POST {"by":"a","title":"a"}`)
		w.expect(members(parse(l.result))["header"] == "Pin edited", "the computed header, not "+l.result)
	})
	rule(t, "an open that an overlay fails is closed", func(w *world) {
		w.useEphemeral().OnResponse(func(found engine.Document) error { return errors.New("bad " + show(found["pin"])) })
		w.openFails(`bad "***"`)
		w.expect(len(w.Paths()) == 0, "nothing left")
	})
}
