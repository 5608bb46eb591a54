package faults

import (
	"maps"
	"net/http"
)

// This file holds the hooks that several cases share.

// always answers without acting.
func always(a answer) hook { return func(request, func() answer) answer { return a } }

// afterActing does what was asked, and then gives another answer.
func afterActing(a answer) hook {
	return func(_ request, next func() answer) answer {
		next()
		return a
	}
}

// first limits a hook to that many requests.
func first(count int, h hook) hook {
	return func(r request, next func() answer) answer {
		if count == 0 {
			return next()
		}
		count--
		return h(r, next)
	}
}

// when limits a hook to the requests with such a body.
func when(condition func(body object) bool, h hook) hook {
	return func(r request, next func() answer) answer {
		if condition(r.Body) {
			return h(r, next)
		}
		return next()
	}
}

// takes edits what the server is about to store.
func takes(edit func(body object)) hook {
	return func(r request, next func() answer) answer {
		edit(r.Body)
		return next()
	}
}

// fills supplies the properties that a write leaves out.
func fills(defaults string) hook {
	return takes(func(body object) { maps.Copy(body, patched(decode(defaults), patched(body, nil))) })
}

// shows edits the object in a successful answer, or each object of a list, and not the store.
func shows(edit func(shown object)) hook {
	return func(_ request, next func() answer) answer {
		a := next()
		if a.Status != http.StatusOK {
			return a
		}
		switch body := a.Body.(type) {
		case object:
			edit(body)
		case []object:
			for _, member := range body {
				edit(member)
			}
		}
		return a
	}
}

// wraps puts a successful answer into an envelope.
func wraps(property string) hook {
	return func(_ request, next func() answer) answer {
		a := next()
		if a.Status == http.StatusOK {
			a.Body = object{property: a.Body}
		}
		return a
	}
}

// noContent turns a successful answer into a 204.
func noContent(_ request, next func() answer) answer {
	a := next()
	if a.Status == http.StatusOK {
		return answer{Status: http.StatusNoContent}
	}
	return a
}

// lags makes the first read after each update show the object as it was before.
func (s *server) lags(at string) {
	var stale object
	s.On(" "+at+"$", func(r request, next func() answer) answer {
		if r.Method != http.MethodGet {
			stale = s.Get(at)
			return next()
		}
		if stale == nil {
			return next()
		}
		defer func() { stale = nil }()
		return success(stale)
	})
}

func located(status int, location string) answer {
	return answer{Status: status, Header: http.Header{"Location": {location}}}
}

func retryAfter(status int, seconds string) answer {
	return answer{Status: status, Header: http.Header{"Retry-After": {seconds}}}
}
