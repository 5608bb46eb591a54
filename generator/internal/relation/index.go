package relation

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// index spares each resource a look at all the others. It holds their places in the provider's list.
type index struct {
	// byWord goes by the last word of each name that objects have, and byRead by the template of the read.
	byWord, byRead map[string][]int
	// byCall goes by the template of each call that names one object.
	byCall   map[string][]int
	provider *model.Provider
}

// latest is the only index that is kept, since verify makes a model for each draft.
var latest atomic.Pointer[index]

func indexOf(p *model.Provider) *index {
	if known := latest.Load(); known != nil && known.provider == p {
		return known
	}
	x := &index{map[string][]int{}, map[string][]int{}, map[string][]int{}, p}
	for i, r := range p.Resources {
		for _, own := range []*model.Operation{r.Read, r.Update, r.Delete, cmp.Or(r.Lookup, &model.Lookup{}).Read} {
			if own != nil {
				template := strings.TrimSuffix(shape.Template(own.Path), "/")
				x.byCall[template] = append(x.byCall[template], i)
			}
		}
		for _, name := range namesOf(r) {
			x.byWord[shape.Last(name)] = append(x.byWord[shape.Last(name)], i)
		}
		if r.Read != nil {
			template := shape.Template(r.Read.Path)
			x.byRead[template] = append(x.byRead[template], i)
		}
	}
	latest.Store(x)
	return x
}

// endingIn lists the resources with a name that does.
func endingIn(p *model.Provider, word string) []*model.Resource {
	return resourcesAt(p, indexOf(p).byWord[word])
}

// readAbove lists the resources that are read at a path, or above it.
func readAbove(p *model.Provider, path string) []*model.Resource {
	return above(p, indexOf(p).byRead, path, "/")
}

// calledAbove is readAbove for any call about one object. A verb may follow its path after a colon.
func calledAbove(p *model.Provider, path string) []*model.Resource {
	return above(p, indexOf(p).byCall, path, "/:")
}

func above(p *model.Provider, byTemplate map[string][]int, path, separators string) []*model.Resource {
	var places []int
	template := shape.Template(path) + "/"
	for end, c := range template {
		if strings.ContainsRune(separators, c) {
			places = append(places, byTemplate[template[:end]]...)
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
