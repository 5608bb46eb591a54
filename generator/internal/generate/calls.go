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

// blockOf is what reports call the block that makes a call.
func (in *Inputs) blockOf(call mapping.Placed) string {
	return string(call.Kind()) + " " + in.Mapping.Provider.Name.Value + "_" + call.Keys[1]
}

// uses has the calls of each block, as a snapshot keeps them.
func (in *Inputs) uses(calls []mapping.Placed) map[string][]snapshot.Use {
	all := map[string][]snapshot.Use{}
	for _, call := range calls {
		if call.Kind() == "" {
			continue
		}
		name, op := in.find(call)
		block, use := in.blockOf(call), snapshot.Use{Step: call.Keys[2], Operation: name, Deprecated: op != nil && op.Deprecated}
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
