package registry

import (
	"bytes"
	"path"
	"strconv"
	"strings"
	"text/template"

	"github.com/tfsmith/tfsmith/generator/internal/project"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
	"github.com/tfsmith/tfsmith/templates"
)

// page is what the template of one page is made from.
type page struct {
	Provider *description.Provider
	*description.Block
	// Kind is such as "Data Source", and Type the name that users write.
	Kind, Type, Example string
	// FullExample is empty where it would show no more than Example.
	FullExample string
	// Needs says which versions of the CLIs have the kind.
	Needs string
	// Use says how to run the example, where that is not plain.
	Use      string
	Resource *description.Resource
	// ImportBlock and IdentityBlock are HCL.
	ImportBlock, IdentityBlock string
}

// The pages are templates twice over: ours, in [[ ]], make those of tfplugindocs.
// A spec's text goes in as a quoted string, so that neither can take it for code.
var pageFunctions = template.FuncMap{
	"text":     func(text string) string { return "{{ " + strconv.Quote(text) + " }}" },
	"markdown": markdown,
	"summary":  summary,
	"cell":     func(text string) string { return strings.ReplaceAll(markdown(summary(text)), "|", `\|`) },
	"yaml":     func(text string) string { return jsonv.Text(text) },
	"sentence": sentence,
	"rule":     ruleSentence,
	"import":   importSentence,
	"limit":    timeLimit,
	"join":     strings.Join,
	"upper":    strings.ToUpper,
}

// ownPage is a page that tfplugindocs makes from one of our templates.
type ownPage struct {
	// name is its path below docs, and examples the folder of the examples that it shows.
	name, examples string
	block          *description.Block
	sum            []byte
}

func (p *ownPage) template() string { return "templates/" + p.name + ".tmpl" }

func pageTemplates(p *description.Provider, examples project.Files) (project.Files, []*ownPage, error) {
	parsed, err := template.New("").Delims("[[", "]]").Funcs(pageFunctions).ParseFS(templates.Files, "docs/*.tmpl")
	if err != nil {
		return nil, nil, err
	}
	files := project.Files{}
	var pages []*ownPage
	add := func(name, source string, data page) {
		var text bytes.Buffer
		data.Provider = p
		if err == nil {
			err = parsed.ExecuteTemplate(&text, source+".md.tmpl", data)
		}
		own := &ownPage{name: name + ".md", examples: path.Dir(data.Example), block: data.Block}
		files[own.template()], pages = text.Bytes(), append(pages, own)
	}
	add("index", "index", page{Block: &p.Block, Example: providerExampleName})
	add("guides/timeouts", "timeouts", page{Block: &p.Block})
	for k, b := range blocksOf(p) {
		data := page{Block: b, Kind: k.title, Needs: k.needs, Type: p.TypeName(b), Example: k.example(p, b)}
		data.Use = strings.ReplaceAll(k.use, "TYPE", data.Type)
		if r := p.Resource(b.Name); r != nil && b == &r.Block {
			data.Resource, data.ImportBlock, data.IdentityBlock = r, importBlock(p, r), identityBlock(p, r)
		}
		if full := fullExampleName(data.Example); examples[full] != nil {
			data.FullExample = full
		}
		add(k.folder+"/"+b.Name, "page", data)
	}
	return files, pages, err
}
