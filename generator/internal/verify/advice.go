package verify

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Advice is where the server departs from the mapping, and the YAML that mends it.
type Advice struct {
	Evidence string `json:"evidence"`
	Mapping  string `json:"mapping"`
}

// evidence is what the steps saw.
type evidence struct {
	afterCreate, afterUpdate, afterTouch, afterRemoval, afterImport []difference
	lateStatus, goneStatus                                          *difference
	missingAnswer                                                   error
	fullExists                                                      bool
}

// difference is an argument that the API does not have as it is wanted.
type difference struct {
	path        string
	attribute   *description.Attribute
	api, wanted any
}

func valueAt(value any, path string) any {
	for name := range strings.SplitSeq(path, ".") {
		members, _ := value.(map[string]any)
		value = members[name]
	}
	return value
}

// differences compares a plan's two sides, less what is unknown.
func differences(attributes description.Attributes, at string, before, after, unknown any) []difference {
	var found []difference
	for _, a := range attributes {
		if a.Settable() {
			found = append(found, differenceOf(a, a, at+a.Name, valueAt(before, a.Name), valueAt(after, a.Name), valueAt(unknown, a.Name))...)
		}
	}
	return found
}

func differenceOf(named, a *description.Attribute, path string, before, after, unknown any) []difference {
	had, _ := before.([]any)
	wanted, isList := after.([]any)
	entries, isMap := after.(map[string]any)
	open, _ := unknown.([]any)
	var found []difference
	holdsObjects := a.Element != nil && a.Innermost().Type == description.Object
	switch {
	case unknown == true || reflect.DeepEqual(before, after):
	case len(a.Attributes) > 0 && after != nil && !named.Unread:
		return differences(a.Attributes, path+".", before, after, unknown)
	case isList && len(had) == len(wanted) && holdsObjects:
		for i := range wanted {
			found = append(found, differenceOf(named, a.Element, path, had[i], wanted[i], append(open, make([]any, len(wanted))...)[i])...)
		}
	case isMap && before != nil && holdsObjects:
		for key, entry := range entries {
			found = append(found, differenceOf(named, a.Element, path, before.(map[string]any)[key], entry, valueAt(unknown, key))...)
		}
	default:
		found = []difference{{path, named, before, after}}
	}
	return found
}

func printed(value any) string {
	const longest = 120
	text, _ := json.Marshal(value)
	if len(text) > longest {
		return strings.ToValidUTF8(string(text[:longest]), "") + "…"
	}
	return string(text)
}

func (d difference) String() string {
	if d.attribute.Sensitive || d.attribute.Innermost().Type == description.Object && d.api != nil {
		return d.path + " differs"
	}
	if d.attribute.Innermost().Type == description.Object {
		return d.path + " is missing"
	}
	return fmt.Sprintf("%s was sent as %s and reads back as %s", d.path, printed(d.wanted), printed(d.api))
}

func describe(found []difference) string {
	const listed = 4
	var parts []string
	for _, d := range found[:min(len(found), listed)] {
		parts = append(parts, d.String())
	}
	if len(found) > listed {
		parts = append(parts, fmt.Sprintf("and %d more", len(found)-listed))
	}
	return strings.Join(parts, "; ")
}

func (t *trial) statusAttribute() *description.Attribute {
	for _, a := range t.resource.Attributes {
		if !a.Settable() && a.Type == description.String && shape.StatusProperty(a.Name) {
			return a
		}
	}
	return nil
}

var answeredStatus = regexp.MustCompile(`GET \S+ answered (\d{3})`)

func (t *trial) advice() []Advice {
	m := t.Model.Resource(t.resource.Name)
	if m == nil {
		return nil
	}
	advisor := &advisor{resource: m}
	advisor.onValues(t.seen, t.touched)
	advisor.onLifecycle(t.seen)
	return advisor.all
}

// advisor turns the evidence about one resource into lines for its mapping.
type advisor struct {
	resource *model.Resource
	all      []Advice
	// overridden has the paths that have had their advice.
	overridden []string
}

func (a *advisor) add(evidence, lines string) {
	a.all = append(a.all, Advice{evidence, "resources:\n  " + a.resource.Name + ":\n    " + strings.ReplaceAll(lines, "\n", "\n    ") + "\n"})
}

func (a *advisor) override(d difference, evidence, setting string) {
	if !slices.Contains(a.overridden, d.path) {
		a.overridden = append(a.overridden, d.path)
		a.add(evidence+": "+d.String()+".", "schema:\n  attributes:\n    overrides:\n      "+strconv.Quote(cmp.Or(d.attribute.Property, d.path))+": {"+setting+"}")
	}
}

func (a *advisor) onValues(seen evidence, touched string) {
	blanked := slices.DeleteFunc(slices.Clone(seen.afterTouch), func(d difference) bool { return d.path == touched || hasPath(seen.afterUpdate, d.path) })
	if len(blanked) > 0 && a.resource.UpdateStyle == model.MergePatch {
		a.add(fmt.Sprintf("The PATCH blanks what it omits: after a change to %s alone, %s.", touched, describe(blanked)), "update_style: full")
	} else {
		blanked = nil
	}
	for _, d := range seen.afterImport {
		if d.api == nil && !hasPath(seen.afterCreate, d.path) {
			a.override(d, "The API never returns a field", "returned: false")
		}
	}
	for _, d := range slices.Concat(seen.afterCreate, seen.afterUpdate) {
		evidence, setting := mend(d, hasPath(seen.afterCreate, d.path))
		// Until the PATCH is mended, it may be what undoes a value.
		if !hasPath(blanked, d.path) {
			a.override(d, evidence, setting)
		}
	}
}

func (a *advisor) onLifecycle(seen evidence) {
	if match := answeredStatus.FindStringSubmatch(fmt.Sprint(seen.missingAnswer)); match != nil {
		key := "gone"
		if a.resource.List != nil {
			key = "confirm"
		}
		a.add("The API answers "+match[1]+", and not 404, for a missing object.", "absence: {"+key+": ["+match[1]+"]}")
	}
	if d := seen.lateStatus; d != nil && a.resource.Status == nil {
		a.add(fmt.Sprintf("The API finishes later than it answers: %s went from %s to %s after the create.", d.attribute.Name, printed(d.wanted), printed(d.api)),
			fmt.Sprintf("status: {attribute: %s, ready: [%s]}", cmp.Or(d.attribute.Property, d.attribute.Name), printed(d.api)))
	}
	if d := seen.goneStatus; d != nil {
		a.add(fmt.Sprintf("A deleted object can still be read, with the %s %s.", d.attribute.Name, printed(d.api)),
			fmt.Sprintf("status: {attribute: %s, gone: [%s]}", cmp.Or(d.attribute.Property, d.attribute.Name), printed(d.api)))
	}
}

func hasPath(found []difference, path string) bool {
	return slices.ContainsFunc(found, func(d difference) bool { return d.path == path })
}

// mend tells a write that is ignored from one that is respelt, by what is read back.
func mend(d difference, onCreateToo bool) (evidence, setting string) {
	a := d.attribute
	empty := slices.Contains([]string{"null", `""`, "0", "[]", "{}"}, printed(d.api)) || a.Type == description.Bool
	switch {
	case a.Limits.OneOf != nil && !empty && !slices.Contains(a.Limits.OneOf, fmt.Sprint(d.api)):
		var groups []string
		for _, value := range a.Limits.OneOf {
			groups = append(groups, "["+printed(value)+", "+printed(d.api)+"]")
		}
		return "The API reads a value back as one that cannot be sent", "equivalent: [" + strings.Join(groups, ", ") + "]"
	case !onCreateToo && a.SentOnCreate:
		return "The API ignores an update", "send: create"
	case empty && a.Mode != description.Required:
		return "The API ignores a field", "mode: computed"
	}
	return "The API changes a value that it is sent", "normalized: true"
}
