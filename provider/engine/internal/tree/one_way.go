package tree

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// CheckOneWay refuses an update that would lower a number which can only grow, or remove a value that nothing clears. Terraform
// plans the same update before a destroy, unless told not to refresh, and nothing in the request tells the two apart.
func CheckOneWay(root *Node, planned, prior Value) error {
	const remedy = "taint it: -replace plans an update first. If this stops a destroy, run that with -refresh=false"
	var refusals []error
	visit(root, planned, func(n *Node, v Value, at Place) {
		was := prior.At(string(at))
		for _, lasting := range unclearable(n, v, was, at) {
			refusals = append(refusals, fmt.Errorf("the API cannot clear %s. Configure it again, or add it to ignore_changes. "+
				"To delete the object and make one without it, %s", lasting, remedy))
		}
		if n.Limits.OnlyGrows && v.Known() && was.Known() && jsonv.CompareNumbers(v.Text, was.Text) < 0 {
			refusals = append(refusals, fmt.Errorf("%s can only grow, and cannot shrink from %s to %s. Set it to %[2]s or more. "+
				"To delete the object and make a smaller one, %[4]s", at, was.Text, v.Text, remedy))
		}
	})
	return errors.Join(refusals...)
}

// unclearable lists what nothing clears, at or below a value that a plan removes or empties.
func unclearable(n *Node, planned, prior Value, at Place) (places []Place) {
	isEmptied := n.Elem != nil && planned.Known() && planned.Changed && IsZero(n, planned)
	switch {
	case n.Unclearable && (planned.cleared || isEmptied) && (!IsZero(n, prior) || planned.cleared && strings.Contains(string(at), "[")):
		return []Place{at}
	case planned.cleared && n.Clear == "":
		for _, child := range n.Children {
			if was := prior.Fields[child.Name]; was.Configured {
				places = append(places, unclearable(child, planned, was, at.Child(child.Name))...)
			}
		}
	}
	return places
}
