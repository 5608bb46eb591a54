package rules

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"

	"github.com/zclconf/go-cty/cty"
)

// useClone gives the test what generated code gives an overlay.
func (w *world) useClone() {
	w.provider = w.provider.Clone()
	w.Resource = w.provider.Resource("thing")
}

// requestOf is a call as a step makes it.
func requestOf(step *engine.Step, method, path, body string) engine.Request {
	return func(ctx context.Context) (*http.Response, error) {
		return step.HTTP.Do(must(http.NewRequestWithContext(ctx, method, step.Server+path, strings.NewReader(body))))
	}
}

func TestOverlaysChangeOperations(t *testing.T) {
	rule(t, "a new method takes effect", func(w *world) {
		w.useClone()
		w.Update.Method, w.UpdateStyle = "PUT", engine.FullUpdate
		w.apply(`{"name":"a"}`)
		w.apply(`{"name":"b"}`)
		w.sent(`PUT {"name":"b"}`)
	})
	rule(t, "a new path takes effect", func(w *world) {
		w.Create = call("POST", "/old")
		w.useClone()
		w.Create.Path = "/things"
		w.apply(`{"name":"a"}`)
		w.called("POST /things", 1)
	})
	rule(t, "a changed copy has its own route, and the original keeps its", func(w *world) {
		w.useClone()
		removal := *w.Read
		removal.Method = "DELETE"
		w.Delete = &removal
		w.converges(`{"name":"a"}`)
		w.apply("")
		w.called("DELETE /things/t1", 1)
	})
	rule(t, "a placeholder that nothing fills is refused", func(w *world) {
		w.useClone()
		w.Create.Path = "/zones/{zone}/things"
		err := w.provider.Check()
		w.expect(err != nil && strings.Contains(err.Error(), "nothing fills {zone}"), "an error that names the placeholder")
	})
}

func TestStepsUseTheEngine(t *testing.T) {
	rule(t, "Default creates with the changed body, and gives the id", func(w *world) {
		var id string
		w.Steps.Create = func(ctx context.Context, step *engine.Step) error {
			step.Body["extra"] = true
			_, err := step.Default(ctx)
			id = step.ID
			return err
		}
		w.converges(`{"name":"a"}`)
		w.holds(`{"name":"a","extra":true}`)
		w.expect(id == "t1", "the id t1, not "+id)
	})
	rule(t, "a failure after Default leaves the object in state", func(w *world) {
		w.Steps.Create = func(ctx context.Context, step *engine.Step) error {
			_, err := step.Default(ctx)
			return errors.Join(err, errors.New("the second call failed"))
		}
		w.applyFails(`{"name":"a"}`, "the second call failed")
		w.stores("id", `"t1"`)
	})
	rule(t, "Default reads, updates and deletes", func(w *world) {
		runs := 0
		write := func(ctx context.Context, step *engine.Step) error {
			runs++
			_, err := step.Default(ctx)
			return err
		}
		w.Steps.Update, w.Steps.Delete = write, write
		w.Steps.Read = func(ctx context.Context, step *engine.Step) (engine.Document, error) {
			found, err := step.Default(ctx)
			if err == nil {
				found["status"] = "seen"
			}
			return found, err
		}
		w.apply(`{"name":"a"}`)
		w.apply(`{"name":"b"}`)
		w.sent(`PATCH {"name":"b"}`)
		w.stores("status", `"seen"`)
		w.apply("")
		w.expect(runs == 2 && len(w.Paths()) == 0, "two steps, and no object left")
	})
	rule(t, "Default in Read proves that an object is gone", func(w *world) {
		w.Steps.Read = func(ctx context.Context, step *engine.Step) (engine.Document, error) { return step.Default(ctx) }
		w.apply(`{"name":"a"}`)
		w.Put("/things/t1", nil)
		w.plan(`{"name":"a"}`)
		w.storesNothing()
	})
	rule(t, "Default without an operation says so", func(w *world) {
		w.Create = nil
		w.Steps.Create = func(ctx context.Context, step *engine.Step) error {
			_, err := step.Default(ctx)
			return err
		}
		w.applyFails(`{"name":"a"}`, "no default to run")
	})
	rule(t, "DefaultFind lists", func(w *world) {
		w.useUniqueNames()
		w.put("z1", `{"name":"A!"}`)
		w.Steps.Find = func(ctx context.Context, step *engine.Step, _ string) ([]engine.Document, error) {
			found, err := step.DefaultFind(ctx)
			for _, item := range found {
				item["name"] = strings.TrimSuffix(item["name"].(string), "!")
			}
			return found, err
		}
		w.applyFails(`{"name":"A"}`, "z1")
		w.sent()
	})
	createWith := func(ctx context.Context, step *engine.Step) error {
		_, err := step.CreateWith(ctx, requestOf(step, "POST", "things", show(step.Body)))
		return err
	}
	rule(t, "CreateWith takes the id from the answer", func(w *world) {
		w.Steps.Create = createWith
		w.converges(`{"name":"a"}`)
		w.stores("id", `"t1"`)
	})
	rule(t, "CreateWith finds the object of a lost answer", func(w *world) {
		w.useLookup()
		w.Create, w.Steps.Create = nil, createWith
		w.script(script{to: "POST", acts: true, times: 1})
		w.apply(`{"name":"a"}`)
		w.called("POST", 1)
		w.stores("id", `"t1"`)
	})
	for name, test := range map[string]struct {
		repeatable bool
		posts      int
	}{"a step's POST is sent once": {false, 1}, "Repeatable lets it be sent again": {true, 2}} {
		rule(t, name, func(w *world) {
			w.Steps.Delete = func(ctx context.Context, step *engine.Step) error {
				if test.repeatable {
					ctx = step.Repeatable(ctx)
				}
				_, err := engine.Decode[object](requestOf(step, "POST", "purge", "{}")(ctx))
				return err
			}
			w.apply(`{"name":"a"}`)
			w.script(script{to: "POST /purge", times: 1})
			w.script(script{to: "POST /purge", status: 200, body: "{}", then: func() { w.Put("/things/t1", nil) }})
			w.expect(w.tryApply("") == test.repeatable, "success only after a repeat")
			w.called("POST /purge", test.posts)
		})
	}
	rule(t, "ListAll reads every page", func(w *world) {
		type zone struct{ Name string }
		var zones []zone
		w.Steps.Check = func(ctx context.Context, step *engine.Step) (err error) {
			listing := engine.Listing{Items: engine.Path{"items"}, Style: engine.PageToken, Param: "after", Next: engine.Path{"next"}}
			zones, err = engine.ListAll[zone](ctx, step, listing, requestOf(step, "GET", "zones", ""))
			return err
		}
		w.script(script{to: "GET /zones", times: 1, status: 200, body: `{"items":[{"name":"a"}],"next":"n1"}`})
		w.script(script{to: "GET /zones", status: 200, body: `{"items":[{"name":"b"}]}`})
		w.plan(`{"name":"a"}`)
		w.expect(show(zones) == `[{"Name":"a"},{"Name":"b"}]`, "both zones, not "+show(zones))
		w.expect(w.calls("GET /zones")[1].Target == "/zones?after=n1", "the token in the second request")
	})
	rule(t, "OnWrite sees the plan and the state", func(w *world) {
		name := w.Text("name")
		w.OnWrite(func(write engine.Write) error {
			write.Body["change"] = name.Of(write.State) + " to " + name.Of(write.Plan)
			write.Body["creates"] = write.Kind == engine.OnCreate
			return nil
		})
		w.apply(`{"name":"a"}`)
		w.holds(`{"name":"a","change":" to a","creates":true}`)
		w.apply(`{"name":"b"}`)
		w.holds(`{"name":"b","change":"a to b","creates":false}`)
	})
}

func argument(name string) engine.Attribute {
	a := input(name, engine.String)
	a.Mode = engine.Required
	return a
}

func (w *world) useDataSource() *engine.DataSource {
	w.put("t1", `{"name":"a"}`)
	w.provider.DataSources = []*engine.DataSource{{Name: "thing", Read: call("GET", "/things/{id}"), Attributes: []engine.Attribute{argument("id"), output("name")}}}
	w.useClone()
	return w.provider.DataSource("thing")
}

// useListDataSource reads a list whose array is at items.
func (w *world) useListDataSource(items engine.Path) *engine.DataSource {
	d := w.useDataSource()
	d.Read = call("GET", "/things")
	d.Read.Listing = &engine.Listing{Items: items}
	d.Attributes = []engine.Attribute{{Name: "items", Type: engine.List, Wire: items.String(), Whole: items == nil,
		Element: &engine.Attribute{Type: engine.Object, Attributes: []engine.Attribute{output("name")}}}}
	return d
}

// readData gives the data source's state, or null.
func (w *world) readData(config string) string {
	p := w.command()
	source := must(p.DataSource(typeName))
	state, ds := source.Read(p.ctx, form.Value(source.Type(), parse(config)))
	p.passes(ds)
	return show(form.JSON(state))
}

func (w *world) reads(config, want string) {
	w.t.Helper()
	got := w.readData(config)
	w.expect(got == show(parse(want)), "the data source to give "+want+", not "+got)
}

func (w *world) useAction() *engine.Action {
	w.provider.Actions = []*engine.Action{{Name: "thing", Call: call("POST", "/things"), Attributes: []engine.Attribute{argument("name")}}}
	w.useClone()
	return w.provider.Action("thing")
}

func (w *world) invoke(config string) bool {
	p := w.command()
	return p.passes(p.Invoke(p.ctx, typeName, form.Value(cty.Map(cty.String), parse(config))))
}

func refuse(field engine.Field[string], text string) func(engine.Values) error {
	return func(config engine.Values) error {
		if field.Of(config) == text {
			return errors.New(text + " is reserved")
		}
		return nil
	}
}

func TestOverlaysReachEveryKind(t *testing.T) {
	rule(t, "a data source's attributes and answers", func(w *world) {
		d := w.useDataSource()
		d.Attribute("name").Wire = "title"
		d.OnResponse(func(found engine.Document) error {
			found["title"] = found["name"].(string) + "!"
			return nil
		})
		name := d.Text("name")
		d.AddComputed(engine.Attribute{Name: "url"}, func(v engine.Values) string { return "/" + name.Of(v) })
		w.reads(`{"id":"t1"}`, `{"id":"t1","name":"a!","url":"/a!"}`)
	})
	rule(t, "a data source's checks", func(w *world) {
		d := w.useDataSource()
		d.Validate(refuse(d.Text("id"), "t1"))
		w.reads(`{"id":"t1"}`, "null")
		w.said("t1 is reserved")
	})
	rule(t, "a data source's request", func(w *world) {
		d := w.useDataSource()
		d.Read = call("POST", "/search")
		id := d.Text("id")
		d.OnWrite(func(write engine.Write) error {
			write.Body["query"] = "id=" + id.Of(write.Plan)
			return nil
		})
		w.script(script{to: "POST /search", status: 200, body: `{"name":"found"}`})
		w.reads(`{"id":"t1"}`, `{"id":"t1","name":"found"}`)
		w.sent(`POST {"id":"t1","query":"id=t1"}`)
	})
	rule(t, "a data source's step", func(w *world) {
		w.useDataSource().Steps.Read = func(ctx context.Context, step *engine.Step) (engine.Document, error) {
			found, err := step.Default(ctx)
			step.Warn("Read", step.ID)
			return engine.Document{"name": show(found["name"])}, err
		}
		w.reads(`{"id":"t1"}`, `{"id":"t1","name":"\"a\""}`)
		w.said("Read: t1")
	})
	for _, list := range []struct {
		shape, body string
		items       engine.Path
	}{{"an array", `[{"name":"a"},{"name":"b"}]`, nil}, {"an envelope", `{"items":[{"name":"a"},{"name":"b"}]}`, engine.Path{"items"}}} {
		rule(t, "each item of a data source's list, in "+list.shape, func(w *world) {
			d := w.useListDataSource(list.items)
			d.OnResponse(func(item engine.Document) error {
				item["name"] = show(item["name"])
				return nil
			})
			w.script(script{to: "GET /things", status: 200, body: list.body})
			w.reads(`{}`, `{"items":[{"name":"\"a\""},{"name":"\"b\""}]}`)
		})
	}
	rule(t, "a step cannot stand for a data source's bare array", func(w *world) {
		w.useListDataSource(nil).Steps.Read = func(ctx context.Context, step *engine.Step) (engine.Document, error) { return step.Default(ctx) }
		err := w.provider.Check()
		w.expect(err != nil && strings.Contains(err.Error(), "use OnResponse"), "an error that names the remedy")
	})
	rule(t, "a data source needs an operation or a step", func(w *world) {
		d := w.useDataSource()
		d.Read = nil
		err := w.provider.Check()
		w.expect(err != nil && strings.Contains(err.Error(), "Steps.Read"), "an error that names the remedy")
		d.Steps.Read = func(context.Context, *engine.Step) (engine.Document, error) { return engine.Document{"name": "b"}, nil }
		w.reads(`{"id":"t1"}`, `{"id":"t1","name":"b"}`)
	})
	rule(t, "an action's attributes, checks and request", func(w *world) {
		a := w.useAction()
		name := a.Text("name")
		a.Attribute("name").Wire = "title"
		a.Validate(refuse(name, "root"))
		a.OnWrite(func(write engine.Write) error {
			write.Body["by"] = name.Of(write.Plan)
			return nil
		})
		w.expect(!w.invoke(`{"name":"root"}`), "a refusal")
		w.said("root is reserved")
		w.expect(w.invoke(`{"name":"a"}`), "the action to run")
		w.sent(`POST {"by":"a","title":"a"}`)
	})
	rule(t, "a name that does not exist fails the check", func(w *world) {
		w.useDataSource().Attribute("colour")
		w.useAction().Text("shade")
		w.provider.DataSource("other")
		w.provider.Action("other")
		_, _ = w.messages.Write([]byte(w.provider.Check().Error()))
		for _, part := range []string{"attribute colour", "attribute shade", "the data source other", "the action other"} {
			w.said(part)
		}
	})
}

func TestResumeStepSeesWhatDiffers(t *testing.T) {
	rule(t, "in an adoption", func(w *world) {
		w.useSuspension()
		w.Lifecycle.Adopt = true
		w.put("t1", `{"name":"a","size":1,"note":"x","status":"paused"}`)
		var changed []bool
		w.Steps.Resume = func(ctx context.Context, step *engine.Step) error {
			changed = []bool{step.Changed("size"), step.Changed("note")}
			_, err := step.Default(ctx)
			return err
		}
		w.apply(`{"name":"a","size":1,"note":"y","adopt_existing_on_create":true}`)
		w.expect(show(changed) == "[false,true]", "only note to count as changed")
	})
}
