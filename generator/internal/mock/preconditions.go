package mock

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
)

func isPrecondition(p model.Param) bool { return strings.EqualFold(p.Name, "If-Match") }

func entityTag(revision int) string { return strconv.Quote(strconv.Itoa(revision)) }

// hasTag is true of a request without a condition too.
func (c *call) hasTag(revision int) bool {
	tag := c.Header.Get("If-Match")
	return tag == "" || tag == "*" || strings.Trim(tag, `"`) == strconv.Itoa(revision)
}

func outdated() reply {
	return refusal(http.StatusPreconditionFailed, "If-Match is not the entity tag of the latest change")
}

// revise gives a changed object a new tag, also in the property that the mapping takes it from.
func (st *store) revise(o *stored) {
	o.revision++
	st.revision++
	for _, op := range st.Operations() {
		for _, p := range op.Params {
			if a := p.Attribute.Attribute; isPrecondition(p) && a != nil && a.Wire != "" {
				o.set(a.PropertyPath(), fromText(a.Schema, strconv.Itoa(o.revision)))
			}
		}
	}
}
