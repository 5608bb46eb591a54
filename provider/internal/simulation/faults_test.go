package simulation

import (
	"fmt"
	"net/http"
	"slices"

	"pgregory.net/rapid"
)

// call is a kind of request.
type call string

const (
	createCall    call = "create"
	readCall      call = "read"
	updateCall    call = "update"
	deleteCall    call = "delete"
	listCall      call = "list"
	laterPageCall call = "later page"
	pollCall      call = "poll"
	elsewhere     call = "other"
)

func (c call) writes() bool { return c == createCall || c == updateCall || c == deleteCall }

type mishap string

// These stand in place of the API's answer.
const (
	throttled   mishap = "429"
	overtaken   mishap = "429, and an outside change during the wait"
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
	json404     mishap = "JSON 404"
	forbidden   mishap = "403"
	echoes      mishap = "400 that echoes the request"
	errorBody   mishap = "200 with an error"
	emptyObject mishap = "200 with {}"
	nullBody    mishap = "200 with null"
	onlyMessage mishap = "202 with a message"
	noContent   mishap = "204"
)

// With these the API answers by itself, and does something else than usual.
const (
	lagging      mishap = "stale reads"
	staleOnce    mishap = "one read from before the last write"
	doesNothing  mishap = "2xx that does nothing"
	taskFails    mishap = "task that fails"
	taskOutlasts mishap = "task that outlasts the time limit"
	interrupted  mishap = "interrupt"
	loses        mishap = "list that loses an item"
	gains        mishap = "list that gains an item"
	endsShort    mishap = "list that ends short"
)

var (
	blankMishaps    = []mishap{emptyObject, nullBody, noContent}
	doubtfulMishaps = slices.Concat([]mishap{errorBody, onlyMessage}, blankMishaps, []mishap{forbidden, plain404, echoes})
)

func (m mishap) replacesAnswer() bool {
	return !slices.Contains([]mishap{"", lagging, staleOnce, doesNothing, taskFails, taskOutlasts, interrupted, loses, gains, endsShort}, m)
}

// soundsWell reports a 2xx that has neither the object nor an error.
func (m mishap) soundsWell() bool { return m == onlyMessage || slices.Contains(blankMishaps, m) }

// fault strikes some requests of one kind. The zero value strikes none.
type fault struct {
	mishap mishap
	call   call
	// who is the instance whose requests are struck, or empty for all.
	who         string
	spare, hits int // how many requests pass first, and how many are struck then
	afterActing bool
	lag         int
	// meanwhile is the change that goes with overtaken. It is drawn beforehand, since only the test's own goroutine may draw.
	meanwhile func()
	struck    bool
}

const always = 1 << 30

// drawEffect settles whether a write that the fault strikes is carried out, and when reads show it.
func (f *fault) drawEffect(t *rapid.T) {
	switch f.mishap {
	case lagging:
		f.afterActing, f.lag = true, pick(t, 1, 2, 8)
	case accepted:
		f.afterActing, f.lag = true, pick(t, 0, 2, 8)
	case seeOther:
		f.afterActing = true
	case overtaken:
		f.spare, f.hits = 0, 1
	case status500, status502, status503, reset, found, onlyMessage, emptyObject, nullBody, noContent:
		f.afterActing = !oneIn(t, 2)
	}
}

// swallows reports a write that is not carried out, with no sign of that in its answer.
func (f fault) swallows() bool {
	return f.call.writes() && (f.mishap == doesNothing || f.mishap.soundsWell() && !f.afterActing)
}

func (f fault) String() string {
	text := fmt.Sprintf("%s%s, at the %s call", prefix(f.who), f.mishap, f.call)
	if f.call.writes() && f.mishap.replacesAnswer() {
		text += map[bool]string{true: ", which is carried out", false: ", which is not carried out"}[f.afterActing]
	}
	if f.lag > 0 {
		text += fmt.Sprintf("; %d stale reads follow", f.lag)
	}
	return text
}

// strikes uses up a hit if it reports true.
func (f *fault) strikes(who string, c call) bool {
	if f.call != c || f.hits == 0 || f.who != "" && f.who != who {
		return false
	}
	if f.spare > 0 {
		f.spare--
		return false
	}
	if !f.struck {
		count("fault: " + string(f.mishap))
	}
	f.hits, f.struck = f.hits-1, true
	return true
}

// answer takes the address of the object that the request is about.
func (m mishap) answer(r request, address string) answer {
	page := func(status int, contentType, body string) answer {
		return answer{status, http.Header{"Content-Type": {contentType}}, body}
	}
	headed := func(status int, name, value string) answer {
		return answer{status: status, header: http.Header{name: {value}}}
	}
	return map[mishap]answer{
		throttled:   headed(http.StatusTooManyRequests, "Retry-After", "30"),
		overtaken:   headed(http.StatusTooManyRequests, "Retry-After", "45"),
		unavailable: headed(http.StatusServiceUnavailable, "Retry-After", "30"),
		status500:   refusal(http.StatusInternalServerError, "something broke"),
		status502:   page(http.StatusBadGateway, "text/html", "<html>Bad gateway</html>"),
		status503:   page(http.StatusServiceUnavailable, "text/plain", "upstream timed out"),
		reset:       {},
		found:       headed(http.StatusFound, "Location", "/welcome"),
		seeOther:    headed(http.StatusSeeOther, "Location", address),
		accepted:    headed(http.StatusAccepted, "Location", "/jobs/1"), // 1 may also be an object's id
		html404:     page(http.StatusNotFound, "text/html", "<html>Not found</html>"),
		plain404:    page(http.StatusNotFound, "text/plain", "404 page not found"),
		json404:     refusal(http.StatusNotFound, "no such page"),
		forbidden:   refusal(http.StatusForbidden, "not allowed"),
		echoes:      refusal(http.StatusBadRequest, "refused "+r.authorization+" "+r.body),
		errorBody:   jsonAnswer(http.StatusOK, object{"success": false, "errors": []any{object{"code": 7, "message": "try later"}}}),
		emptyObject: jsonAnswer(http.StatusOK, object{}),
		nullBody:    jsonAnswer(http.StatusOK, nil),
		onlyMessage: jsonAnswer(http.StatusAccepted, object{"message": "working on it"}),
		noContent:   {status: http.StatusNoContent},
	}[m]
}
