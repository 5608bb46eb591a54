package tree

import (
	"errors"
	"fmt"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// CheckGrowth refuses an update that would lower a number which can only grow. Terraform plans the same update
// before a destroy, unless told not to refresh, and nothing in the request tells the two apart.
func CheckGrowth(root *Node, planned, prior Value) error {
	var refusals []error
	visit(root, planned, func(n *Node, v Value, at Place) {
		if !n.Limits.OnlyGrows || !v.Known() {
			return
		}
		if was := prior.At(string(at)); was.Known() && jsonv.CompareNumbers(v.Text, was.Text) < 0 {
			refusals = append(refusals, fmt.Errorf("%s can only grow, and cannot shrink from %s to %s. Set it to %[2]s or more. "+
				"To delete the object and make a smaller one, taint it. If this stops a destroy, run that with -refresh=false", at, was.Text, v.Text))
		}
	})
	return errors.Join(refusals...)
}
