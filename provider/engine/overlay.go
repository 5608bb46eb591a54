package engine

import (
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/upgrade"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

type (
	// Resource declares a managed resource. Overlays change its fields, and add hooks with its methods.
	Resource = overlay.Resource
	// DataSource declares a data source.
	DataSource = overlay.DataSource
	// Action declares an operation that users can invoke.
	Action = overlay.Action
	// EphemeralResource declares values that last for one run.
	EphemeralResource = overlay.EphemeralResource

	// Steps replace parts of a lifecycle.
	Steps = overlay.Steps
	// Step is what one of [Steps] works with.
	Step = overlay.Step
	// Request makes one call with the generated client, for a [Step].
	Request = overlay.Request
	// Write is a request that is about to be sent.
	Write = overlay.Write

	// Values are the attributes of one object or block.
	Values = overlay.Values
	// Field reads one attribute of [Values].
	Field[T any] = overlay.Field[T]
	// Document is a JSON object. Its numbers are json.Number.
	Document = jsonv.Document
	// Upgrade turns stored state of one schema version into the next.
	Upgrade = upgrade.Upgrade
	// APIError is an answer whose status is not a success.
	APIError = transport.APIError
)

// ErrGone says that an object is proven not to exist. A Read step returns it
// to have the object removed from state.
var ErrGone = transport.ErrGone
