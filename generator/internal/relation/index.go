package relation

import (
	"slices"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// index spares each resource a look at all the others. It holds their places in the provider's list.
type index struct {
	// byWord goes by the last word of each name that objects have, and byRead by the template of the read.
	byWord, byRead map[string][]int
}

var indexes sync.Map

func indexOf(p *model.Provider) index {
	if known, isKnown := indexes.Load(p); isKnown {
		return known.(index)
	}
	x := index{map[string][]int{}, map[string][]int{}}
	for i, r := range p.Resources {
		for _, name := range namesOf(r) {
			x.byWord[shape.Last(name)] = append(x.byWord[shape.Last(name)], i)
		}
		if r.Read != nil {
			template := shape.Template(r.Read.Path)
			x.byRead[template] = append(x.byRead[template], i)
		}
	}
	indexes.Store(p, x)
	return x
}

// endingIn lists the resources with a name that does.
func endingIn(p *model.Provider, word string) []*model.Resource {
	return resourcesAt(p, indexOf(p).byWord[word])
}

// readAbove lists the resources that are read at a path, or above it.
func readAbove(p *model.Provider, path string) []*model.Resource {
	var places []int
	x, template := indexOf(p), shape.Template(path)+"/"
	for end, c := range template {
		if c == '/' {
			places = append(places, x.byRead[template[:end]]...)
		}
	}
	return resourcesAt(p, places)
}

func resourcesAt(p *model.Provider, places []int) (all []*model.Resource) {
	for _, i := range slices.Compact(slices.Sorted(slices.Values(places))) {
		all = append(all, p.Resources[i])
	}
	return all
}
