package generate

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// wiring has a digest of each block's declaration. It shows the changes that no schema does, such as an envelope or paging.
func (in *Inputs) wiring() map[string]string {
	p, digests := *in.Model.Declared(), map[string]string{}
	add := func(block string, declaration any) {
		digests[block] = digest(strings.Join(slices.Sorted(slices.Values(factsOf(nil, "", reflect.ValueOf(declaration)))), "\n"))[:12]
	}
	for kind, blocks := range map[description.Kind]any{description.ResourceKind: p.Resources, description.DataSourceKind: p.DataSources,
		description.ActionKind: p.Actions, description.EphemeralKind: p.EphemeralResources} {
		for _, block := range reflect.ValueOf(blocks).Seq2() {
			add(string(kind)+" "+p.Name+"_"+block.Elem().FieldByName("Name").String(), block.Interface())
		}
	}
	p.Resources, p.DataSources, p.Actions, p.EphemeralResources, p.Address = nil, nil, nil, nil, ""
	add("provider "+p.Name, p)
	return digests
}

// notWiring are the fields that have no bearing on a call.
var notWiring = []string{"Description", "Deprecated", "Limits", "Version", "Upgrades"}

// factsOf appends a line for each value that is set. So a field that a later engine adds changes no digest while it is unused.
func factsOf(facts []string, place string, v reflect.Value) []string {
	if v.IsZero() {
		return facts
	}
	switch v.Kind() {
	case reflect.Pointer:
		return factsOf(append(facts, place), place, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if value := v.Field(i); value.CanInterface() && !value.IsZero() {
				if name := v.Type().Field(i).Name; !slices.Contains(notWiring, name) {
					facts = factsOf(facts, place+"."+name, value)
				}
			}
		}
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[decl.Path]() { // an empty one differs from none
			return append(facts, fmt.Sprintf("%s=%q", place, v))
		}
		for i := range v.Len() {
			facts = factsOf(facts, place+"/"+memberKey(v, i), v.Index(i))
		}
	default:
		facts = append(facts, fmt.Sprint(place, "=", v))
	}
	return facts
}

// memberKey is no index where the order is only that of the spec's properties.
func memberKey(list reflect.Value, i int) string {
	switch member := list.Index(i); {
	case member.Kind() == reflect.Struct && member.FieldByName("Name").IsValid():
		return member.FieldByName("Name").String()
	case member.Kind() == reflect.String || member.Type() == reflect.TypeFor[decl.Path]():
		return ""
	}
	return strconv.Itoa(i)
}
