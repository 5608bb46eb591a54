package rules

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestCost(t *testing.T) {
	t.Run("reordered-list-quadratic", reorderingCostsLittle)
	t.Run("replaced-list-quadratic", replacingCostsLittle)
}

// reorderingCostsLittle counts allocations, of which each comparison of two elements makes some.
func reorderingCostsLittle(t *testing.T) {
	cost := func(size int, reversed bool) (allocations float64) {
		rule(t, fmt.Sprint(size, " reversed ", reversed), func(w *world) {
			rules := make([]any, size)
			for i := range rules {
				rules[i] = object{"port": i, "host": fmt.Sprint("s", i)}
			}
			if reversed {
				w.Shows = func(o object) { slices.Reverse(elements(o["rules"])) }
			}
			config := show(object{"rules": rules})
			allocations = testing.AllocsPerRun(1, func() {
				w.state = entry{}
				w.converges(config)
			})
		})
		return allocations
	}
	inOrder, reversed, twice := cost(100, false), cost(100, true), cost(200, true)
	t.Logf("allocations: %.0f in order, %.0f reversed, %.0f for twice as many", inOrder, reversed, twice)
	if reversed > 1.3*inOrder || twice > 2.1*reversed {
		t.Error("a list that the API reorders costs more than its length explains")
	}
}

func replacingCostsLittle(t *testing.T) {
	for attribute, member := range map[string]func(i int) any{
		"rules": func(i int) any { return object{"port": i, "host": "h"} },
		"tags":  func(i int) any { return fmt.Sprint("t", i) },
		"doc":   func(i int) any { return object{"port": i, "host": "h"} },
	} {
		cost := func(size int) (allocations float64) {
			config := func(from int) string {
				members := make([]any, size)
				for i := range members {
					members[i] = member(from + i)
				}
				if attribute == "doc" {
					return show(object{attribute: show(members)})
				}
				return show(object{attribute: members})
			}
			rule(t, fmt.Sprint(attribute, size), func(w *world) {
				allocations = testing.AllocsPerRun(1, func() {
					w.state = entry{}
					w.apply(config(1))
					w.converges(config(1000))
				})
			})
			return allocations
		}
		if few, twice := cost(100), cost(200); twice > 2.2*few {
			t.Errorf("replacing twice as many %s takes %.0f allocations against %.0f", attribute, twice, few)
		}
	}
}

// The elements of a long list keep what the API gave them, although each is edited and they are shuffled.
func TestLongListKeepsItsPartners(t *testing.T) {
	rule(t, "reversed, with one value of two changed outside", func(w *world) {
		const size = 200
		rules := make([]any, size)
		for i := range rules {
			rules[i] = object{"port": i + 1, "host": fmt.Sprint("s", i)}
		}
		w.apply(show(object{"rules": rules}))
		w.Shows = func(o object) {
			slices.Reverse(elements(o["rules"]))
			for _, r := range elements(o["rules"]) {
				r.(object)["host"] = "drifted"
			}
		}
		refreshed := elements(w.ok(w.command().read(w.state)).value.(object)["rules"])
		for i, r := range refreshed {
			w.expect(show(r.(object)["port"]) == fmt.Sprint(i+1) && r.(object)["host"] == "drifted", "each element in its own place")
		}
		w.expect(len(refreshed) == size, "every element")
	})
}

// In a grid each single value is common, and only their combination tells the elements apart.
func TestSimilarElementsFindTheirOwnPartners(t *testing.T) {
	for _, side := range []int{3, 12} {
		rule(t, fmt.Sprint(side*side, " elements"), func(w *world) {
			w.Attribute("rules").Element.Attributes = append(w.Attribute("rules").Element.Attributes, input("proto", engine.String))
			var rules []any
			for i := range side * side {
				rules = append(rules, object{"port": 1 + i/side, "host": fmt.Sprint("s", i%side), "proto": "tcp", "name": "rule", "pin": fmt.Sprint("pin-", 1+i/side, "-s", i%side)})
			}
			w.Shows = func(o object) {
				rand.New(rand.NewPCG(1, 2)).Shuffle(len(rules), reflect.Swapper(o["rules"]))
				for _, r := range elements(o["rules"]) {
					delete(r.(object), "pin")
				}
			}
			w.apply(show(object{"rules": rules}))
			shows := w.Shows
			w.Shows = func(o object) {
				shows(o)
				for _, r := range elements(o["rules"]) {
					r.(object)["proto"] = "udp"
				}
			}
			for _, element := range elements(w.ok(w.command().read(w.state)).value.(object)["rules"]) {
				r := element.(object)
				w.expect(r["pin"] == fmt.Sprint("pin-", r["port"], "-", r["host"]), "each element with its own secret, not "+show(r))
			}
		})
	}
}

func TestMembersAreNotReadAfterEachCall(t *testing.T) {
	rule(t, "twenty new members", func(w *world) {
		tags := w.Attribute("tags")
		tags.Wire, tags.Send = "", decl.OnCall
		w.Update = call("POST", "/things/{id}/add")
		w.Update.EachAdded, w.Update.Changed, w.Update.Receipt = "tags", []string{"tags"}, true
		w.Update.Body = []decl.BodyPart{{At: engine.Path{"tag"}, Attribute: "tags"}}
		w.script(script{to: "POST /things/t1/add", status: 204})
		w.apply(show(object{"tags": strings.Split("abcdefghijklmnopqrst", "")}))
		w.called("POST /things/t1/add", 20)
		w.expect(len(w.calls("GET /things/t1")) < 10, fmt.Sprint("a few reads, not ", len(w.calls("GET /things/t1"))))
	})
}

func TestLookupsShareALongList(t *testing.T) {
	lookUp := func(w *world, p *process, name string) string {
		stub, ok := p.importObject("name=" + name)
		if !ok {
			return "none"
		}
		return stub.value.(object)["id"].(string)
	}
	start := func(w *world) *process {
		w.useLookup()
		for i := range 150 {
			w.put(fmt.Sprint("z", i), fmt.Sprintf(`{"name":"n%d"}`, i))
		}
		p := w.command()
		w.expect(lookUp(w, p, "n0") == "z0", "the first object")
		return p
	}
	rule(t, "once for many names", func(w *world) {
		p := start(w)
		for i := range 20 {
			w.expect(lookUp(w, p, fmt.Sprint("n", i)) == fmt.Sprint("z", i), "the object of that name")
		}
		w.called("GET /things", 1)
	})
	rule(t, "a name that has passed to another object", func(w *world) {
		p := start(w)
		w.put("z1", `{"name":"renamed"}`)
		w.put("z2", `{"name":"n1"}`)
		w.expect(lookUp(w, p, "n1") == "z2" && lookUp(w, p, "renamed") == "z1", "the objects that have the names now")
	})
	rule(t, "a namesake that this process has made", func(w *world) {
		p := start(w)
		w.ok(p.create(`{"name":"n1"}`))
		w.expect(lookUp(w, p, "n1") == "none", "no choice between two objects")
	})
}
