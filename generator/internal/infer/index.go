package infer

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// index finds operations without a walk through all of them, which would be made for each. Its lists are in the order of the spec.
type index struct {
	// byTemplate has the operations of each place, by method.
	byTemplate map[string]map[string]*api.Operation
	// below has the operations that add one or two words to a template.
	below map[string][]*api.Operation
	// families has the operations whose paths are verbs, by what they act on.
	families map[string][]*api.Operation
	// readsOf has the GETs by their noun, and makersOf the POSTs by each noun that they might make.
	readsOf, makersOf map[string][]*api.Operation
	// nested has the templates such as /parents/{}/things, under /things.
	nested map[string][]string
	// polls are the GETs that may read a task. pollsOf has them by their noun, and pollsWith by the schema of the task.
	polls     []*api.Operation
	pollsOf   map[string][]*api.Operation
	pollsWith map[*api.Schema][]*api.Operation
	// sorted has all operations by their templates, and position their places in the spec.
	sorted   []templated
	position map[*api.Operation]int
}

type templated struct {
	template string
	op       *api.Operation
}

func indexOf(spec *api.Spec) index {
	x := index{
		byTemplate: map[string]map[string]*api.Operation{}, below: map[string][]*api.Operation{}, families: map[string][]*api.Operation{},
		readsOf: map[string][]*api.Operation{}, makersOf: map[string][]*api.Operation{}, nested: map[string][]string{}, position: map[*api.Operation]int{},
		pollsOf: map[string][]*api.Operation{}, pollsWith: map[*api.Schema][]*api.Operation{},
	}
	for i, op := range spec.Operations {
		x.position[op] = i
		x.addPlace(op)
		x.addMeaning(op)
	}
	slices.SortFunc(x.sorted, func(a, b templated) int { return strings.Compare(a.template, b.template) })
	return x
}

func (x *index) addPlace(op *api.Operation) {
	template := shape.Template(op.Path)
	if x.byTemplate[template] == nil {
		x.byTemplate[template] = map[string]*api.Operation{}
		_, last := cutLast(template)
		if parent, isNested := strings.CutSuffix(template, "/{}/"+last); isNested {
			above, _ := cutLast(parent)
			x.nested[above+"/"+last] = append(x.nested[above+"/"+last], template)
		}
	}
	x.byTemplate[template][op.Method] = cmp.Or(x.byTemplate[template][op.Method], op)
	x.sorted = append(x.sorted, templated{template, op})
	for _, subject := range subjectsOf(op) {
		x.below[subject] = append(x.below[subject], op)
	}
}

func (x *index) addMeaning(op *api.Operation) {
	if name := verbPathOf(op); name.verb != "" {
		x.families[name.place] = append(x.families[name.place], op)
	}
	noun := shape.Noun(op.Path)
	if readsTasks(op) {
		report := cmp.Or(guess.Item(op), op.Response.Schema).Origin
		x.polls, x.pollsOf[noun], x.pollsWith[report] = append(x.polls, op), append(x.pollsOf[noun], op), append(x.pollsWith[report], op)
	}
	switch op.Method {
	case http.MethodGet:
		x.readsOf[noun] = append(x.readsOf[noun], op)
	case http.MethodPost:
		for _, made := range nounsMadeBy(op) {
			x.makersOf[made] = append(x.makersOf[made], op)
		}
	}
}

func (x *index) at(method, template string) *api.Operation { return x.byTemplate[template][method] }

// startingWith lists the operations whose templates do.
func (x *index) startingWith(prefix string) (all []*api.Operation) {
	i, _ := slices.BinarySearchFunc(x.sorted, prefix, func(t templated, prefix string) int { return strings.Compare(t.template, prefix) })
	for ; i < len(x.sorted) && strings.HasPrefix(x.sorted[i].template, prefix); i++ {
		all = append(all, x.sorted[i].op)
	}
	return x.inOrder(all)
}

func (x *index) inOrder(operations []*api.Operation) []*api.Operation {
	slices.SortFunc(operations, func(a, b *api.Operation) int { return x.position[a] - x.position[b] })
	return slices.Compact(operations)
}

// owners finds the resources, once all of them are known and named. Where two would do, the first counts.
type owners struct {
	// of goes by the operations that give a resource's objects, and updated by the template of its read.
	of      map[*api.Operation]*resource
	updated map[string]*resource
	// nouns has the last words of their names.
	nouns map[string]bool
}

func ownersAmong(resources []*resource) owners {
	o := owners{map[*api.Operation]*resource{}, map[string]*resource{}, map[string]bool{}}
	for _, r := range slices.Backward(resources) {
		if r.list != nil {
			o.of[r.list] = r
		}
		if !r.picked || isList(r.read) {
			o.of[r.read] = r
		}
		if r.update != nil && !r.picked {
			o.updated[shape.Template(r.read.Path)] = r
		}
		o.nouns[shape.Last(shape.Words(r.name))] = true
	}
	return o
}
