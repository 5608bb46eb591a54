package verify_test

import (
	"fmt"
	"net/http"
	"path"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// habit is a way in which a server differs from the plain store.
type habit = func(api *fake.Server)

// next is the rest of the server, as a hook sees it.
type next = func() fake.Answer

func holds(at, object string) habit {
	return func(api *fake.Server) { api.Put(at, fake.Decode(object)) }
}

func stores(edit func(object, old fake.Object)) habit {
	return func(api *fake.Server) { api.Stores = edit }
}

func shows(edit func(object fake.Object)) habit {
	return func(api *fake.Server) { api.Shows = edit }
}

func on(pattern string, hook fake.Hook) habit {
	return func(api *fake.Server) { api.On(pattern, hook) }
}

func answers(pattern string, answer fake.Answer) habit {
	return on(pattern, func(fake.Request, next) fake.Answer { return answer })
}

// refuses answers 400 to a write that would leave a bad object.
func refuses(pattern, message string, isBad func(object fake.Object) bool) habit {
	return func(api *fake.Server) {
		api.On(pattern, func(r fake.Request, next next) fake.Answer {
			if r.Body != nil && isBad(fake.Patched(api.Get(r.Path), r.Body)) {
				return fake.Failure(http.StatusBadRequest, message)
			}
			return next()
		})
	}
}

// wraps edits the answers that have an object.
func wraps(pattern string, wrap func(object fake.Object) any) habit {
	return on(pattern, func(_ fake.Request, next next) fake.Answer {
		answer := next()
		if object, isObject := answer.Body.(fake.Object); isObject && answer.Status == http.StatusOK {
			answer.Body = wrap(object)
		}
		return answer
	})
}

// byName has a create put the object under its name, which must be free.
func byName(api *fake.Server) {
	api.On("POST", func(r fake.Request, _ next) fake.Answer {
		at := path.Join(r.Path, text(r.Body["name"]))
		if api.Get(at) != nil {
			return fake.Failure(http.StatusConflict, "exists")
		}
		return api.Save(at, r.Body)
	})
}

// silent takes the body out of the answers to writes that succeed.
func silent(api *fake.Server) { wraps("POST|PUT", func(fake.Object) any { return nil })(api) }

// text is empty for a value that is absent.
func text(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func (w *world) has(habits ...habit) *world {
	for _, h := range habits {
		h(w.api)
	}
	return w
}
