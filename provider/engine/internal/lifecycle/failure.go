package lifecycle

import (
	"errors"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// failure is an error that tfsmith verify acts on, and has to know whatever its words.
type failure struct {
	error
	description.Failure
}

func (f failure) Unwrap() error { return f.error }

// ofKind gives a pointer, so that errors stay comparable.
func ofKind(kind description.FailureKind, err error, places ...tree.Place) error {
	return &failure{err, description.Failure{Kind: kind, Places: compileEach(places, func(at tree.Place) string { return string(at) })}}
}

// markOf is empty unless tfsmith verify runs the provider.
func (s *Session) markOf(err error) string {
	if f, typed := errors.AsType[*failure](err); typed && s.provider.Process.Verified != nil {
		return f.Mark()
	}
	return ""
}

func (o *Instance) warnOfFailedWrite(summary, detail string) {
	o.Warn(summary, detail+o.Session.markOf(ofKind(description.WriteFailed, nil)))
}
