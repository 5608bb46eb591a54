package simulation

import (
	"fmt"
	"net/http"
	"strings"

	"pgregory.net/rapid"
)

// call is a kind of request.
type call string

const (
	createCall call = "create"
	readCall   call = "read"
	updateCall call = "update"
	deleteCall call = "delete"
	listCall   call = "list"
	elsewhere  call = "other"
)

type mishap string

const (
	lagging     mishap = "stale reads"
	throttled   mishap = "429"
	unavailable mishap = "503 with Retry-After"
	status500   mishap = "500"
	status502   mishap = "502"
	status503   mishap = "503"
	reset       mishap = "reset"
	found       mishap = "302"
	seeOther    mishap = "303"
	accepted    mishap = "202"
	html404     mishap = "HTML 404"
	plain404    mishap = "plain 404"
	echoes      mishap = "400 that echoes the request"
)

var (
	readMishaps  = []mishap{status500, plain404, html404, throttled, unavailable, status502, status503, reset, found, echoes}
	writeMishaps = append([]mishap{lagging, accepted, status503, seeOther, echoes}, readMishaps...)
)

// fault strikes some requests of one kind. The zero value strikes none.
type fault struct {
	mishap      mishap
	call        call
	spare, hits int // how many requests pass first, and how many are struck then
	afterActing bool
	lag         int
	struck      bool
}

const always = 1 << 30

func drawFault(t *rapid.T, calls ...call) fault {
	f := fault{call: pick(t, calls...), hits: pick(t, 1, always, 2)}
	if f.call == readCall || f.call == listCall {
		f.mishap, f.spare = pick(t, readMishaps...), pick(t, 0, 1, 2)
		return f
	}
	f.mishap = pick(t, writeMishaps...)
	if f.call == updateCall {
		f.spare = pick(t, 0, 0, 1, 2) // a later call of several
	}
	switch f.mishap {
	case lagging:
		f.afterActing, f.lag = true, pick(t, 1, 2, 8)
	case accepted:
		f.afterActing, f.lag = true, pick(t, 0, 2, 8)
	case seeOther:
		f.afterActing = true
	case status500, status502, status503, reset, found:
		f.afterActing = !oneIn(t, 2)
	}
	return f
}

func (f fault) String() string {
	return fmt.Sprintf("%s, to the %s call (after acting: %t, stale reads: %d)", f.mishap, f.call, f.afterActing, f.lag)
}

func (s *server) disturb(e *exchange) answer {
	f := &s.fault
	if f.call != s.callOf(e.request) || f.hits == 0 {
		return s.act(e, 0)
	}
	if f.spare > 0 {
		f.spare--
		return s.act(e, 0)
	}
	if !f.struck {
		count("fault: " + string(f.mishap))
	}
	f.hits, f.struck = f.hits-1, true
	var usual answer
	if f.afterActing {
		usual = s.act(e, f.lag)
	}
	if f.mishap == lagging || usual.status == http.StatusNotFound {
		return usual
	}
	return f.answer(e)
}

func (f fault) answer(e *exchange) answer {
	page := func(status int, contentType, body string) answer {
		return answer{status, http.Header{"Content-Type": {contentType}}, body}
	}
	headed := func(status int, name, value string) answer {
		return answer{status: status, header: http.Header{name: {value}}}
	}
	place := collection + "/" + e.target()
	if e.path == collection {
		place = strings.TrimSuffix(collection+"/"+e.made, "/")
	}
	return map[mishap]answer{
		throttled:   headed(http.StatusTooManyRequests, "Retry-After", "30"),
		unavailable: headed(http.StatusServiceUnavailable, "Retry-After", "30"),
		status500:   jsonAnswer(http.StatusInternalServerError, object{"message": "something broke"}),
		status502:   page(http.StatusBadGateway, "text/html", "<html>Bad gateway</html>"),
		status503:   page(http.StatusServiceUnavailable, "text/plain", "upstream timed out"),
		reset:       {},
		found:       headed(http.StatusFound, "Location", "/welcome"),
		seeOther:    headed(http.StatusSeeOther, "Location", place),
		accepted:    headed(http.StatusAccepted, "Location", "/jobs/1"), // 1 may also be an object's id
		html404:     page(http.StatusNotFound, "text/html", "<html>Not found</html>"),
		plain404:    page(http.StatusNotFound, "text/plain", "404 page not found"),
		echoes:      jsonAnswer(http.StatusBadRequest, object{"message": "refused " + e.authorization + " " + e.body}),
	}[f.mishap]
}

// calm ends the fault, and lets reads catch up.
func (s *server) calm() { s.fault, s.stale = fault{}, map[string]*staleView{} }
