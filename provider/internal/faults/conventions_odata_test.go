package faults

import (
	"fmt"
	"net/http"
	"strings"
)

// odataKeys has a service that demands If-Match without declaring it, gives its tags in the body alone, and links pages unasked.
func odataKeys(l *lab) {
	l.api.On("POST /Cars$", func(r request, _ func() answer) answer {
		id := len(l.api.Paths()) + 1
		return l.api.Save(fmt.Sprintf("/Cars(%d)", id), patched(r.Body, object{"ID": id, "@odata.etag": `W/"0"`}))
	})
	l.api.On("POST /Drivers$", func(r request, _ func() answer) answer {
		return l.api.Save(fmt.Sprintf("/Drivers(Depot=%v,Name='%s')", r.Body["Depot"], strings.ReplaceAll(r.Body["Name"].(string), "'", "''")), r.Body)
	})
	l.api.On(`(PATCH|DELETE) /Cars\(`, func(r request, next func() answer) answer {
		if sent := r.Header.Get("If-Match"); sent == "" {
			return failure(http.StatusPreconditionRequired, "If-Match is required")
		} else if sent != l.api.Get(r.Path)["@odata.etag"] {
			return failure(http.StatusPreconditionFailed, "the entity tag does not match")
		}
		l.api.Change(r.Path, `{"@odata.etag": "W/\"1\""}`)
		return noContent(r, next)
	})
	l.api.On("GET /Cars$", func(r request, _ func() answer) answer {
		if !queryOf(r).Has("$skiptoken") {
			return success(object{"value": []object{}, "@odata.nextLink": "Cars?$skiptoken=0"})
		}
		return success(object{"value": l.api.List("/")})
	})
	l.configure(resource("lab_car.a", `model = "one"`)).Apply()
	l.expectValue(`join(" ", data.lab_cars.a.value[*].model)`, "one", resource("lab_car.a", `model = "one"`), dataSource("lab_cars"))
	l.configure(resource("lab_car.a", `model = "two"`), resource("lab_driver.a", "depot = 7", `name = "O'Neil"`)).Converge()
	l.expectObjects("/Cars(1)", "/Drivers(Depot=7,Name='O''Neil')")
	l.expectHeld("/Cars(1)", `{"ID": 1, "Model": "two", "@odata.etag": "W/\"1\""}`)
	l.Destroy()
	l.expectObjects()
}
