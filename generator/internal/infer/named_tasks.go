package infer

import (
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// isNamedTask knows the long-running operation of AIP-151.
func isNamedTask(receipt *api.Schema) bool {
	return shape.Find(receipt, shape.Is(api.String), "name") != nil && shape.Find(receipt, shape.Is(api.Boolean), "done") != nil &&
		shape.Find(receipt, shape.Scalar, shape.IDWords...) == nil && shape.Find(receipt, shape.Anything, "response", "error") != nil
}

// namedTask looks for a write that answers with such an operation. Its name says where it is, so the spec need not have its GET.
func (in *inferrer) namedTask(r *resource) *task {
	for _, write := range r.writes() {
		receipt := shape.BodySchema(write.Response)
		if !isNamedTask(receipt) || isNamedTask(shape.BodySchema(r.read.Response)) {
			continue
		}
		t := &task{receipt: receipt, id: "name", poll: in.pollOfNamed(r, receipt)}
		t.findOutcome(receipt)
		if t.startedBy(r.create) && r.read.OwnParam() != nil && shape.Property(receipt, "response") != nil {
			t.objectID = []string{"response", idInResult(r)}
		}
		return t
	}
	return nil
}

func idInResult(r *resource) string {
	own := r.read.OwnParam()
	if found := guess.IDs(r.read.Path, *own, r.object()).Best(); len(found) == 1 && !own.EndsName {
		return found[0]
	}
	return "name"
}

// pollOfNamed is the GET of such operations that lies nearest above the object, or nil.
func (in *inferrer) pollOfNamed(r *resource, receipt *api.Schema) (nearest *api.Operation) {
	for _, op := range in.spec.Operations {
		report := shape.BodySchema(op.Response)
		if op.Method != http.MethodGet || report == nil || report.Origin != receipt.Origin || !shape.EndsInParam(op.Path) {
			continue
		}
		above, _ := cutLast(shape.Template(op.Path))
		if op.OwnParam().Segments == "" {
			above, _ = cutLast(above)
		}
		if strings.HasPrefix(shape.Template(r.create.Path), above+"/") && (nearest == nil || len(op.PathParams()) > len(nearest.PathParams())) {
			nearest = op
		}
	}
	return nearest
}
