package model

import (
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Outcomes lists the conditions that a call of the create or the update makes true without sending a value, as a start does. Each has values.
func (r *Resource) Outcomes(op *Operation) (outcomes []Condition) {
	for _, c := range op.When {
		a := c.Attribute
		if a.Attribute == nil {
			continue
		}
		isPurpose := slices.Contains(op.Changed, a) || slices.Contains(r.Create.Then, op) && a.Input()
		if c.Values == nil && a.Type == decl.Bool {
			c.Values = []string{"true"}
		}
		if isPurpose && c.Values != nil && !slices.Contains(op.Named(), a.Attribute) && !slices.Contains(op.Carries, a) {
			outcomes = append(outcomes, c)
		}
	}
	return outcomes
}
