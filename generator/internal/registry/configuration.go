package registry

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// configuration is an example that can be applied by itself: a block, the resources that it refers to, and variables for secrets.
type configuration struct {
	provider *description.Provider
	hints
	// optional picks the further arguments of a full example. It is nil for a minimal one.
	optional *selection
	// needed has, for each resource in the example, the attributes that others refer to.
	needed map[*description.Block][]string
	texts  map[*description.Block][]byte
	order  []*description.Block
	// variables has the type of each.
	variables map[string]string
}

func configured(p *description.Provider, all hints, k kind, b *description.Block, optional *selection) []byte {
	c := &configuration{provider: p, hints: all, optional: optional,
		needed: map[*description.Block][]string{}, texts: map[*description.Block][]byte{}, variables: map[string]string{}}
	c.add(k, b, nil)
	// The block that the page is about comes first, since what it needs may be long.
	parts := [][]byte{c.texts[b]}
	for _, block := range slices.Backward(c.order) {
		if block != b {
			parts = append(parts, c.texts[block])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.variables)) {
		parts = append(parts, []byte("variable \""+name+"\" {\ntype = "+c.variables[name]+"\nsensitive = true\n}\n"))
	}
	return hclwrite.Format(bytes.Join(parts, []byte("\n")))
}

func minimalExample(p *description.Provider, all hints, k kind, b *description.Block) []byte {
	return configured(p, all, k, b, nil)
}

// A full example shows fewer levels of optional arguments until it has at most mostLines.
const deepestShown, mostLines = 4, 120

func fullExample(p *description.Provider, all hints, r *description.Resource) (text []byte) {
	optional := newSelection(r, all, deepestShown)
	for ; optional.depth > 0; optional.depth-- {
		text = configured(p, all, kinds[description.ResourceKind], &r.Block, optional)
		if bytes.Count(text, []byte("\n")) <= mostLines {
			break
		}
	}
	return text
}

// add writes a block after the resources that it refers to. users are the blocks that lead to it; the first has none.
func (c *configuration) add(k kind, b *description.Block, users []*description.Block) {
	values := c.values(b, users == nil)
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock(k.keyword, []string{c.provider.TypeName(b), exampleName}).Body()
	if k.namesProvider {
		body.SetAttributeRaw("provider", hclwrite.TokensForIdentifier(c.provider.Name))
	}
	if k.inConfig && values.LengthInt() > 0 {
		if k.namesProvider {
			body.AppendNewline()
		}
		body = body.AppendNewBlock("config", nil).Body()
	}
	sample.Write(body, b.Attributes, values, func(path string, a *description.Attribute) hclwrite.Tokens {
		if tokens := c.reference(b, path, a, users); tokens != nil {
			return tokens
		}
		return c.standIn(k, b, path, a)
	})
	if c.texts[b] == nil {
		c.order = append(c.order, b)
	}
	c.texts[b] = file.Bytes()
}

// values may have one outside its limits. That still shows the shape, and the page gives the limits.
func (c *configuration) values(b *description.Block, isSubject bool) cty.Value {
	with := func(include func(string, *description.Attribute) bool) cty.Value {
		values, _ := sample.Arguments(b, sample.Options{
			Readable: true,
			Include: func(path string, a *description.Attribute) bool {
				return sample.HoldsChosen(a) || c.entailed[a] || include(path, a)
			},
			Shun:       func(_ string, a *description.Attribute) bool { return c.passedOver[a] },
			MayBeEmpty: func(a *description.Attribute) bool { return c.tagged[a] },
		})
		return values
	}
	r := c.provider.Resource(b.Name)
	if r == nil || b != &r.Block {
		return with(func(path string, a *description.Attribute) bool {
			return c.references[b][path].resource != nil && a.Fallback == ""
		})
	}
	values := with(func(path string, a *description.Attribute) bool {
		isNeeded := slices.ContainsFunc(c.needed[b], func(needed string) bool { return leadsToPath(path, needed) })
		return isNeeded && !a.Sensitive && a.Fallback == "" && !isOwnID(r, path) || leadsToName(r, path) || isSubject && c.optional != nil && c.optional.shows(path, a)
	})
	if values.LengthInt() > 0 {
		return values
	}
	// The resource requires nothing, and an empty block would show nothing.
	return with(newSelection(r, c.hints, 2).few())
}

// reference is nil for an argument that names no other resource, or one that would close a cycle.
// A minimal example keeps the value that the mapping gives.
func (c *configuration) reference(b *description.Block, path string, a *description.Attribute, users []*description.Block) hclwrite.Tokens {
	found, refers := c.references[b][path]
	if !refers || !takesOne(a) || a.Chosen && c.optional == nil {
		return nil
	}
	other := &found.resource.Block
	if slices.Contains(users, other) || c.references.needs(other, b, map[*description.Block]bool{}) || c.comesAfter(other, b) {
		return nil
	}
	if !slices.Contains(c.needed[other], found.attribute) {
		c.needed[other] = append(c.needed[other], found.attribute)
		c.add(kinds[description.ResourceKind], other, append(slices.Clone(users), b))
	}
	tokens := hclwrite.TokensForIdentifier(c.provider.TypeName(other) + "." + exampleName + "." + found.attribute)
	if a.Element != nil {
		return hclwrite.TokensForTuple([]hclwrite.Tokens{tokens})
	}
	return tokens
}

func takesOne(a *description.Attribute) bool {
	return a.Element == nil || slices.Contains([]string{"", "0", "1"}, a.Limits.MinLength)
}

// comesAfter reports whether a block follows another that is being written again, and so may refer to it.
func (c *configuration) comesAfter(later, earlier *description.Block) bool {
	written := slices.Index(c.order, earlier)
	return written >= 0 && (c.texts[later] == nil || slices.Index(c.order, later) > written)
}

const prose = "Managed by Terraform"

// standIn keeps a secret out of the configuration, and gives prose where prose is asked for.
func (c *configuration) standIn(k kind, b *description.Block, path string, a *description.Attribute) hclwrite.Tokens {
	// A query has no use for the variables of the configuration beside it.
	if !k.namesProvider && (isSecretText(a) || a.Sensitive && a.Chosen) {
		name := b.Name + "_" + strings.ReplaceAll(path, ".", "_")
		if c.variables[name] = "any"; a.Type == description.String || a.Type == description.JSON {
			c.variables[name] = "string"
		}
		return hclwrite.TokensForIdentifier("var." + name)
	}
	if isProse(path, a) && a.Example == nil {
		return hclwrite.TokensForValue(cty.StringVal(prose))
	}
	return nil
}
