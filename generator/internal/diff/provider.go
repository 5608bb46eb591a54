package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// endpoints finds the calls that go elsewhere for the same provider block.
func (c *comparison) endpoints(old, after *description.Provider) {
	for i, was := range old.Endpoints {
		same := slices.DeleteFunc(slices.Clone(after.Endpoints), func(e description.Endpoint) bool { return e.Argument != was.Argument })
		if i == 0 && len(after.Endpoints) > 0 {
			same = after.Endpoints[:1]
		}
		if len(same) == 0 || was.Login {
			continue
		}
		if from, to := defaultOf(old, was), defaultOf(after, same[0]); from != "" && from != to {
			c.breaking(EndpointChanged, "", fmt.Sprintf("now calls %q by default, and not %q", to, from), "Set "+endpointKey(i)+".default")
		}
		if !slices.ContainsFunc(same, func(e description.Endpoint) bool { return e.Path == was.Path }) {
			c.breaking(EndpointChanged, was.Argument, fmt.Sprintf("now has %q appended, and not %q", same[0].Path, was.Path), "Set "+endpointKey(i)+".path")
		}
	}
}

func endpointKey(index int) string {
	if index == 0 {
		return "provider.endpoint"
	}
	return "the API's endpoint"
}

// defaultOf fills each placeholder whose argument has a default.
func defaultOf(p *description.Provider, e description.Endpoint) string {
	address := e.Default
	for _, a := range p.Attributes {
		if a.Default != "" {
			address = strings.ReplaceAll(address, "{"+a.Name+"}", strings.Trim(a.Default, `"`))
		}
	}
	return strings.TrimSuffix(address, "/")
}

// variables finds the environment variables that an argument no longer falls back to.
func (c *comparison) variables(old, after *description.Provider) {
	arguments := slices.AppendSeq(slices.Collect(maps.Keys(old.Env)), maps.Keys(after.Env))
	slices.Sort(arguments)
	for _, argument := range slices.Compact(arguments) {
		if old.Attributes.Find(argument) == nil || after.Attributes.Find(argument) == nil {
			continue
		}
		for _, name := range variablesOf(old, argument) {
			if !slices.Contains(variablesOf(after, argument), name) {
				c.breaking(Removed, argument, "no longer falls back to "+name, "List it under provider.env."+argument)
			}
		}
	}
}

func variablesOf(p *description.Provider, argument string) []string {
	if named, given := p.Env[argument]; given {
		return named
	}
	return []string{strings.ToUpper(p.Name + "_" + argument[strings.LastIndex(argument, ".")+1:])}
}
