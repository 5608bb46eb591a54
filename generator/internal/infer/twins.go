package infer

import (
	"slices"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// speltOut is a spec without the operations that have a twin, since only the twins show what lies below what.
func speltOut(spec *api.Spec) *api.Spec {
	hasTwin := map[*api.Operation]bool{}
	for _, op := range spec.Operations {
		hasTwin[op.Joined] = true
	}
	kept := *spec
	kept.SetOperations(slices.DeleteFunc(slices.Clone(spec.Operations), func(op *api.Operation) bool { return hasTwin[op] }))
	return &kept
}

// isCall reports whether an operation that a mapping has is one that inference has, or its twin.
func isCall(mapped, inferred *api.Operation) bool {
	return mapped == inferred || mapped == inferred.Joined
}

func (e Existing) maps(op *api.Operation) bool { return e.mapped[op] || e.mapped[op.Joined] }
