package plugin

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/tfsmith/tfsmith/provider/engine/internal/jsonv"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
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
