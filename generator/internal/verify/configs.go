package verify

import (
	"cmp"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

const blockName = "verify"

// Subject is the provider to verify.
type Subject struct {
	Model       *model.Provider
	Description *description.Provider
	// Real is set for an API that is not the mock. No id is then invented, since it might be someone's.
	Real bool
	// Label starts the name of every object.
	Label string
}

// Lifecycle is the configurations that one resource goes through, each with its parents.
type Lifecycle struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	// Skip says why the configurations cannot be run.
	Skip string `json:"skip,omitempty"`

	Parents string `json:"parents"`
	Minimal string `json:"minimal"`
	// Updated sets every updatable value anew, Touched then changes one more, and
	// Reduced removes the optional ones. Each is empty if it would change nothing.
	Updated string `json:"updated,omitempty"`
	Touched string `json:"touched,omitempty"`
	Reduced string `json:"reduced,omitempty"`
	// Rounds follow Touched, and make the calls of the update that only some changes make.
	Rounds []string `json:"rounds,omitempty"`
	// Full is another object, with every argument.
	Full string `json:"full"`
	// Identity has the attribute paths that make up the import id, and Unread the arguments that an import lacks.
	Identity []string `json:"identity"`
	Unread   []string `json:"unread,omitempty"`

	resource *description.Resource
	// touched is the attribute that Touched changes.
	touched string
	// types names the resources that the configurations use.
	types []string
}

// Deletes reports whether the API can delete the objects.
func (l *Lifecycle) Deletes() bool { return l.resource.Deletes }

// variation says which arguments to set, and which of them to vary.
type variation struct {
	include func(path string, a *description.Attribute) bool
	seed    func(path string, a *description.Attribute) int
	// fixed has the values that conditions call for, by path.
	fixed map[string]string
}

func updatable(a *description.Attribute) bool { return a.SentOnUpdate && !a.Replaces }

var minimal = variation{
	include: func(string, *description.Attribute) bool { return false },
	seed:    func(string, *description.Attribute) int { return 0 },
}

// Lifecycles has one for each resource.
func (s Subject) Lifecycles() []*Lifecycle {
	var all []*Lifecycle
	for i, r := range s.Description.Resources {
		all = append(all, s.lifecycle(r, i))
	}
	return all
}

func (s Subject) address(r *description.Resource) string {
	return s.Description.TypeName(&r.Block) + "." + blockName
}

func (s Subject) lifecycle(r *description.Resource, index int) *Lifecycle {
	l := &Lifecycle{Name: s.Description.TypeName(&r.Block), Address: s.address(r), resource: r, types: []string{r.Name}}
	for _, part := range r.Identity {
		l.Identity = append(l.Identity, part.Attribute)
	}
	walk(r.Attributes, "", func(path string, a *description.Attribute) {
		if a.Unread || a.Local {
			l.Unread = append(l.Unread, path)
		}
	})
	w := writer{Subject: s, lifecycle: l, label: s.Label + strconv.Itoa(index), conditions: conditionsOf(s.Model.Resource(r.Name))}
	if m := s.Model.Resource(r.Name); !s.Real && (m == nil || m.Create == nil) {
		l.Skip = "an overlay supplies its lifecycle, which the mock cannot play; use --endpoint"
	}
	for up := r; up != nil; up = s.Description.Resource(up.Parent) {
		if s.Real && up.Singleton && up.Parent == "" {
			l.Skip = up.Name + " always exists, so verifying it would overwrite settings that are not its own"
		}
		if up != r {
			l.Parents, l.types = w.resource(up, minimal)+l.Parents, append(l.types, up.Name)
		}
	}
	l.Minimal = w.config(variation{minimal.include, minimal.seed, w.conditions.inRound(0)})
	if r.Updates {
		w.addUpdates()
	}
	l.Full = w.config(variation{w.conditions.isSent, func(string, *description.Attribute) int { return 2 }, w.conditions.inFull()})
	return l
}

// config is empty if it would be the same as one of the others.
func (w writer) config(v variation, others ...string) string {
	if text := w.lifecycle.Parents + w.resource(w.lifecycle.resource, v); !slices.Contains(others, text) {
		return text
	}
	return ""
}

func (w writer) addUpdates() {
	l := w.lifecycle
	// The identity stays, so that the steps can follow one object.
	varies := func(path string, a *description.Attribute) bool {
		return updatable(a) && !slices.Contains(l.Identity, path)
	}
	seeds := func(touched *description.Attribute) func(string, *description.Attribute) int {
		return func(path string, a *description.Attribute) int {
			switch {
			case a == touched:
				return 2
			case varies(path, a):
				return 1
			}
			return 0
		}
	}
	first := variation{func(_ string, a *description.Attribute) bool { return updatable(a) }, seeds(nil), w.conditions.inRound(0)}
	l.Updated = w.config(first, l.Minimal)
	w.addRounds(first)
	l.Reduced = w.config(variation{minimal.include, first.seed, first.fixed}, cmp.Or(l.Updated, l.Minimal))
	for _, a := range l.resource.Attributes {
		// A description is the value that is least likely to affect others.
		if !varies(a.Name, a) || a.Innermost().Type == description.Object || l.touched != "" && a.Name != "description" {
			continue
		}
		if text := w.config(variation{first.include, seeds(a), first.fixed}, l.Minimal, l.Updated); text != "" {
			l.Touched, l.touched = text, a.Name
		}
	}
}

func walk(attributes description.Attributes, at string, see func(path string, a *description.Attribute)) {
	for _, a := range attributes {
		see(at+a.Name, a)
		walk(a.Innermost().Attributes, at+a.Name+".", see)
	}
}

// writer writes the blocks of one lifecycle.
type writer struct {
	Subject
	lifecycle  *Lifecycle
	label      string
	conditions conditions
}

var foreignID = regexp.MustCompile(`(_u?ids?|_uuids?|^owner|^parent)$`)

// block is the configuration of one resource while its arguments are chosen.
type block struct {
	*description.Resource
	variation
	real bool
	// references has the expression for each argument that the parent gives.
	references map[string]string
	ownID      string
}

func (w writer) newBlock(r *description.Resource, v variation) block {
	b := block{Resource: r, variation: v, real: w.Real, references: map[string]string{}}
	if parent := w.Description.Resource(r.Parent); parent != nil {
		for i, path := range r.ParentAttributes {
			b.references[path] = w.address(parent) + "." + parent.Identity[i].Attribute
		}
	}
	if len(r.Identity) > 0 && !r.Singleton {
		b.ownID = r.Identity[len(r.Identity)-1].Attribute
	}
	return b
}

// namesForeign reports whether an invented value might be the id of someone else's object.
func (b block) namesForeign(path string, a *description.Attribute) bool {
	inAddress := slices.ContainsFunc(b.Identity, func(part description.Identity) bool { return part.Attribute == path })
	invented := !a.Chosen && b.references[path] == "" && path != b.ownID
	return b.real && invented && (inAddress || a.Reference != "" || foreignID.MatchString(a.Name))
}

// needs reports whether every variation sets an optional argument: to place the object, or to recognise it.
func (b block) needs(path string, a *description.Attribute) bool {
	optionalName := a.Mode == description.Optional && isName(path, b.ownID) && a.SentOnCreate
	return b.references[path] != "" || optionalName && (b.real || path == b.ownID && !shape.ID(a.Name))
}

func (b block) sets(path string, a *description.Attribute) bool {
	if b.needs(path, a) {
		return true
	}
	if value, isFixed := b.fixed[path]; isFixed && value == "" {
		return false
	}
	placedByProvider := a.Fallback != "" && a.Replaces && !a.Chosen
	unwanted := placedByProvider || a.Deprecated != "" || a.Local || b.namesForeign(path, a) || path == b.ownID || shape.ChangeStamp(a.Name)
	return b.include(path, a) && !unwanted && sample.Possible(a) && b.Attributes.Find(path+"_wo") == nil
}

func (b block) seedOf(path string, a *description.Attribute, seed int) int {
	enclosing := b.Attributes.Find(path[:max(0, strings.LastIndex(path, "."))])
	switch {
	case a.Chosen || enclosing != nil && enclosing.Chosen:
		return 0
	case enclosing != nil && updatable(a):
		return max(seed, b.seed(path, a)) // members of a collection differ by their seed
	}
	return b.seed(path, a)
}

func (w writer) resource(r *description.Resource, v variation) string {
	b := w.newBlock(r, v)
	config, err := sample.Arguments(&r.Block, sample.Options{Include: b.sets, SeedOf: b.seedOf})
	if err != nil && w.lifecycle.Skip == "" {
		w.lifecycle.Skip = err.Error()
	}
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock("resource", []string{w.Description.TypeName(&r.Block), blockName}).Body()
	sample.Write(body, r.Attributes, config, func(path string, a *description.Attribute) hclwrite.Tokens {
		if b.namesForeign(path, a) && w.lifecycle.Skip == "" {
			w.lifecycle.Skip = path + " names something that has to exist; give it an `example` in the mapping, or give the resource a `parent`"
		}
		if b.references[path] != "" {
			return hclwrite.TokensForIdentifier(b.references[path])
		}
		if text, isFixed := v.fixed[path]; isFixed && !a.Chosen && a.Element == nil && a.Attributes == nil {
			if value, fits := sample.Fitting(a, text); fits && text != "" {
				return hclwrite.TokensForValue(value)
			}
		}
		return w.name(path, b.ownID, a, v.seed(path, a))
	})
	if r.Attributes.Find("delete_on_destroy") != nil {
		body.SetAttributeValue("delete_on_destroy", cty.True)
	}
	return string(hclwrite.Format(file.Bytes()))
}

func isName(path, ownID string) bool {
	return path == ownID || slices.Contains([]string{"name", "display_name", "resource_name", "title", "username", "metadata.name"}, path)
}

// name gives an object a name by which it can be recognised, as far as the limits allow.
func (w writer) name(path, ownID string, a *description.Attribute, seed int) hclwrite.Tokens {
	if !isName(path, ownID) || a.Chosen && w.Real && a.Limits.Pattern != "" {
		return nil
	}
	label := w.label + string(rune('a'+seed))
	bare := strings.ReplaceAll(label, "-", "")
	candidates := []string{label, strings.ReplaceAll(label, "-", "_"), bare, strings.ToUpper(bare), "tfv" + bare[max(0, len(bare)-7):]}
	if a.Type == description.Integer && path == ownID {
		candidates = []string{strconv.Itoa(int(crc32.ChecksumIEEE([]byte(label))%1_000_000) + 1)}
	} else if strings.HasPrefix(a.Format, "uuid") {
		candidates = []string{uuid.NewSHA1(uuid.Nil, []byte(label)).String()}
	}
	for _, candidate := range candidates {
		if value, ok := sample.Fitting(a, candidate); ok {
			return hclwrite.TokensForValue(value)
		}
	}
	return nil
}

// ProviderBlock sets the endpoint. For the mock it sets every address that the provider has, and dummy credentials.
func (s Subject) ProviderBlock(endpoint string) string {
	p := s.Description
	values := realAddresses(p, endpoint)
	if !s.Real {
		values = mockSettings(p, endpoint)
	}
	values[p.Endpoints[0].Argument] = endpoint
	config, _ := sample.Arguments(&p.Block, sample.Options{Include: func(path string, _ *description.Attribute) bool {
		for wanted := range values {
			if wanted == path || strings.HasPrefix(wanted, path+".") {
				return true
			}
		}
		return !s.Real && p.IsFallback(path)
	}})
	file := hclwrite.NewEmptyFile()
	sample.Write(file.Body().AppendNewBlock("provider", []string{p.Name}).Body(), p.Attributes, config, func(path string, _ *description.Attribute) hclwrite.Tokens {
		if value, given := values[path]; given {
			return hclwrite.TokensForValue(cty.StringVal(value))
		}
		return nil
	})
	return string(hclwrite.Format(file.Bytes()))
}
