package rules

import "testing"

func TestImportIDThatFitsInTwoWays(t *testing.T) {
	inZones := func(w *world) {
		w.Identity = []string{"zone", "id"}
		w.put("t1", `{"name":"a"}`)
	}
	refuses := func(w *world, id, remedy string) {
		w.expect(failed(w.command().importObject(id)), "a refusal")
		w.said(remedy)
	}
	rule(t, "a template", func(w *world) {
		inZones(w)
		w.ImportID = "{zone}-{id}"
		refuses(w, "eu-west-t1", "zone=eu-west,id=t1")
		w.state = w.ok(w.command().importObject("zone=eu-west,id=t1"))
		w.stores("zone", `"eu-west"`)
	})
	rule(t, "two parts that take slashes", func(w *world) {
		inZones(w)
		w.Attribute("zone").Slashes, w.Attribute("id").Slashes = true, true
		refuses(w, "eu/west/t1", "zone=eu/west,id=t1")
	})
	rule(t, "the one part that takes slashes gets them", func(w *world) {
		inZones(w)
		w.Attribute("zone").Slashes = true
		w.state = w.ok(w.command().importObject("eu/west/t1"))
		w.stores("zone", `"eu/west"`)
	})
	rule(t, "a slash to spare, where the API has an object for another split", func(w *world) {
		inZones(w)
		refuses(w, "eu/west/t1", "zone=eu/west,id=t1")
		w.put("10.0.0.0/8", named)
		w.state = w.ok(w.command().importObject("eu/10.0.0.0/8"))
	})
	rule(t, "an id that looks like a name", func(w *world) {
		w.useLookup()
		w.put("name=a", renamed)
		w.state = w.ok(w.command().importObject("name=a"))
		w.stores("id", `"name=a"`)
		w.put("t1", named)
		refuses(w, "name=a", "id=t1")
	})
}
