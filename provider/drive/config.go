package drive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// config is the part of Terraform's language that drive reads: one provider block, resources without count or for_each, data sources,
// ephemeral resources, imports by id, ignore_changes and jsonencode. A block may refer to the resources above it.
type config struct {
	provider *hclsyntax.Body
	blocks   []*block
	// imports has the ids by address.
	imports map[string]string
}

type block struct {
	keyword, typeName, address string
	body                       *hclsyntax.Body
	ignoreChanges              []cty.Path
	// needs has the addresses that it refers to.
	needs []string
}

func parseConfig(text string) (*config, error) {
	file, problems := hclsyntax.ParseConfig([]byte(text), "main.tf", hcl.InitialPos)
	if problems.HasErrors() {
		return nil, problems
	}
	c := &config{provider: &hclsyntax.Body{}, imports: map[string]string{}}
	for _, b := range file.Body.(*hclsyntax.Body).Blocks {
		to, id := b.Body.Attributes["to"], b.Body.Attributes["id"]
		switch {
		case b.Type == "terraform":
		case b.Type == "provider":
			c.provider = b.Body
		case b.Type == "import" && to != nil && id != nil && len(to.Expr.Variables()) == 1:
			value, problems := id.Expr.Value(nil)
			if problems.HasErrors() || value.Type() != cty.String {
				return nil, fmt.Errorf("%s: an id has to be a plain string", id.Range())
			}
			c.imports[addressOf(to.Expr.Variables()[0])] = value.AsString()
		case slices.Contains([]string{"resource", "data", "ephemeral"}, b.Type) && len(b.Labels) == 2:
			c.blocks = append(c.blocks, newBlock(b))
		default:
			return nil, fmt.Errorf("%s: only Terraform reads this %s block", b.DefRange(), b.Type)
		}
	}
	return c, nil
}

func newBlock(written *hclsyntax.Block) *block {
	b := &block{keyword: written.Type, typeName: written.Labels[0], body: written.Body}
	b.address = strings.TrimPrefix(b.keyword+"."+strings.Join(written.Labels, "."), "resource.")
	b.body.Blocks = slices.DeleteFunc(b.body.Blocks, func(inner *hclsyntax.Block) bool {
		if ignored := inner.Body.Attributes["ignore_changes"]; inner.Type == "lifecycle" && ignored != nil {
			for _, traversal := range ignored.Expr.Variables() {
				b.ignoreChanges = append(b.ignoreChanges, pathOfTraversal(traversal))
			}
		}
		return inner.Type == "lifecycle"
	})
	_ = hclsyntax.VisitAll(b.body, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
		if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && len(reference.Traversal) > 1 {
			b.needs = append(b.needs, addressOf(reference.Traversal))
		}
		return nil
	})
	b.needs = slices.Compact(slices.Sorted(slices.Values(b.needs)))
	return b
}

func addressOf(traversal hcl.Traversal) string {
	return PathString(pathOfTraversal(traversal[:min(len(traversal), 2)]))
}

func pathOfTraversal(traversal hcl.Traversal) (path cty.Path) {
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			path = path.GetAttr(step.Name)
		case hcl.TraverseAttr:
			path = path.GetAttr(step.Name)
		case hcl.TraverseIndex:
			path = path.Index(step.Key)
		}
	}
	return path
}

// scope has the value of each resource, by address.
type scope map[string]cty.Value

// evaluate gives the loose configuration of a body.
func (s scope) evaluate(body *hclsyntax.Body, schema *Schema) (cty.Value, Diagnostics) {
	byType := map[string]map[string]cty.Value{}
	for address, value := range s {
		typeName, name, _ := strings.Cut(address, ".")
		if byType[typeName] == nil {
			byType[typeName] = map[string]cty.Value{}
		}
		byType[typeName][name] = value
	}
	context := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc}}
	for typeName, named := range byType {
		context.Variables[typeName] = cty.ObjectVal(named)
	}
	value, problems := evaluateBody(body, schema.Declared.Block, context)
	if problems.HasErrors() {
		return value, failure("Invalid configuration", problems)
	}
	return value, nil
}

func evaluateBody(body *hclsyntax.Body, schema *tfprotov6.SchemaBlock, context *hcl.EvalContext) (_ cty.Value, problems hcl.Diagnostics) {
	members := map[string]cty.Value{}
	for name, attribute := range body.Attributes {
		value, more := attribute.Expr.Value(context)
		members[name], problems = value, append(problems, more...)
	}
	for _, inner := range body.Blocks {
		i := slices.IndexFunc(schema.BlockTypes, func(t *tfprotov6.SchemaNestedBlock) bool { return t.TypeName == inner.Type })
		if i < 0 {
			return cty.NilVal, append(problems, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: "Unsupported block type", Detail: inner.Type, Subject: &inner.TypeRange})
		}
		value, more := evaluateBody(inner.Body, schema.BlockTypes[i].Block, context)
		if blockNestings[schema.BlockTypes[i].Nesting] != nil {
			value = cty.TupleVal(append(elements(members[inner.Type]), value))
		}
		members[inner.Type], problems = value, append(problems, more...)
	}
	return cty.ObjectVal(members), problems
}
