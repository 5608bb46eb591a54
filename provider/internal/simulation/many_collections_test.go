package simulation

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file has the APIs with two collections: networks, and hosts that refer to one by its name. It declares them, and answers.

const (
	network resourceKind = "network"
	host    resourceKind = "host"

	// reference is the argument of a host that takes a network's name, and the property that has its id.
	reference = "network_id"
)

// namesakes is what a create does with a name that is taken.
type namesakes string

const (
	overwritten namesakes = "a create overwrites a namesake"
	refused     namesakes = "a create refuses a namesake"
	allowed     namesakes = "namesakes are allowed"
)

type collections struct {
	*manyServer
	paging    paging
	namesakes namesakes
	style     taskStyle
	taskTime  time.Duration
	updating  updating
	reading   reading
	// renumbers says that a change of the text gives a new id, and hidesAbsence that a missing object is answered with 403.
	renumbers, hidesAbsence bool
}

func drawCollections(t *rapid.T, s *manyServer) service {
	c := &collections{
		manyServer: s, paging: drawPaging(t), namesakes: pick(t, overwritten, allowed, refused),
		style:    pickEvenly(t, []taskStyle{noTasks, taskByID, taskByURL, taskWithID, taskByStatus, onlyAccepts, noTasks, taskByID}),
		updating: pick(t, deepPatch, put), reading: pick(t, readAlone, readAlone, pickedOut, sharedRefresh), renumbers: oneIn(t, 3),
	}
	c.hidesAbsence = c.reading == readAlone && oneIn(t, 3)
	if c.style.hasPolls() {
		c.taskTime = pick(t, 0, time.Second, 90*time.Second)
	} else if c.style == onlyAccepts {
		c.taskTime = 2 * time.Second
	}
	return c
}

func (c *collections) String() string {
	return fmt.Sprintf("%s; %s; %s; 403 for a missing object: %t\n  %s (%s); a new text gives a new id: %t\n  %s",
		c.namesakes, c.updating, c.reading, c.hidesAbsence, c.style, c.taskTime, c.renumbers, c.paging)
}

func (c *collections) declare() []*engine.Resource {
	networks, hosts := c.declareKind(network), c.declareKind(host)
	hosts.Attributes = append(hosts.Attributes, engine.Attribute{
		Name: reference, Wire: reference, Mode: engine.Required, Send: engine.OnWrite,
		Reference: &decl.Reference{Resource: string(network), IDPattern: "^id[0-9]+$"},
	})
	if c.namesakes == allowed {
		hosts.Lookup = nil
	}
	return []*engine.Resource{networks, hosts}
}

func (c *collections) declareKind(k resourceKind) *engine.Resource {
	at := func(method, attribute string) *engine.Operation {
		o := operation(method, attribute)
		if o.Path = strings.Replace(o.Path, collection, "/"+string(k)+"s", 1); method != http.MethodGet {
			o.Task, o.Receipt = c.style.declare(), c.style.hasPolls()
		}
		return o
	}
	r := &engine.Resource{
		Name: string(k), Identity: []string{idProperty}, Carried: []string{carriedProperty},
		Attributes: []engine.Attribute{
			{Name: idProperty, Wire: idProperty, Stable: true}, argument("name", engine.Required), argument("text", engine.Required), argument("note", engine.Optional),
			{Name: "zone", Wire: "zone", Mode: engine.Required, Send: engine.OnCreate, Replace: true},
		},
		Create: at(http.MethodPost, ""), Read: at(http.MethodGet, idProperty), Update: at(http.MethodPut, idProperty), Delete: at(http.MethodDelete, idProperty),
		List: at(http.MethodGet, ""), Lookup: &engine.Lookup{Attribute: "name", Unique: c.namesakes == overwritten},
		Timeouts: engine.Timeouts{Create: timeLimit, Update: timeLimit, Delete: timeLimit},
	}
	r.List.Listing = c.paging.declare()
	if c.updating != put {
		r.Update, r.UpdateStyle = at(http.MethodPatch, idProperty), engine.MergePatch
	}
	if c.hidesAbsence {
		r.Absence.Confirm = []int{http.StatusForbidden}
	}
	match := []decl.Match{{At: engine.Path{idProperty}, Attribute: idProperty}}
	switch c.reading {
	case pickedOut:
		r.Read = at(http.MethodGet, "")
		r.Read.Listing, r.Read.Match = c.paging.declare(), match
	case sharedRefresh:
		r.RefreshFromList, r.List.Match = true, match
	}
	return r
}

func argument(name string, mode decl.Mode) engine.Attribute {
	return engine.Attribute{Name: name, Wire: name, Mode: mode, Send: engine.OnWrite}
}

func (*collections) route(r request) (k resourceKind, id string) {
	plural, id, _ := strings.Cut(strings.TrimPrefix(r.path, "/"), "/")
	return resourceKind(strings.TrimSuffix(plural, "s")), id
}

func (c *collections) callOf(r request) call {
	switch _, id := c.route(r); {
	case strings.HasPrefix(r.path, jobs):
		return pollCall
	case r.method == http.MethodGet && id == "":
		return c.paging.callOf(r)
	}
	return callsByMethod[r.method]
}

var callsByMethod = map[string]call{
	http.MethodGet: readCall, http.MethodPost: createCall, http.MethodPut: updateCall, http.MethodPatch: updateCall, http.MethodDelete: deleteCall,
}

func (c *collections) act(a *attempt) answer {
	k, id := c.route(a.request)
	switch c.callOf(a.request) {
	case pollCall:
		return c.poll(c.style, a.request)
	case listCall, laterPageCall:
		return c.page(a, pagedList{paging: c.paging, kind: k, render: withID, newFiller: func() *item { return c.addFiller(k) }})
	case createCall:
		return c.create(a, k, members(parse(a.body)))
	case readCall:
		if it := c.shown().find(k, id); it != nil {
			return jsonAnswer(http.StatusOK, withID(it))
		}
	default:
		if it := c.items.find(k, id); it != nil {
			return c.change(a, it)
		}
	}
	if c.hidesAbsence {
		return refusal(http.StatusForbidden, "not allowed")
	}
	return notFound()
}

func withID(it *item) object { return with(it.values, idProperty, it.id) }

func (c *collections) addFiller(k resourceKind) *item {
	return c.add(item{kind: k, id: c.next("id"), values: object{"name": c.next(filler), "text": theirs, "zone": "north"}})
}

// named also has the items that a task is about to give the name.
func (c *collections) named(k resourceKind, name any) items {
	return c.items.where(func(it *item) bool {
		return it.kind == k && (it.values["name"] == name ||
			slices.ContainsFunc(c.tasks, func(t *task) bool { return t.item == it && !t.ended && t.values["name"] == name }))
	})
}

func (c *collections) create(a *attempt, k resourceKind, body object) answer {
	switch same := c.named(k, body["name"]); {
	case len(same) == 0 || c.namesakes == allowed:
		return c.write(a, c.add(item{kind: k, id: c.next("id"), owner: a.who}), body, false)
	case c.namesakes == refused || same[0].busy:
		return refusal(http.StatusConflict, "the name is taken")
	default:
		count("a create that overwrites")
		return c.write(a, same[0], body, false)
	}
}

func (c *collections) change(a *attempt, it *item) answer {
	if it.busy {
		return refusal(http.StatusConflict, "a task is at work on it")
	}
	if a.method == http.MethodDelete {
		return c.write(a, it, nil, false)
	}
	base := it.values
	if a.method == http.MethodPut {
		base = nil
	}
	values := with(mergePatch(base, parse(a.body)), "zone", it.values["zone"])
	if c.namesakes != allowed && slices.ContainsFunc(c.named(it.kind, values["name"]), func(other *item) bool { return other != it }) {
		return refusal(http.StatusConflict, "the name is taken")
	}
	return c.write(a, it, values, c.renumbers && values["text"] != it.values["text"])
}

// write gives the item its values, or deletes it for nil, once a task has ended. Without tasks that is at once.
func (c *collections) write(a *attempt, it *item, values object, renumbers bool) answer {
	t := &task{item: it, objectID: it.id, values: values, due: time.Now().Add(c.taskTime), fails: a.fault.mishap == taskFails}
	if a.fault.mishap == taskOutlasts {
		t.due = time.Now().Add(longTask)
	}
	if renumbers {
		count("an update that gives a new id")
		t.objectID = c.next("id")
	}
	t.finish = func() { c.set(it, it.values) } // which removes one that was never made
	if !t.fails && a.fault.mishap != doesNothing {
		c.note(a, it, values, renumbers)
		it.nextID = t.objectID
		t.finish = func() {
			if c.beforeWrite(a); renumbers {
				it.formerIDs, it.id = append(it.formerIDs, it.id), t.objectID
			}
			c.set(it, values)
		}
	}
	c.startTask(t)
	count(string(c.style))
	return c.answerWrite(a, t)
}

func (c *collections) answerWrite(a *attempt, t *task) answer {
	status := map[string]int{http.MethodPost: http.StatusCreated, http.MethodPut: http.StatusOK, http.MethodPatch: http.StatusOK, http.MethodDelete: http.StatusNoContent}[a.method]
	if c.style == onlyAccepts {
		status = http.StatusAccepted
	}
	switch {
	case c.style.hasPolls():
		return c.style.receipt(t)
	case t.values == nil:
		return answer{status: status}
	}
	return jsonAnswer(status, with(t.values, idProperty, t.objectID))
}

func (*collections) idOf(_ resourceKind, value any) string { return asText(members(value)[idProperty]) }

func (c *collections) holds(name string, wanted, actual any) bool {
	if name != reference {
		return equal(wanted, actual)
	}
	target := c.items.find(network, asText(actual))
	return target != nil && target.values["name"] == wanted
}

func (c *collections) mayNotPlan(i *instance) bool {
	if i.kind != host || i.arguments == nil {
		return false
	}
	targets := len(c.named(network, i.arguments[reference]))
	return targets > 1 || targets == 0 && i.needs == nil
}

func (c *collections) mayFail(s *step, _ []*step) bool {
	if s.arguments == nil {
		return false
	}
	// An object of somebody else's is a second target once the configuration's own has the name too.
	ambiguous := s.needs != nil && len(c.named(network, s.arguments[reference]).where(func(it *item) bool { return it.owner != s.needs.address })) > 0
	taken := slices.ContainsFunc(c.named(s.kind, s.arguments["name"]), func(it *item) bool {
		return it.id != c.idOf(s.kind, s.plan.prior.current.value) || s.plan.action == replace && s.createBeforeDestroy
	})
	return c.mayNotPlan(s.instance) || ambiguous || taken && c.namesakes != allowed
}
