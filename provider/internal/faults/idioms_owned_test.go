package faults

import (
	"net/http"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// storesByName makes the create overwrite a namesake.
func storesByName(l *lab) {
	l.api.On("POST", func(r request, _ func() answer) answer {
		return l.api.Save("/disks/"+r.Body["name"].(string), r.Body)
	})
}

func importedJSONReplaces(l *lab) {
	storesByName(l)
	l.api.Change("/disks/a", `{"name": "a", "layout": {"fs": "ext4", "version": 2}}`)
	l.configure(importBlock("lab_disk.a", "a"), labDisk(`layout = jsonencode({fs = "ext4"})`)).Apply()
	l.expectRequests(writes, 0)
}

func expectNamesakeStays(l *lab, hides hook) {
	storesByName(l)
	l.api.Change("/disks/a", `{"name": "a", "note": "theirs"}`)
	l.api.On("GET", hides)
	l.configure(labDisk()).attemptApply()
	l.expectHeld("/disks/a", `{"name": "a", "note": "theirs"}`)
	l.expectState()
}

func gatewayHidesNamesake(l *lab) {
	expectNamesakeStays(l, first(2, always(answer{Status: http.StatusNotFound, Body: fake.PlainText("default backend - 404")})))
}

func throttleHidesNamesake(l *lab) {
	expectNamesakeStays(l, first(1, always(failure(http.StatusForbidden, "rate limit exceeded"))))
}

func staleReadAfterDestroy(l *lab) {
	storesByName(l)
	l.configure(labDisk(`zone = "x"`)).Apply()
	l.api.lags("/disks/a")
	l.configure(labDisk(`zone = "y"`)).Apply()
	l.expectHeld("/disks/a", `{"name": "a", "zone": "y"}`)
}

// The create has to work, or its error has to name the mapping line that makes it work.
func missingObjectGives500(l *lab) {
	storesByName(l)
	l.api.On("GET", func(_ request, next func() answer) answer {
		a := next()
		if a.Status == http.StatusNotFound {
			a.Status = http.StatusInternalServerError
		}
		return a
	})
	output := l.configure(labDisk()).attemptApply()
	if l.api.Get("/disks/a") == nil {
		l.expectError(output, "mapping", "absence")
	}
}
