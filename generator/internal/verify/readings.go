package verify

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfsmith/tfsmith/generator/internal/memo"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// reading is the configuration of one data source or ephemeral resource, which a plan tries.
type reading struct {
	readingKind
	name, typeName, config, skip string
	// during is the resource whose object it reads, lists or looks inside, if any.
	during string
	call   *model.Operation
}

// readingKind has a block's keyword, the name of its one step, and its place in a report.
type readingKind struct {
	keyword, step string
	results       func(*Report) *[]*Result
}

var (
	dataReading      = readingKind{"data", "read", func(r *Report) *[]*Result { return &r.DataSources }}
	ephemeralReading = readingKind{"ephemeral", "open_close", func(r *Report) *[]*Result { return &r.EphemeralResources }}
)

func (r *reading) address() string { return r.keyword + "." + r.typeName + "." + blockName }

// readingsDuring has those that are tried beside an object of a resource, or beside none.
func (s Subject) readingsDuring(resource string) (all []*reading) {
	for _, d := range s.Model.DataSources {
		if s.pairedWith(d.Read) != resource {
			continue
		}
		if described := s.Description.Find(description.DataSourceKind, d.Name); described != nil {
			all = append(all, s.reading(dataReading, described, d.Read))
		}
	}
	for _, e := range s.Model.EphemeralResources {
		if s.pairedWith(e.Open) != resource {
			continue
		}
		if described := s.Description.Find(description.EphemeralKind, e.Name); described != nil {
			r := s.reading(ephemeralReading, described, e.Open)
			if s.Real && e.Close == nil && e.Open.Method != http.MethodGet {
				r.skip = "it has no close, so what it opens would be left"
			}
			all = append(all, r)
		}
	}
	return all
}

// knownPairs spares the search through all resources for each of them.
var knownPairs sync.Map

func (s Subject) pairedWith(read *model.Operation) string {
	during, isKnown := knownPairs.Load(read)
	if !isKnown {
		r := &reading{}
		s.pair(r, read)
		during, _ = knownPairs.LoadOrStore(read, r.during)
	}
	return during.(string)
}

func (s Subject) reading(kind readingKind, d *description.Block, read *model.Operation) *reading {
	r := &reading{readingKind: kind, call: read, name: d.Name, typeName: s.Description.TypeName(d)}
	references := s.pair(r, read)
	config, err := sample.Arguments(d, sample.Options{Include: func(path string, a *description.Attribute) bool { return references[path] != "" || a.Chosen }})
	if err != nil {
		r.skip = err.Error()
	}
	file := hclwrite.NewEmptyFile()
	sample.Write(file.Body().AppendNewBlock(r.keyword, []string{r.typeName, blockName}).Body(), d.Attributes, config, func(path string, a *description.Attribute) hclwrite.Tokens {
		if references[path] != "" {
			return hclwrite.TokensForIdentifier(references[path])
		}
		if s.Real && !a.Chosen && a.Limits.OneOf == nil && a.Type != description.Object {
			r.skip = path + " cannot be invented; give it an `example` in the mapping"
		}
		return nil
	})
	r.config = string(hclwrite.Format(file.Bytes()))
	return r
}

// pair chooses the resource during whose trial a data source is read, and returns the arguments that its object gives.
func (s Subject) pair(r *reading, read *model.Operation) map[string]string {
	var references map[string]string
	for _, resource := range s.mayPairWith(read) {
		found := s.references(read, resource)
		own := resource.Read != nil && route(resource.Read) == route(read) || resource.List != nil && route(resource.List) == route(read)
		if own || len(found) > len(references) && len(found) >= len(resource.Identity) {
			references, r.during = found, resource.Name
		}
		if own {
			break
		}
	}
	return references
}

func readsOf(r *model.Resource) []*model.Operation {
	return slices.DeleteFunc([]*model.Operation{r.Read, r.List, cmp.Or(r.Lookup, &model.Lookup{}).Read}, func(op *model.Operation) bool { return op == nil })
}

// placesOf has a call's route, and its path up to each parameter from some depth on.
func placesOf(op *model.Operation, depth int) []string {
	places := []string{route(op)}
	for _, p := range op.Params {
		if prefix := shape.Prefix(op.Path, p.Name); p.In == decl.InPath && strings.Count(prefix, "{}") >= depth {
			places = append(places, prefix)
		}
	}
	return places
}

// resourcesByPlace has the indexes of a model's resources, by the places at which a call has their whole identity.
var resourcesByPlace = memo.Of(func(m *model.Provider) map[string][]int {
	places := map[string][]int{}
	for i, r := range m.Resources {
		for _, op := range readsOf(r) {
			for _, place := range placesOf(op, len(r.Identity)) {
				places[place] = append(places[place], i)
			}
		}
	}
	return places
})

// mayPairWith lists, in the model's order, the resources that share such a place with read.
func (s Subject) mayPairWith(read *model.Operation) (all []*model.Resource) {
	var indexes []int
	for _, place := range placesOf(read, 0) {
		indexes = append(indexes, resourcesByPlace(s.Model)[place]...)
	}
	for _, i := range slices.Compact(slices.Sorted(slices.Values(indexes))) {
		all = append(all, s.Model.Resources[i])
	}
	return all
}

// references fills the parameters of read from an object of the resource, where its own operations have the same ones.
func (s Subject) references(read *model.Operation, resource *model.Resource) map[string]string {
	found, described := map[string]string{}, s.Description.Resource(resource.Name)
	for _, op := range readsOf(resource) {
		for _, p := range read.Params {
			if p.Attribute.Attribute == nil {
				continue
			}
			for _, own := range op.Params {
				samePlace := p.In == decl.InPath && own.In == decl.InPath && shape.Prefix(read.Path, p.Name) == shape.Prefix(op.Path, own.Name)
				if own.Attribute.Attribute != nil && (samePlace || op.API == read.API && p.Name == own.Name && (own.Attribute.Mode == decl.Required || slices.Contains(resource.Identity, own.Attribute))) &&
					described.Attributes.Find(own.Attribute.Path()) != nil {
					found[p.Attribute.Path()] = s.address(described) + "." + own.Attribute.Path()
				}
			}
		}
	}
	return found
}
