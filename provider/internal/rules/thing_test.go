package rules

import (
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func call(method, path string) *engine.Operation {
	operation := &engine.Operation{Method: method, Path: path}
	if strings.Contains(path, "{id}") {
		operation.Params = []engine.Param{{Name: "id", Attribute: "id"}}
	}
	if method != http.MethodGet && method != http.MethodDelete {
		operation.ContentType = "application/json"
	}
	return operation
}

func input(name string, t decl.Type, children ...engine.Attribute) engine.Attribute {
	a := engine.Attribute{Name: name, Wire: name, Type: t, Mode: engine.Optional, Send: engine.OnWrite}
	switch {
	case t <= engine.Object:
		a.Attributes = children
	case children == nil:
		a.Element = &engine.Attribute{}
	default:
		a.Element = &engine.Attribute{Type: engine.Object, Attributes: children}
	}
	return a
}

func output(name string) engine.Attribute { return engine.Attribute{Name: name, Wire: name} }

func secret(name string) engine.Attribute {
	a := input(name, engine.String)
	a.Sensitive = true
	return a
}

func variant(kind, property string) engine.Attribute {
	a := input(kind, engine.Object, input(property, engine.Integer))
	a.Wire, a.Variant = "", &decl.Variant{Property: "kind", Value: kind}
	return a
}

// thing is the resource that every test starts from.
func thing() *engine.Resource {
	zone := input("zone", engine.String)
	createOnly(&zone)
	return &engine.Resource{
		Name: "thing", Identity: []string{"id"}, UpdateStyle: engine.MergePatch,
		Create: call("POST", "/things"), Read: call("GET", "/things/{id}"), Update: call("PATCH", "/things/{id}"), Delete: call("DELETE", "/things/{id}"),
		Attributes: []engine.Attribute{
			output("id"), output("status"), zone, secret("password"),
			input("name", engine.String), input("note", engine.String), input("size", engine.Integer), input("ratio", engine.Number),
			input("doc", engine.JSON), input("labels", engine.Map), input("tags", engine.List),
			input("limits", engine.Object, input("cpu", engine.Integer), input("disk", engine.Integer), output("used")),
			input("rules", engine.List, input("name", engine.String), input("host", engine.String), input("port", engine.Integer), secret("pin"), output("uid")),
		},
	}
}

func createOnly(a *engine.Attribute) { a.Send, a.Replace = engine.OnCreate, true }

func (w *world) usePut() { w.Update, w.UpdateStyle = call("PUT", "/things/{id}"), engine.FullUpdate }

func (w *world) useList() {
	w.List = call("GET", "/things")
	w.List.Listing = &engine.Listing{}
}

func (w *world) useLookup() {
	w.useList()
	w.Lookup = &engine.Lookup{Attribute: "name"}
}

func (w *world) useUniqueNames() {
	w.useLookup()
	w.Lookup.Unique = true
}

func (w *world) useAdoption() {
	w.useLookup()
	w.Lifecycle.Adopt = true
}

func (w *world) useChosenID() {
	id := w.Attribute("id")
	id.Mode = engine.Required
	createOnly(id)
}

func (w *world) useStatus() {
	w.Status = &engine.Status{Attribute: "status", Ready: []string{"up"}, Failed: []string{"broken"}, Suspended: []string{"paused"}}
	w.onWrite = sets(`{"status":"up"}`)
}

// useSuspension has a destroy suspend the object t1.
func (w *world) useSuspension() {
	w.useUniqueNames()
	w.useStatus()
	w.Lifecycle = decl.Lifecycle{Suspend: call("POST", "/things/{id}/pause"), Resume: call("POST", "/things/{id}/resume"), SuspendByDefault: true}
	w.script(script{to: "POST /things/t1/pause", status: 204, then: func() { w.put("t1", `{"status":"paused"}`) }})
	w.script(script{to: "POST /things/t1/resume", status: 204, then: func() { w.put("t1", `{"status":"up"}`) }})
}

// useReference lets zone take the name of another thing.
func (w *world) useReference() {
	w.useLookup()
	w.Attribute("zone").Reference = &decl.Reference{Resource: "thing", IDPattern: `^z\d$`}
	w.put("z1", `{"name":"north"}`)
}

func (w *world) useHeaderParameter() {
	for _, operation := range []*engine.Operation{w.Read, w.List} {
		if operation != nil {
			operation.Params = append(operation.Params, engine.Param{Name: "X-Tenant", In: engine.InHeader, Value: "acme"})
		}
	}
}

func (w *world) useToken(token string) {
	w.provider.Auth = append(w.provider.Auth, decl.Auth{Kind: decl.Bearer, Credentials: []decl.Credential{{Argument: "token"}}})
	w.block = show(object{"token": token})
}

func (w *world) useLogin() {
	w.provider.Auth = []decl.Auth{{Kind: decl.TokenExchange, LoginPath: "/login", Credentials: []decl.Credential{{Argument: "key"}}}}
	w.block = `{"key":"long-lived"}`
	w.script(script{to: "POST /login", status: 200, body: `{"access_token":"short-lived","expires_in":600}`})
}
