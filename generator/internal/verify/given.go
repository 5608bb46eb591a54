package verify

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Given has the constant arguments of the author's own configurations, by the type of their resource.
type Given map[string]map[string]any

// Read adds the resources of a file in Terraform's language. The first block of a type counts, but a folder that is named after
// the type outranks the others, whose examples only refer to it. Expressions that refer to anything do not count.
func (g Given) Read(name string, text []byte) error {
	file, problems := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if problems.HasErrors() {
		return fmt.Errorf("%w; mend the example, or delete it to get the generated one back", problems)
	}
	home := path.Base(path.Dir(name))
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		if block.Type != "resource" || len(block.Labels) != 2 {
			continue
		}
		if g[block.Labels[0]] == nil || block.Labels[0] == home {
			if block.Labels[0] == home {
				home = ""
			}
			g[block.Labels[0]] = constants(block.Body)
		}
	}
	return nil
}

func constants(body *hclsyntax.Body) map[string]any {
	values := map[string]any{}
	scope := &hcl.EvalContext{Functions: map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc}}
	for name, attribute := range body.Attributes {
		value, _ := attribute.Expr.Value(scope) // what cannot be known is left out
		if value == cty.NilVal {
			continue
		}
		if text, err := (ctyjson.SimpleJSONValue{Value: cty.UnknownAsNull(value)}).MarshalJSON(); err == nil {
			values[name] = parse(text)
		}
	}
	for _, block := range body.Blocks {
		earlier, _ := values[block.Type].([]any)
		values[block.Type] = append(earlier, constants(block.Body))
	}
	return values
}

// remedies gives every object the author's values. A name gives only its form, and verify still makes the objects that the resource needs.
func (g Given) remedies(typeName string, r *description.Resource) (all []remedy) {
	var visit func(at string, attributes description.Attributes, values map[string]any)
	visit = func(at string, attributes description.Attributes, values map[string]any) {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			a, value := attributes.Find(name), values[name]
			if a == nil || value == nil || !a.Settable() || a.Local {
				continue
			}
			if blocks, _ := value.([]any); len(blocks) == 1 && a.Type == description.Object {
				value = blocks[0]
			}
			if members, _ := value.(map[string]any); a.Type == description.Object && len(members) > 0 {
				visit(at+name+".", a.Attributes, members)
				continue
			}
			literal := jsonv.Text(value)
			if text, isText := value.(string); isText && a.Type == description.JSON {
				literal = text
			} else if isText && isName(r, at+name) {
				literal = jsonv.Text(inForm(text, "my-name"))
			}
			all = append(all, remedy{Advice: Advice{Argument: at + name}, value: literal, local: true, needed: true})
		}
	}
	visit("", r.Attributes, g[typeName])
	return all
}
