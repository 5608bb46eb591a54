package lifecycle

import (
	"fmt"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// privateFormat is the format of the private state that this release writes.
const privateFormat = 1

// unnumbered has the fields of private state from before it had a format.
type unnumbered struct {
	// TracksSecrets says that ReadBacks records which write-only values have been sent.
	TracksSecrets bool `json:"tracks_secrets,omitempty"`
}

// Load gives the instance its stored state, with the marks of private state in today's format.
func (o *Instance) Load(state tree.Value, private PrivateState) error {
	if private.Format > privateFormat {
		return fmt.Errorf("a later release of the provider wrote the state of this %s, whose private part has format %d. "+
			"The state is unchanged. Use that release, or a later one", o.TypeName(), private.Format)
	}
	o.State, o.Private = o.withMarks(o.Joined(state), private), private
	if private.Format == 0 {
		o.State = tree.WithSecretMarks(o.Root, o.State, private.TracksSecrets)
	}
	if o.Session != nil {
		o.Session.Conceal(o.Root, o.State)
	}
	return o.understand()
}

// finishMigration converts what only a read can.
func (o *Instance) finishMigration(state, actual tree.Value) tree.Value {
	if o.Private.Format == 0 {
		return tree.WithMemberMarks(o.Root, state, actual)
	}
	return state
}
