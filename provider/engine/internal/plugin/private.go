package plugin

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

const (
	stateKey = "tfsmith"
	// noteKey holds a PlanNote from a plan to its apply, and never reaches state.
	noteKey = "tfsmith_plan"
)

// privateStore is the framework's, whose own type cannot be imported.
type privateStore interface {
	GetKey(context.Context, string) ([]byte, diag.Diagnostics)
	SetKey(context.Context, string, []byte) diag.Diagnostics
}

// loadPrivate gives absent if nothing is stored under the key.
func loadPrivate[T lifecycle.PrivateState | tree.PlanNote](ctx context.Context, private privateStore, key string, absent T) (T, error) {
	var m T
	data, _ := private.GetKey(ctx, key) // fails only for a reserved key
	if data == nil {
		return absent, nil
	}
	if err := json.Unmarshal(data, &m); err != nil {
		return m, fmt.Errorf("the object's private state is damaged (%w); remove the object from state and import it", err)
	}
	return m, nil
}

func storePrivate(ctx context.Context, m lifecycle.PrivateState, private privateStore) diag.Diagnostics {
	return append(private.SetKey(ctx, stateKey, []byte(jsonv.Text(m))), private.SetKey(ctx, noteKey, nil)...)
}

// ensurePrivate gives every plan our key, so that a tainted object's destroy does not take its state for another provider's.
func ensurePrivate(ctx context.Context, m lifecycle.PrivateState, private privateStore) diag.Diagnostics {
	if data, _ := private.GetKey(ctx, stateKey); data != nil {
		return nil
	}
	return private.SetKey(ctx, stateKey, []byte(jsonv.Text(m)))
}

// markInherited replaces private state that lacks our key, which the framework would make look like none.
func (s server) markInherited(typeName string, private []byte) []byte {
	var keys map[string]json.RawMessage
	_ = json.Unmarshal(private, &keys) // what is no object has no key
	if len(private) == 0 || keys[stateKey] != nil || s.compiled.Find(description.ResourceKind, typeName) == nil {
		return private
	}
	marked, _ := json.Marshal(map[string][]byte{stateKey: []byte(jsonv.Text(lifecycle.InheritedState()))}) // bytes always encode
	return marked
}

func (s server) ReadResource(ctx context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	req.Private = s.markInherited(req.TypeName, req.Private)
	return s.frameworkServer.ReadResource(ctx, req)
}

func (s server) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	req.PriorPrivate = s.markInherited(req.TypeName, req.PriorPrivate)
	return s.frameworkServer.PlanResourceChange(ctx, req)
}
