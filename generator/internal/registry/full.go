package registry

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/relation"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// references has, for each resource and attribute path, the object that the argument names.
type references map[string]map[string]relation.Reference

func referencesOf(p *description.Provider, m *model.Provider) references {
	all := references{}
	for _, r := range m.Resources {
		all[r.Name] = map[string]relation.Reference{}
		for _, found := range relation.Of(m, r) {
			// An overlay may have taken away what the mapping has.
			if other := p.Resource(found.Resource); other != nil && other.Attributes.Find(found.Attribute) != nil {
				all[r.Name][found.Path] = found
			}
		}
	}
	return all
}

// fullExample is a whole configuration: a resource with its optional arguments, the resources that it refers to, and variables for secrets.
type fullExample struct {
	provider   *description.Provider
	references references
	// depth is how deep optional arguments are shown.
	depth int
	// needed has, for each resource in the example, the attributes that others refer to.
	needed    map[string][]string
	blocks    map[string][]byte
	order     []string
	variables map[string]bool
}

// A full example shows fewer levels of optional arguments until it has at most mostLines.
const deepestShown, mostLines = 4, 120

func fullExampleOf(p *description.Provider, all references, r *description.Resource) (text []byte) {
	for depth := deepestShown; depth > 0; depth-- {
		e := &fullExample{provider: p, references: all, depth: depth, needed: map[string][]string{}, blocks: map[string][]byte{}, variables: map[string]bool{}}
		e.add(r, nil)
		text = e.text()
		if bytes.Count(text, []byte("\n")) <= mostLines {
			break
		}
	}
	return text
}

func (e *fullExample) text() []byte {
	var parts [][]byte
	for _, name := range slices.Sorted(maps.Keys(e.variables)) {
		parts = append(parts, []byte("variable \""+name+"\" {\ntype = string\nsensitive = true\n}\n"))
	}
	for _, name := range e.order {
		parts = append(parts, e.blocks[name])
	}
	return hclwrite.Format(bytes.Join(parts, []byte("\n")))
}

// add writes a resource after those that it refers to. users are the resources that lead to it; the first has none.
func (e *fullExample) add(r *description.Resource, users []string) {
	config, _ := sample.Arguments(&r.Block, sample.Options{Include: func(path string, a *description.Attribute) bool {
		isNeeded := slices.ContainsFunc(e.needed[r.Name], func(needed string) bool { return strings.HasPrefix(needed+".", path+".") })
		return isNeeded && !a.Sensitive && !isOwnID(r, path) || sample.HoldsChosen(a) || isName(r, path, a) || users == nil && e.shows(r, path, a)
	}})
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock("resource", []string{e.provider.TypeName(&r.Block), exampleName}).Body()
	sample.Write(body, r.Attributes, config, func(path string, a *description.Attribute) hclwrite.Tokens {
		if tokens := e.reference(r, path, a, users); tokens != nil {
			return tokens
		}
		return e.standIn(r, path, a)
	})
	if e.blocks[r.Name] == nil {
		e.order = append(e.order, r.Name)
	}
	e.blocks[r.Name] = file.Bytes()
}

func isOwnID(r *description.Resource, path string) bool {
	return len(r.Identity) > 0 && r.Identity[len(r.Identity)-1].Attribute == path && shape.ID(path)
}

// shows reports whether an optional argument is worth showing.
func (e *fullExample) shows(r *description.Resource, path string, a *description.Attribute) bool {
	isTwin := a.WriteOnly || strings.HasSuffix(path, "_wo_version")
	isBookkeeping := isOwnID(r, path) || shape.CreationStamp(a.Name) || shape.ChangeStamp(a.Name) || path == "status"
	isDeprecated := a.Deprecated != "" || strings.HasPrefix(strings.ToLower(a.Description), "deprecated")
	unwanted := isTwin || isBookkeeping || isDeprecated || a.Local || a.Fallback != "" || e.besideID(r, path)
	return !unwanted && strings.Count(path, ".") < e.depth && sample.Possible(a)
}

// besideID is true of the other members of an object that stands for another resource's, and that its id or name fills.
func (e *fullExample) besideID(r *description.Resource, path string) bool {
	object := path[:strings.LastIndex(path, ".")+1]
	for _, key := range []string{"id", "name"} {
		if _, refers := e.references[r.Name][object+key]; refers && object != "" {
			return path != object+key
		}
	}
	return false
}

// isName is true of the name that an API lets users leave out, and that they hardly ever do.
func isName(r *description.Resource, path string, a *description.Attribute) bool {
	return slices.Contains([]string{"name", "username", r.Name + "_name"}, path) && a.Deprecated == "" && sample.Possible(a)
}

// reference is nil for an argument that names no other resource, or one that would close a cycle.
func (e *fullExample) reference(r *description.Resource, path string, a *description.Attribute, users []string) hclwrite.Tokens {
	found, refers := e.references[r.Name][path]
	takesOne := a.Element == nil || slices.Contains([]string{"", "0", "1"}, a.Limits.MinLength)
	if !refers || !takesOne || slices.Contains(users, found.Resource) || e.leadsTo(found.Resource, r.Name) {
		return nil
	}
	other := e.provider.Resource(found.Resource)
	if !slices.Contains(e.needed[other.Name], found.Attribute) {
		e.needed[other.Name] = append(e.needed[other.Name], found.Attribute)
		e.add(other, append(slices.Clone(users), r.Name))
	}
	tokens := hclwrite.TokensForIdentifier(e.provider.TypeName(&other.Block) + "." + exampleName + "." + found.Attribute)
	if a.Element != nil {
		return hclwrite.TokensForTuple([]hclwrite.Tokens{tokens})
	}
	return tokens
}

// leadsTo reports whether a resource comes after another that is being written again, and so may refer to it.
func (e *fullExample) leadsTo(from, to string) bool {
	written := slices.Index(e.order, to)
	return written >= 0 && (e.blocks[from] == nil || slices.Index(e.order, from) > written)
}

// standIn keeps a secret out of the configuration, and gives prose where prose is asked for.
func (e *fullExample) standIn(r *description.Resource, path string, a *description.Attribute) hclwrite.Tokens {
	if a.Type != description.String {
		return nil
	}
	if a.Sensitive && len(a.Limits.OneOf) == 0 {
		name := r.Name + "_" + strings.ReplaceAll(path, ".", "_")
		e.variables[name] = true
		return hclwrite.TokensForIdentifier("var." + name)
	}
	const prose = "Managed by Terraform"
	if _, fits := sample.Fitting(a, prose); fits && a.Example == nil && slices.Contains([]string{"description", "comment", "comments"}, path) {
		return hclwrite.TokensForValue(cty.StringVal(prose))
	}
	return nil
}
