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
	const remedy = "taint it. If this stops a destroy, run that with -refresh=false"
	var refusals []error
	visit(root, planned, func(n *Node, v Value, at Place) {
		switch {
		case n.Unclearable && v.cleared && (!IsZero(n, prior.At(string(at))) || strings.Contains(string(at), "[")):
			refusals = append(refusals, fmt.Errorf("the API cannot clear %s. Configure it again, or add it to ignore_changes. "+
				"To delete the object and make one without it, %s", at, remedy))
		case n.Limits.OnlyGrows && v.Known():
			if was := prior.At(string(at)); was.Known() && jsonv.CompareNumbers(v.Text, was.Text) < 0 {
				refusals = append(refusals, fmt.Errorf("%s can only grow, and cannot shrink from %s to %s. Set it to %[2]s or more. "+
					"To delete the object and make a smaller one, %[4]s", at, was.Text, v.Text, remedy))
			}
		}
	})
	return errors.Join(refusals...)
}
