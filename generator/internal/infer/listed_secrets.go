package infer

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// leaveSecretsToReads takes out of each list's items the secrets that the data source of one object has. In a list, they would
// all go into state, and Terraform walks the whole value once for each.
func (in *inferrer) leaveSecretsToReads() {
	byRead := map[*api.Operation]*dataSource{}
	for _, d := range in.dataSources {
		byRead[d.read] = d
	}
	for _, d := range in.dataSources {
		single := byRead[in.readOfItem(d.read)]
		if d.built.Read.Listing == nil || single == nil || single.built.Read.Listing != nil {
			continue
		}
		changed := *d
		changed.ignores, changed.secretsIn = secretsOfBoth(d.built, single.built), single
		if changed.ignores != nil && in.buildDataSource(&changed) == "" {
			*d = changed
		}
	}
}

// readOfItem is nil if no call reads one of a list's objects.
func (in *inferrer) readOfItem(list *api.Operation) *api.Operation {
	if owner := in.owners.of[list]; owner != nil && owner.list == list {
		return owner.read
	}
	return in.at(http.MethodGet, strings.TrimSuffix(shape.Template(list.Path), "/")+"/{}")
}

// secretsOfBoth gives property paths in the list. A secret that users need for the single read stays.
func secretsOfBoth(list, single *model.DataSource) (paths []string) {
	var items *model.Attribute
	for _, top := range list.Attributes {
		top.Each(func(a *model.Attribute) {
			if items == nil && a.Element != nil && !a.Input() && slices.Equal(a.WirePath(), list.Read.Listing.Items) {
				items = a
			}
		})
	}
	var visit func(listed, own []*model.Attribute)
	visit = func(listed, own []*model.Attribute) {
		for _, a := range listed {
			switch i := slices.IndexFunc(own, func(other *model.Attribute) bool { return other.Source == a.Source }); {
			case i < 0:
			case !a.Sensitive && !a.Innermost().Sensitive:
				visit(a.Members(), own[i].Members())
			case !own[i].Input():
				paths = append(paths, mapping.JoinPath(a.PropertyPath()))
			}
		}
	}
	if items != nil {
		visit(items.Members(), single.Attributes)
	}
	return paths
}

func (d *dataSource) ignoreKeys() keys {
	if d.ignores == nil {
		return nil
	}
	return list("ignores", d.ignores).under("These secrets of every object would go into state. The data source " + d.secretsIn.name + " reads those of one.")
}
