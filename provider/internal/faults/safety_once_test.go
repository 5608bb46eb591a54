package faults

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/fake"
)

func acceptedUpdate(l *lab) {
	l.configure(resource("lab_crate.a", `name = "one"`)).Apply()
	var pending func() answer
	var due time.Time
	l.api.On("/crates/1", func(r request, next func() answer) answer {
		if r.Method == http.MethodPatch {
			pending, due = next, time.Now().Add(3*time.Second)
			return retryAfter(http.StatusAccepted, "3")
		}
		if pending != nil && !time.Now().Before(due) {
			pending()
			pending = nil
		}
		return next()
	})

	l.expectNoWarning(l.configure(resource("lab_crate.a", `name = "two"`)).Apply())
	// Only a read lets the change take effect, so this holds only if the apply kept reading.
	l.expectHeld("/crates/1", `{"id": "1", "name": "two"}`)
	l.expectRequests("PATCH", 1)
}

func duplicates(l *lab) {
	vault := resource("lab_vault.a", `name = "n"`)
	unavailable := answer{Status: http.StatusServiceUnavailable, Body: fake.PlainText("no healthy upstream")}
	noRoute := always(answer{Status: http.StatusNotFound, Body: fake.PlainText("404 page not found")})
	expectOneVault := func(l *lab, posts int) {
		l.t.Helper()
		l.expectRequests("POST", posts)
		l.expectObjects("/vaults/1")
		l.expectState("lab_vault.a")
	}
	withList := func(name string, test func(*lab)) {
		l.part(name, func(l *lab) {
			l.api.On("GET /vaults$", wraps("items"))
			test(l.configure(vault))
		})
	}
	bare := func(name string, test func(*lab)) {
		l.part(name, func(l *lab) {
			l.use("bare")
			test(l.configure(vault))
		})
	}

	withList("503 after the create", func(l *lab) {
		l.api.On("POST", first(1, afterActing(unavailable)))
		l.Apply()
		expectOneVault(l, 1)
	})
	withList("503 before the create", func(l *lab) {
		l.api.On("POST", first(1, always(unavailable)))
		l.Apply()
		expectOneVault(l, 2)
	})
	bare("503 and no lookup", func(l *lab) {
		l.api.On("POST", first(1, afterActing(unavailable)))
		l.expectError(l.attemptApply(), "503", "import")
		l.expectObjects("/vaults/1")
	})
	bare("503 with Retry-After and no lookup", func(l *lab) {
		l.api.On("POST", first(1, always(retryAfter(http.StatusServiceUnavailable, "1"))))
		l.Apply()
		expectOneVault(l, 2)
	})
	withList("plain 404 of a listed object", func(l *lab) {
		l.Apply()
		l.api.On("GET /vaults/1", noRoute)
		l.expectError(l.attemptApply(), "404")
		expectOneVault(l, 1)
	})
	bare("plain 404 and no list", func(l *lab) {
		l.Apply()
		l.api.On("GET /vaults/1", noRoute)
		l.expectError(l.attemptApply(), "404", "absence")
		expectOneVault(l, 1)
	})
}

func seeOtherDuplicates(l *lab) {
	for _, status := range []int{http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusNotFound} {
		l.part(strconv.Itoa(status), func(l *lab) {
			l.api.On("POST", func(_ request, next func() answer) answer {
				return located(http.StatusSeeOther, fmt.Sprint("/crates/", next().Body.(object)["id"]))
			})
			l.api.On("GET", first(1, always(failure(status, "not yet"))))
			l.configure(resource("lab_crate.a", `name = "one"`)).Apply()
			l.expectObjects("/crates/1")
			l.expectState("lab_crate.a")
			l.Expect("lab_crate.a", "id", "1")
		})
	}
}

func serverRespellsID(l *lab) {
	l.api.On("POST /slots", func(r request, _ func() answer) answer {
		name := strings.ToLower(strings.ReplaceAll(fmt.Sprint(r.Body["name"]), " ", "-"))
		if l.api.Get("/slots/"+name) != nil {
			return failure(http.StatusConflict, "the name is taken")
		}
		return l.api.Save("/slots/"+name, object{"name": name})
	})
	l.configure(resource("lab_slot.a", `name = "My Slot"`)).Converge()
	l.expectObjects("/slots/my-slot")
	l.expectRequests(writes, 1)
	l.Destroy()
	l.expectObjects()
}
