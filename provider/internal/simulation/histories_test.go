package simulation

import (
	"testing"
	"testing/synctest"
)

// Histories that random cases have found, and reach too seldom to guard against.

// replay has the same judge as a random case.
func replay(t *testing.T, updating updating, fields []*field, steps func(w *world)) {
	synctest.Test(t, func(t *testing.T) {
		defer drain()
		root := &field{kind: group, required: true, children: append([]*field{{name: "name", kind: text, required: true}}, fields...)}
		w := newWorld(nil, &api{root: root, addressing: assignedID, updating: updating, reading: readAlone, saysKeepsSecrets: true})
		if steps(w); w.broken != "" {
			t.Errorf("%s\n%s", w.broken, w.history())
		}
	})
}

func (w *world) planAndApply(b block, o options) {
	w.configure(b)
	if p, ok := w.plan(o, fault{}); ok {
		w.apply(p, fault{}, false)
	}
}

func TestEarlierMembersThatTheAPIKeepsAreNotItsOwn(t *testing.T) {
	replay(t, put, []*field{{name: "words", kind: words, habit: addsForGood}}, func(w *world) {
		w.planAndApply(block{arguments: object{"name": "ash"}}, options{})
		configured := block{arguments: object{"name": "ash", "words": []any{"ann"}}}
		w.planAndApply(configured, options{})
		w.planAndApply(configured, options{})
	})
}

func TestIgnoredSecretSwitchedToWriteOnlyConverges(t *testing.T) {
	replay(t, put, []*field{{name: "secret", kind: secret, habit: withholds, writeOnly: true}}, func(w *world) {
		w.planAndApply(block{arguments: object{"name": "ash", "secret": secrets[0]}}, options{})
		w.planAndApply(block{
			arguments:     object{"name": "ash", "secret" + writeOnlySuffix: secrets[1], "secret" + versionSuffix: 1.0},
			ignoreChanges: []string{"secret"},
		}, options{})
	})
}

func TestUnknownValueAfterImportKeepsThePlanOfACreateOnlyMap(t *testing.T) {
	replay(t, put, []*field{{name: "labels", kind: labels, createOnly: true}}, func(w *world) {
		w.place(object{"name": "ash", "labels": object{"ann": "red", theirs: theirs}})
		w.importAnew(w.server.things["1"])
		arguments := object{"name": "ash", "labels": object{"ann": "red"}}
		w.planAndApply(block{arguments: arguments}, options{veiled: with(arguments, "name", unknown{})})
	})
}

func TestIgnoredSetStaysUnmanaged(t *testing.T) {
	replay(t, put, []*field{{name: "set", kind: wordSet}}, func(w *world) {
		w.place(object{"name": "ash", "set": []any{theirs}})
		w.importAnew(w.server.things["1"])
		w.planAndApply(block{arguments: object{"name": "birch"}, ignoreChanges: []string{"set"}}, options{})
		w.planAndApply(block{arguments: object{"name": "cedar"}}, options{})
	})
}

func TestDeposedEntrySparesTheLiveObjectAtItsAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer drain()
		root := &field{kind: group, required: true, children: []*field{{name: "name", kind: text, required: true, createOnly: true}}}
		w := newWorld(nil, &api{root: root, addressing: postChosen, updating: put, reading: readAlone})
		b := block{arguments: object{"name": "ash"}, createBeforeDestroy: true}
		w.planAndApply(b, options{})
		w.state.deposed = []entry{w.state.current}
		if w.planAndApply(b, options{}); w.broken != "" || w.server.things["ash"] == nil {
			t.Errorf("%s\n%s", w.broken, w.history())
		}
	})
}
