package plugin

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
)

// entry is what the CLI stores of an object.
type entry struct {
	state    *tfprotov6.DynamicValue
	identity *tfprotov6.ResourceIdentityData
	private  []byte
}

// load starts an operation on an object, which is new if its state is null. It is nil if the state cannot be read.
func (s *Server) load(t *lifecycle.ResourceType, encoded *tfprotov6.DynamicValue, private Private, report report) *lifecycle.Instance {
	o := &lifecycle.Instance{ResourceType: t, Session: s.session.Load()}
	state, ok := report.decode(t.Root, encoded)
	if !ok {
		return nil
	}
	if state.Null() {
		return o
	}
	stored, err := unpacked(private.State, lifecycle.AnonymousState())
	if err == nil {
		err = o.Load(state, stored)
	}
	if report.failed("Cannot read the state", err) {
		return nil
	}
	return o
}

// store takes the result of an operation, failed or not.
func (e *entry) store(o *lifecycle.Instance) {
	e.state = tfschema.Encode(o.Root, o.Split(o.WithBuiltID(o.State)))
	if !o.State.Known() {
		return
	}
	if o.Addressed(o.State) {
		e.identity = identityOf(o.ResourceType, o.State)
	}
	e.private = Private{State: packed(o.PrivateStateOf(o.State, o.Private))}.Bytes()
}
