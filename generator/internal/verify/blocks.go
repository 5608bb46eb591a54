package verify

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// writer writes the blocks of one lifecycle.
type writer struct {
	Subject
	lifecycle  *Lifecycle
	label      string
	conditions conditions
	rich       bool
	// serial counts the objects of the lifecycle's own resource, which each get a name of their own.
	serial int
	// references has, for each resource, the expression for each argument that names another object.
	references map[string]map[string]string
}

var foreignID = regexp.MustCompile(`(_u?ids?|_uuids?|^owner|^parent)$`)

// block is the configuration of one resource while its arguments are chosen.
type block struct {
	*description.Resource
	variation
	*findings
	real       bool
	references map[string]string
	// related has the arguments that name an object of another resource, whether or not one is made.
	related    []string
	ownID      string
	mapped     *model.Resource
	overwrites bool
}

func (w writer) newBlock(r *description.Resource, v variation) block {
	b := block{Resource: r, variation: v, findings: w.found.of(r.Name), real: w.Real, references: w.references[r.Name]}
	for _, reference := range w.relations(r) {
		if !b.doesWithout(reference.Resource) {
			b.related = append(b.related, reference.Path)
		}
	}
	if !slices.Contains(b.related, ownIDOf(r)) {
		b.ownID = ownIDOf(r)
	}
	b.overwrites, b.mapped = w.overwrites(r), w.Model.Resource(r.Name)
	return b
}

func ownIDOf(r *description.Resource) string {
	if len(r.Identity) == 0 || r.Singleton {
		return ""
	}
	return r.Identity[len(r.Identity)-1].Attribute
}

// overwrites holds for an object that always exists, outside any that verify makes.
func (s Subject) overwrites(r *description.Resource) bool {
	return s.Real && r.Singleton && (r.Parent == "" || s.found.of(r.Parent).unmakeable != "")
}

// foreignValue is an argument for which verify may invent no value.
type foreignValue struct{ path string }

func (f foreignValue) Error() string {
	return f.path + " names something that has to exist; give it an `example` in the mapping, or give the resource a `parent`"
}

// takesObject holds for a property that is an id or an object.
func (b block) takesObject(path string) (takes bool) {
	for i := 0; b.mapped != nil && i < len(b.mapped.Attributes) && !takes; i++ {
		if top := b.mapped.Attributes[i]; isWithin(path, top.Name) {
			top.Each(func(a *model.Attribute) {
				takes = takes || guess.IDOrObject(a.Innermost().Schema) != nil && a.Path() == path
			})
		}
	}
	return takes
}

// namesForeign reports whether an invented value might be the id of someone else's object.
func (b block) namesForeign(path string, a *description.Attribute) bool {
	if !b.real || b.isStated(path, a) || b.references[path] != "" || path == b.ownID || b.about(path).value != "" || a.Innermost().Limits.OneOf != nil || a.Type == description.Bool {
		return false
	}
	if a.Name == "request_id" {
		return false // it names the request itself
	}
	isEmbeddedID := shape.ID(a.Name) && strings.Contains(path, ".")
	return b.inAddress(path) || slices.Contains(b.related, path) || a.Reference != "" || foreignID.MatchString(a.Name) || isEmbeddedID || b.takesObject(path)
}

func (b block) inAddress(path string) bool {
	return slices.ContainsFunc(b.Identity, func(part description.Identity) bool { return part.Attribute == path })
}

// isStated reports a value that is never varied: the mapping's example, or the default for the place of an object.
func (b block) isStated(path string, a *description.Attribute) bool {
	return a.Chosen || b.inAddress(path) && path != b.ownID && a.Default+a.APIDefault != ""
}

// needs reports whether every variation sets an optional argument: to place the object, or to recognise it.
func (b block) needs(path string, a *description.Attribute) bool {
	optionalName := a.Mode == description.Optional && isName(b.Resource, path) && a.SentOnCreate && !shape.ID(a.Name) && b.about(path).leftOut == ""
	places := b.references[path] != "" && slices.Contains(b.ParentAttributes, path)
	holdsID := isWithin(b.ownID, path) && path != b.ownID && b.needs(b.ownID, b.Attributes.Find(b.ownID))
	return places || holdsID || b.findings.needs(path) || optionalName && (b.real || path == b.ownID)
}

func (b block) sets(path string, a *description.Attribute) bool {
	if value, isFixed := b.fixed[path]; isFixed && value == "" {
		return false
	}
	if a.Variant && slices.ContainsFunc(b.siblings(path), func(other string) bool { return other != path && b.findings.needs(other) }) {
		return false
	}
	return b.needs(path, a) || b.given[path] != "" || b.include(path, a) && !b.avoids(path, a) && b.whyNot(path, a) == ""
}

// siblings lists the paths of an alternative and of the others.
func (b block) siblings(path string) (all []string) {
	at, attributes := "", b.Attributes
	if holder := shape.Last(holders(path)); holder != "" {
		at, attributes = holder+".", b.Attributes.Find(holder).Innermost().Attributes
	}
	for _, a := range attributes {
		if a.Variant {
			all = append(all, at+a.Name)
		}
	}
	return all
}

// avoids reports an optional argument that there is no point in trying.
func (b block) avoids(path string, a *description.Attribute) bool {
	placedByProvider := a.Fallback != "" && a.Replaces && !a.Chosen
	hasTwin := b.Attributes.Find(path+"_wo") != nil
	return placedByProvider || hasTwin || a.Deprecated != "" || a.Local || path == b.ownID || shape.ChangeStamp(a.Name) || b.real && combines(a) || b.isShifted(a)
}

// isShifted reports a position, which only the step with several objects can judge. The others keep their object last, where it shifts no other.
func (b block) isShifted(a *description.Attribute) bool { return b.real && a != nil && a.Position }

// combines reports a variant that requires further ones, as "all of" does. Servers have rules for those that no spec states.
func combines(a *description.Attribute) bool {
	return a.Variant && slices.ContainsFunc(a.Attributes, func(member *description.Attribute) bool {
		return member.Mode == description.Required && member.Element != nil &&
			slices.ContainsFunc(member.Innermost().Attributes, func(inner *description.Attribute) bool { return inner.Variant })
	})
}

func (b block) shuns(path string, a *description.Attribute) bool {
	return b.real && combines(a) || b.whyNot(path, a) != ""
}

// whyNot says why no value can be invented for an argument, or for something that it requires.
func (b block) whyNot(path string, a *description.Attribute) string {
	switch known := b.about(path); {
	case known.leftOut != "":
		return known.leftOut
	case known.beside != nil && !b.alone:
		return known.Evidence
	case b.cannotBeUndone(a) != "":
		return b.cannotBeUndone(a)
	case known.value != "":
		return ""
	case b.namesForeign(path, a):
		return path + " names something that has to exist"
	case !sample.Possible(a):
		return "no value was found within its limits"
	}
	// An object gets at least one member.
	reason, members := "", a.Innermost().Attributes
	for _, child := range members {
		why := b.whyNot(path+"."+child.Name, child)
		if child.Mode == description.Required && why != "" {
			return why
		}
		reason = cmp.Or(reason, why)
	}
	if slices.ContainsFunc(members, func(child *description.Attribute) bool {
		return child.Settable() && b.whyNot(path+"."+child.Name, child) == ""
	}) {
		return ""
	}
	return reason
}

func (b block) seedOf(path string, a *description.Attribute, seed int) int {
	enclosing := b.Attributes.Find(path[:max(0, strings.LastIndex(path, "."))])
	switch {
	case b.isStated(path, a) || b.about(path).leftOut != "" || enclosing != nil && enclosing.Chosen:
		return 0
	case enclosing != nil && (updatable(a) || enclosing.Element != nil):
		return max(seed, b.seed(path, a)) // members of a collection differ by their seed
	}
	return b.seed(path, a)
}

// resource writes one block.
func (w writer) resource(r *description.Resource, v variation) Config {
	b := w.newBlock(r, v)
	if r == w.lifecycle.resource && w.serial > 0 {
		w.label += "n" + strconv.Itoa(w.serial)
	} else if at := len(w.lifecycle.types) - 1; r != w.lifecycle.resource && w.Real && at > 0 {
		w.label += "d" + strconv.Itoa(at) // two kinds may share their names
	}
	values, problem := sample.Arguments(&r.Block, sample.Options{Include: b.sets, SeedOf: b.seedOf, Shun: b.shuns, Harmless: w.Real, TextOf: b.textOf, Members: v.members})
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock("resource", []string{w.Description.TypeName(&r.Block), cmp.Or(v.blockName, blockName)}).Body()
	config := Config{variation: v}
	sample.Write(body, r.Attributes, values, func(path string, a *description.Attribute) hclwrite.Tokens {
		if b.namesForeign(path, a) && problem == nil {
			problem = foreignValue{path}
		}
		config.set = append(config.set, path)
		return w.expression(b, path, a)
	})
	if r.Attributes.Find("delete_on_destroy") != nil {
		body.SetAttributeValue("delete_on_destroy", cty.True)
	}
	if i := slices.IndexFunc(config.set, func(path string) bool { return b.isShifted(r.Attributes.Find(path)) }); i >= 0 && v.given[config.set[i]] == "" {
		v.ignored = append(slices.Clip(v.ignored), config.set[i])
	}
	if v.ignored != nil {
		body.AppendNewBlock("lifecycle", nil).Body().SetAttributeRaw("ignore_changes", hclwrite.TokensForIdentifier("["+strings.Join(v.ignored, ", ")+"]"))
	}
	config.text, config.problem = string(hclwrite.Format(file.Bytes())), problem
	return config
}

// textOf is the plain value that stands in for the invented ones, if any does.
func (b block) textOf(path string) string {
	known := b.about(path)
	if b.seedOf(path, b.Attributes.Find(path), 0)%2 == 1 {
		known.value = cmp.Or(known.second, known.value)
	}
	return cmp.Or(b.fixed[path], jsonv.PlainText(parse(cmp.Or(b.given[path], known.value))))
}

// expression is nil where the sample's own value stands.
func (w writer) expression(b block, path string, a *description.Attribute) hclwrite.Tokens {
	if b.references[path] != "" {
		return hclwrite.TokensForIdentifier(b.references[path])
	}
	if text := b.fixed[path]; text != "" && !a.Chosen && a.Element == nil && a.Attributes == nil {
		if value, fits := sample.Fitting(a, text); fits {
			return hclwrite.TokensForValue(value)
		}
	}
	known := b.about(path)
	if b.isShifted(a) {
		known.value = cmp.Or(a.Limits.Max, "9999")
	}
	if b.seedOf(path, a, 0)%2 == 1 {
		known.value = cmp.Or(known.second, known.value)
	}
	literal := cmp.Or(b.given[path], known.value)
	if literal != "" && !formWord.MatchString(literal) {
		var decoded ctyjson.SimpleJSONValue
		if a.Type == description.JSON || decoded.UnmarshalJSON([]byte(literal)) != nil {
			decoded.Value = cty.StringVal(literal)
		}
		return hclwrite.TokensForValue(decoded.Value)
	}
	return w.name(b, path, a, b.seed(path, a), literal)
}

func (b block) cannotBeUndone(a *description.Attribute) string {
	switch {
	case b.overwrites && (a.Unread || a.Sensitive):
		return "no read shows it, so it could not be put back"
	case b.real && a.Type == description.Bool && slices.Contains([]string{"default", "primary"}, strings.TrimPrefix(a.Name, "is_")):
		return "it could take that role from someone else's object"
	}
	return ""
}
