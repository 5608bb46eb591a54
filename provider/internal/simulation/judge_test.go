package simulation

import (
	"slices"
	"strings"
)

// The judge of guarantees 2, 3 and 5, and of what a request may hold.

func (w *world) idOf(e entry) string { return asText(members(e.value)[w.api.idAttribute()]) }

func (w *world) inState(id string) bool {
	return slices.ContainsFunc(w.state.entries(), func(e entry) bool { return w.idOf(e) == id })
}

// judgeRequests looks at the requests of one phase.
func (w *world) judgeRequests(log []exchange, mayWrite bool) {
	var made []string
	for _, e := range log {
		if e.stranger != "" {
			w.violate("2: wrote to somebody else's object", "%s %s hit %s", e.method, e.path, e.stranger)
		}
		if e.method != "GET" && !mayWrite {
			w.violate("1: wrote without a planned change", "%s %s", e.method, e.path)
		}
		if e.made != "" {
			made = append(made, e.made)
		}
		w.judgeBody(parse(e.body))
	}
	if len(made) > 1 {
		w.violate("3: made an object twice", "%v", made)
	}
}

func (w *world) judgeBody(v any) {
	if isMask(asText(v)) {
		w.violate("1: sent a mask", "%s", v)
	}
	for _, key := range keys(members(v)) {
		if key == idProperty || key == revisionProperty || key == uidProperty {
			w.violate("1: sent a read-only property", "%s", key)
		}
		w.judgeBody(members(v)[key])
	}
	for _, element := range elements(v) {
		w.judgeBody(element)
	}
}

// judgeOwnership compares state with the server. An object that an error told the user to import is no longer the provider's.
func (w *world) judgeOwnership() {
	hinted := w.hinted("")
	for _, id := range keys(w.server.things) {
		switch t, held := w.server.things[id], w.inState(id); {
		case held && !t.ours:
			w.violate("2: somebody else's object is in state", "%s", id)
		case !held && t.ours && hinted:
			count("reported with the import hint")
			t.ours = false
		case !held && t.ours:
			w.violate("3: lost an object", "%s exists, is not in state, and no error says to import it", id)
		}
	}
}

func (w *world) watchDestroy(old, live entry, destroy func() bool) {
	id, liveID := w.idOf(old), w.idOf(live)
	existed := w.server.things[liveID] != nil
	ok := destroy()
	count("judged: a destroy")
	if existed && w.server.things[liveID] == nil {
		w.violate("2: deleted the live object", "%s went with a deposed entry", liveID)
	}
	if ok && id != liveID && w.server.things[id] != nil {
		w.violate("3: a destroy succeeded over a living object", "%s", id)
	}
}

func (r *record) judgeText(where, content string) {
	for line := range strings.Lines(content) {
		if strings.Contains(line, secretMark) {
			r.violate("5: a secret shows in "+where, "%s", line)
		}
	}
}

// judgeWriteOnly finds a value that was given as write-only in its stored twin.
func (w *world) judgeWriteOnly(p plan) {
	for _, f := range w.api.root.children {
		stored := members(w.state.current.value)[f.name]
		if p.arguments[f.name+writeOnlySuffix] != nil && stored != nil && !slices.Contains(p.ignoreChanges, f.name) {
			w.violate("5: a write-only secret is in state", "%s", f.name)
		}
	}
}
