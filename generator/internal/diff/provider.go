package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

func (c *comparison) endpoints(old, after *description.Provider) {
	if len(old.Endpoints) > 0 && len(after.Endpoints) > 0 && old.Endpoints[0].Default != "" && old.Endpoints[0].Default != after.Endpoints[0].Default {
		c.breaking(EndpointChanged, "", fmt.Sprintf("now calls %q by default, and not %q", after.Endpoints[0].Default, old.Endpoints[0].Default),
			"Set provider.endpoint.default")
	}
}

// variables finds the environment variables that an argument no longer falls back to.
func (c *comparison) variables(old, after *description.Provider) {
	arguments := slices.Sorted(maps.Keys(old.Env))
	arguments = slices.AppendSeq(arguments, maps.Keys(after.Env))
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
