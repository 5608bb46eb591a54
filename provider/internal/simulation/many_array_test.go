package simulation

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file has the APIs in which hooks are the elements of a project's array, which is written whole. It declares them, and answers.

const (
	project resourceKind = "project"
	hook    resourceKind = "hook"

	projectID   = "p"
	projectPath = "/projects/{project}"

	hookSecret   = "secret"
	projectToken = "token"    // a secret of the project, which reads mask
	callback     = "callback" // a text that is not declared as a secret, and in which reads mask a password
	shortMask    = "*****"
)

// arrayPlace is where the array is read and written.
type arrayPlace string

const (
	inPut   arrayPlace = "hooks are written by a PUT of the project"
	inPatch arrayPlace = "hooks are written by a PATCH of the project"
	inPages arrayPlace = "hooks are read in pages, and written by one PUT"
)

// parentage is how the project comes into state.
type parentage string

const (
	unmanaged parentage = "is somebody else's"
	imported  parentage = "is imported"
	singleton parentage = "is a singleton"
)

type array struct {
	*manyServer
	// inUse reports a name that is in state.
	inUse func(id string) bool
	// hadSecret has the instances whose block had one when it was removed.
	hadSecret map[*instance]bool
	place     arrayPlace
	paging    paging
	parent    parentage
	// secrets is how reads show a hook's secret. Plain means that hooks have none.
	secrets habit
	// keepsSecrets says that a secret which a write leaves out stays. The mapping may fail to say so, and that names are respelled.
	keepsSecrets, saysKeepsSecrets, lowerCases, saysNormalized bool
}

func drawArray(t *rapid.T, s *manyServer) service {
	a := &array{
		manyServer: s, hadSecret: map[*instance]bool{},
		place: pickEvenly(t, []arrayPlace{inPut, inPages, inPatch, inPages, inPut}), paging: drawPaging(t), parent: pick(t, imported, unmanaged, imported, singleton),
		secrets: pick(t, plain, masks, withholds), keepsSecrets: rapid.Bool().Draw(t, ""), lowerCases: oneIn(t, 3),
	}
	// Without it such an API takes hardly any write, and so shows little.
	a.keepsSecrets = a.keepsSecrets || a.secrets == withholds && rapid.Bool().Draw(t, "")
	a.saysKeepsSecrets, a.saysNormalized = a.keepsSecrets && !oneIn(t, 8), a.lowerCases && oneIn(t, 2)
	if a.place == inPages {
		a.parent = unmanaged
	}
	return a
}

func (a *array) String() string {
	listing := fmt.Sprintf("omits an empty array: %t", a.paging.omitsEmpty)
	if a.place == inPages {
		listing = a.paging.String()
	}
	return fmt.Sprintf("%s; the project %s; %s\n  secrets: <%s>; keeps those left out: %t; KeepsSecrets: %t; lower-cases names: %t; Normalized: %t",
		a.place, a.parent, listing, a.secrets, a.keepsSecrets, a.saysKeepsSecrets, a.lowerCases, a.saysNormalized)
}

func atProject(method string) *engine.Operation {
	o := operation(method, "")
	o.Path, o.Params = projectPath, []engine.Param{{Name: "project", Attribute: "project"}}
	return o
}

func (a *array) declare() []*engine.Resource {
	address := engine.Attribute{Name: "project", Mode: engine.Required, Replace: true}
	token, name, secret := argument(projectToken, engine.Optional), argument("name", engine.Required), argument(hookSecret, engine.Optional)
	token.Sensitive, secret.Sensitive, secret.Unread = true, true, a.secrets == withholds
	name.Send, name.Replace, name.Normalized = engine.OnWrite|decl.OnEveryUpdate, true, a.saysNormalized
	projects := &engine.Resource{
		Name: string(project), Identity: []string{"project"}, Singleton: true, Carried: []string{"hooks", carriedProperty}, KeepsSecrets: a.saysKeepsSecrets,
		Attributes: []engine.Attribute{address, argument("text", engine.Required), token},
		Create:     atProject(http.MethodPut), Read: atProject(http.MethodGet), Update: atProject(http.MethodPut),
	}
	write := map[arrayPlace]string{inPut: http.MethodPut, inPatch: http.MethodPatch, inPages: http.MethodPut}[a.place]
	hooks := &engine.Resource{
		Name: string(hook), Identity: []string{"project", "name"}, KeepsSecrets: a.saysKeepsSecrets,
		Attributes: []engine.Attribute{address, name, argument("text", engine.Required), argument("note", engine.Optional), argument(callback, engine.Optional)},
		Create:     a.atArray(write), Read: a.atArray(http.MethodGet), Update: a.atArray(write), Delete: a.atArray(write),
	}
	if a.secrets != plain {
		hooks.Attributes = append(hooks.Attributes, secret)
	}
	if a.parent == unmanaged {
		return []*engine.Resource{hooks}
	}
	return []*engine.Resource{projects, hooks}
}

func (a *array) atArray(method string) *engine.Operation {
	o := atProject(method)
	o.Match, o.Receipt = []decl.Match{{At: engine.Path{"name"}, Attribute: "name"}}, method != http.MethodGet
	o.Listing = &engine.Listing{Items: engine.Path{"hooks"}}
	if a.place == inPages {
		o.Path, o.Listing.Items = o.Path+"/hooks", engine.Path{"items"}
		if method == http.MethodGet {
			o.Listing = a.paging.declare()
		} else {
			o.Unsent = []engine.Path{{"total"}, {"next"}}
		}
	}
	o.Listing.OmitsEmpty = a.paging.omitsEmpty
	return o
}

// callOf tells the writes of a hook apart by whether the server and the body have it.
func (a *array) callOf(r request) call {
	switch {
	case r.method == http.MethodGet && a.place == inPages:
		return a.paging.callOf(r)
	case r.method == http.MethodGet:
		return readCall
	case r.who == string(project):
		return updateCall
	}
	isOwn := func(name any) bool { return strings.HasPrefix(strings.ToLower(asText(name)), r.who) }
	held := len(a.items.where(func(it *item) bool { return it.owner == r.who }))
	sent := len(slices.DeleteFunc(slices.Clone(a.hooksIn(r)), func(v any) bool {
		it := a.items.find(hook, a.idOf(hook, v))
		return !isOwn(members(v)["name"]) || it != nil && it.owner != r.who
	}))
	return map[int]call{-1: deleteCall, 0: updateCall, 1: createCall}[cmp.Compare(sent, held)]
}

func (a *array) hooksIn(r request) []any {
	if a.place == inPages {
		return elements(members(parse(r.body))["items"])
	}
	return elements(members(parse(r.body))["hooks"])
}

func (a *array) act(at *attempt) answer {
	switch {
	case at.method != http.MethodGet:
		return a.write(at)
	case a.place == inPages:
		return a.page(at, pagedList{paging: a.paging, kind: hook, writtenWhole: true, render: a.render, newFiller: a.addFiller})
	}
	return jsonAnswer(http.StatusOK, a.view(a.shown()))
}

func (a *array) addFiller() *item {
	name := a.next(filler)
	return a.add(item{kind: hook, id: name, values: object{"name": name, "text": theirs}})
}

func (a *array) render(it *item) object {
	v := it.values
	for _, name := range []string{hookSecret, projectToken} {
		if v[name] != nil {
			v = with(v, name, stars)
		}
	}
	if a.secrets == withholds {
		v = with(v, hookSecret, nil)
	}
	if v[callback] != nil {
		v = with(v, callback, strings.Replace(asText(v[callback]), secretMark, shortMask, 1))
	}
	return v
}

// view is the answer to a read of the project, and to any write.
func (a *array) view(all items) object {
	hooks := []any{}
	for _, it := range all.visible(hook) {
		hooks = append(hooks, a.render(it))
	}
	v, name := a.render(all.find(project, projectID)), "hooks"
	if a.place == inPages {
		v, name = object{}, "items"
	}
	if len(hooks) == 0 && a.paging.omitsEmpty {
		return v
	}
	return with(v, name, hooks)
}

func (a *array) write(at *attempt) answer {
	sent := map[string]bool{}
	for _, v := range a.hooksIn(at.request) {
		id := a.idOf(hook, v)
		if id == "" || sent[id] {
			return refusal(http.StatusConflict, "each hook needs a name of its own")
		}
		sent[id] = true
	}
	if at.fault.mishap == doesNothing {
		return jsonAnswer(http.StatusOK, a.view(a.items))
	}
	a.beforeWrite(at)
	if at.method == http.MethodPut && a.place != inPages {
		a.store(at, a.items.find(project, projectID), with(parse(at.body), "hooks", nil))
	}
	for _, it := range a.items.visible(hook).where(func(it *item) bool { return !sent[it.id] }) {
		a.store(at, it, nil)
	}
	for _, v := range a.hooksIn(at.request) {
		id := a.idOf(hook, v)
		it := a.items.find(hook, id)
		if it == nil {
			it = a.add(item{kind: hook, id: id, owner: at.who})
		}
		a.store(at, it, with(v, "name", id))
	}
	return jsonAnswer(http.StatusOK, a.view(a.items))
}

// store deletes the item for nil.
func (a *array) store(at *attempt, it *item, values object) {
	if values != nil {
		kept := object{}
		if a.keepsSecrets {
			kept = with(with(with(kept, hookSecret, it.values[hookSecret]), projectToken, it.values[projectToken]), callback, it.values[callback])
		}
		values = members(mergePatch(kept, values))
	}
	if !equal(values, it.values) {
		a.note(at, it, values, false)
		a.set(it, values)
	}
}

func (a *array) idOf(k resourceKind, value any) string {
	if k == project {
		return asText(members(value)["project"])
	}
	return a.spelling(asText(members(value)["name"]))
}

func (a *array) spelling(name string) string {
	if a.lowerCases {
		return strings.ToLower(name)
	}
	return name
}

func (a *array) holds(name string, wanted, actual any) bool {
	if name == "name" {
		wanted = a.spelling(asText(wanted))
	}
	return name == "project" || name == hookSecret || equal(wanted, actual)
}

func (*array) mayNotPlan(*instance) bool { return false }

func (a *array) mayFail(s *step, all []*step) bool {
	it := a.items.find(hook, a.idOf(hook, s.arguments))
	taken := s.creates() && it != nil && (it.owner != s.address || s.createBeforeDestroy)
	mayDropSecret := slices.ContainsFunc(a.items, func(it *item) bool { return a.hidesFrom(s, it) }) ||
		slices.ContainsFunc(all, func(other *step) bool { return a.mayHideFrom(s, other) })
	return taken || mayDropSecret && !a.saysKeepsSecrets
}

// hidesFrom reports whether the step would write a secret of the item that it does not know, or one that no read would show.
func (a *array) hidesFrom(s *step, it *item) bool {
	if it.kind == project {
		return it.values[projectToken] != nil && (a.place == inPut || s.kind == project)
	}
	known := it.owner == s.address && (s.arguments[hookSecret] != nil || s.plan.action == destroy)
	return it.values[callback] != nil || !known && it.values[hookSecret] != nil || it.owner != s.address && a.secrets == withholds
}

// mayHideFrom reports whether the other step may put such a secret there first. With a deposed entry, a step is its own neighbour.
func (a *array) mayHideFrom(s, other *step) bool {
	if other == s {
		return a.secrets != plain && (s.plan.action == replace && s.createBeforeDestroy || len(s.plan.prior.deposed) > 0)
	}
	return other.kind == hook && (other.arguments[hookSecret] != nil || a.secrets == withholds)
}
