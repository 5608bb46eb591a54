package registry

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

const (
	exampleName         = "example"
	fullFolder          = "full"
	providerExampleName = "examples/provider/provider.tf"
)

// hints are what examples take from the model, since a description lacks it.
type hints struct {
	references references
	alternatives
}

// Examples returns the generated examples, by their path from the folder that holds examples.
func Examples(p *description.Provider, m *model.Provider) project.Files {
	files := project.Files{providerExampleName: providerExample(p)}
	all := hints{referencesOf(p, m), alternativesOf(p, m)}
	for k, b := range blocksOf(p) {
		files[k.example(p, b)] = minimalExample(p, all, k, b)
	}
	for _, r := range p.Resources {
		minimal := kinds[description.ResourceKind].example(p, &r.Block)
		if full := fullExample(p, all, r); !bytes.Equal(full, files[minimal]) {
			files[fullExampleName(minimal)] = full
		}
		files[path.Join(path.Dir(minimal), "import.sh")] = []byte(
			"terraform import " + p.TypeName(&r.Block) + "." + exampleName + " '" + strings.ReplaceAll(importID(r), "'", `'\''`) + "'\n")
	}
	return files
}

// fullExampleName has a folder of its own, since Terraform reads all files of a folder as one configuration.
func fullExampleName(minimal string) string {
	return path.Join(path.Dir(minimal), fullFolder, path.Base(minimal))
}

// exampleFolder is the folder of the page that shows an example.
func exampleFolder(name string) string { return strings.TrimSuffix(path.Dir(name), "/"+fullFolder) }

func providerExample(p *description.Provider) []byte {
	file := hclwrite.NewEmptyFile()
	root := file.Body()
	root.AppendNewBlock("terraform", nil).Body().AppendNewBlock("required_providers", nil).Body().SetAttributeValue(p.Name,
		cty.ObjectVal(map[string]cty.Value{"source": cty.StringVal(strings.TrimPrefix(p.Address, "registry.terraform.io/"))}))
	var variables []string
	if p.Endpoints[0].Default == "" {
		variables = append(variables, p.Endpoints[0].Argument)
	}
	for _, a := range p.Attributes {
		if a.Default == "" && p.IsFallback(a.Name) {
			variables = append(variables, a.Name)
		}
	}
	if len(p.Logins) > 0 {
		for _, credential := range p.Logins[0].Credentials {
			variables = append(variables, credential.Argument)
		}
	}
	variable := func(at string) string { return strings.ReplaceAll(at, ".", "_") }
	for _, at := range variables {
		root.AppendNewline()
		body := root.AppendNewBlock("variable", []string{variable(at)}).Body()
		body.SetAttributeRaw("type", hclwrite.TokensForIdentifier("string"))
		if p.Attributes.Find(at).Sensitive {
			body.SetAttributeValue("sensitive", cty.True)
		}
	}
	root.AppendNewline()
	config, _ := sample.Arguments(&p.Block, sample.Options{Include: func(at string, _ *description.Attribute) bool {
		return slices.ContainsFunc(variables, func(wanted string) bool { return wanted == at || strings.HasPrefix(wanted, at+".") })
	}})
	sample.Write(root.AppendNewBlock("provider", []string{p.Name}).Body(), p.Attributes, config, func(at string, _ *description.Attribute) hclwrite.Tokens {
		if slices.Contains(variables, at) {
			return hclwrite.TokensForTraversal(hcl.Traversal{hcl.TraverseRoot{Name: "var"}, hcl.TraverseAttr{Name: variable(at)}})
		}
		return nil
	})
	return hclwrite.Format(file.Bytes())
}

func identityValues(r *description.Resource) []string {
	var values []string
	for _, part := range r.Identity {
		values = append(values, idPart(r.Attributes.Find(part.Attribute)))
	}
	return values
}

func idPart(a *description.Attribute) string {
	value, _ := sample.Value(a, sample.Options{})
	if id, fits := sample.Fitting(a, exampleName+"-id"); fits && !a.Settable() && value.RawEquals(cty.StringVal(exampleName)) {
		value = id
	}
	text, _ := convert.Convert(value, cty.String) // an id has only scalars
	return text.AsString()
}

func importID(r *description.Resource) string {
	if r.ImportTemplate != "" {
		return sample.FillTemplate(r.ImportTemplate, func(path string) string { return idPart(r.Attributes.Find(path)) })
	}
	values := identityValues(r)
	if len(values) == 0 {
		return r.Name
	}
	for i := range len(values) - 1 {
		values[i] = strings.NewReplacer("%", "%25", "/", "%2F").Replace(values[i])
	}
	return strings.Join(values, "/")
}

func importOf(p *description.Provider, r *description.Resource, argument string, value cty.Value) string {
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock("import", nil).Body()
	body.SetAttributeTraversal("to", hcl.Traversal{hcl.TraverseRoot{Name: p.TypeName(&r.Block)}, hcl.TraverseAttr{Name: exampleName}})
	body.SetAttributeValue(argument, value)
	return string(hclwrite.Format(file.Bytes()))
}

func importBlock(p *description.Provider, r *description.Resource) string {
	return importOf(p, r, "id", cty.StringVal(importID(r)))
}

func identityBlock(p *description.Provider, r *description.Resource) string {
	identity := map[string]cty.Value{}
	for i, text := range identityValues(r) {
		identity[r.Identity[i].Name] = cty.StringVal(text)
	}
	return importOf(p, r, "identity", cty.ObjectVal(identity))
}
