package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/snapshot"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// find gives a call's operation, or nil, and its name as Operations spells it.
func (in *Inputs) find(call mapping.Placed) (name string, op *api.Operation) {
	spec, route := in.Others[call.API.Value], strings.ToUpper(call.Method.Value)+" "+call.Path.Value
	if op = cmp.Or(spec, in.Spec).Operation(call.Method.Value, call.Path.Value); op != nil {
		route = op.Method + " " + op.Path
	}
	if spec != nil {
		return call.API.Value + " " + route, op
	}
	return route, op
}

// respell gives path parameters the mapping's names, so that new ones in the spec rename no argument.
func (in *Inputs) respell(apiName string, spec *api.Spec) {
	for _, call := range in.Mapping.Calls() {
		if further, _ := in.Mapping.APIs.Get(call.API.Value); call.API.Value == apiName || apiName == "" && !further.Spec.File.Given() {
			spec.Respell(call.Method.Value, call.Path.Value)
		}
	}
}

// blockAt is what reports call the block that has a place of the mapping.
func (in *Inputs) blockAt(keys []string) string {
	if kind := mapping.KindOf(keys[0]); kind != "" {
		return string(kind) + " " + in.Mapping.Provider.Name.Value + "_" + keys[1]
	}
	return "provider " + in.Mapping.Provider.Name.Value
}

// uses has the calls of each block, as a snapshot keeps them.
func (in *Inputs) uses(calls []mapping.Placed) map[string][]snapshot.Use {
	all := map[string][]snapshot.Use{}
	for _, call := range calls {
		if call.Kind() == "" {
			continue
		}
		name, op := in.find(call)
		block, use := in.blockAt(call.Keys), snapshot.Use{Step: call.Keys[2], Operation: name, Deprecated: op != nil && op.Deprecated}
		if !slices.Contains(all[block], use) {
			all[block] = append(all[block], use)
		}
	}
	return all
}

// markDeprecated deprecates each block whose main call the API has deprecated. Another such call goes into the block's description.
func (in *Inputs) markDeprecated() {
	for _, call := range in.Mapping.Calls() {
		name, op := in.find(call)
		if op == nil || !op.Deprecated || call.Kind() == "" {
			continue
		}
		sentence := "The API has deprecated `" + name + "`, which this " + string(call.Kind()) + " calls."
		switch about, warning := textsOf(in.Model, call.Kind(), call.Keys[1]); {
		case about == nil:
		case warning != nil && call.IsMain():
			*warning = cmp.Or(*warning, sentence)
		case (warning == nil || *warning == "") && !strings.Contains(*about, sentence):
			*about += "\n\n" + sentence
		}
	}
}

// textsOf finds a block's description and its deprecation. An action has none of the latter.
func textsOf(p *model.Provider, kind description.Kind, name string) (about, warning *string) {
	if r := p.Resource(name); r != nil && kind == description.ResourceKind {
		return &r.Description, &r.Deprecated
	}
	for _, d := range p.DataSources {
		if d.Name == name && kind == description.DataSourceKind {
			return &d.Description, &d.Deprecated
		}
	}
	for _, e := range p.EphemeralResources {
		if e.Name == name && kind == description.EphemeralKind {
			return &e.Description, &e.Deprecated
		}
	}
	for _, a := range p.Actions {
		if a.Name == name && kind == description.ActionKind {
			return &a.Description, nil
		}
	}
	return nil, nil
}
