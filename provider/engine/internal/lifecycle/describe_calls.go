package lifecycle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
)

func describeCalls(r *overlay.Resource) (described []description.Call) {
	for _, step := range []struct {
		name  string
		first *decl.Operation
	}{{"create", r.Create}, {"read", r.Read}, {"update", r.Update}, {"delete", r.Delete}} {
		calls := callsOf(step.first)
		for _, operation := range calls {
			if when := describeWhen(operation); when != "" || len(calls) > 1 {
				described = append(described, description.Call{Step: step.name, Route: rest.RouteOf(operation), When: when})
			}
		}
	}
	return described
}

func describeWhen(operation *decl.Operation) string {
	var conditions []string
	each := cmp.Or(operation.EachAdded, operation.EachRemoved)
	if changed := operation.Changed; changed != nil && !slices.Equal(changed, []string{each}) {
		conditions = append(conditions, "`"+strings.Join(changed, "` or `")+"` changes")
	}
	for _, c := range operation.When {
		values := slices.Clone(c.Values)
		if i := slices.Index(values, ""); i >= 0 {
			values[i] = "unset"
		}
		conditions = append(conditions, "`"+c.Attribute+"` is "+cmp.Or(strings.Join(values, " or "), "set"))
	}
	condition, members := strings.Join(conditions, ", and "), "For each member removed from `"+each+"`"
	if operation.EachAdded != "" {
		members = "For each member added to `" + each + "`"
	}
	switch {
	case each != "" && condition != "":
		return members + ", if " + condition
	case each != "":
		return members
	case condition != "":
		return "If " + condition
	}
	return ""
}
