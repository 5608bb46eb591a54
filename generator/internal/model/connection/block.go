package connection

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/model/attributes"
	"github.com/tfsmith/tfsmith/generator/internal/model/keys"
)

// Builder builds the provider block, and decides where each call goes and how it logs in.
type Builder struct {
	*keys.Checker
	model.Inputs
	Provider *model.Provider
	// Calls are the operations that the engine makes, and servers the endpoints of operations' own servers, by URL.
	Calls   []*model.Operation
	servers map[string]string
	// variables has the argument for each server variable.
	variables map[string]string
}

// New builds all of the provider block that does not depend on the mapped operations.
func New(c *keys.Checker, in model.Inputs) *Builder {
	b := &Builder{Checker: c, Inputs: in, servers: map[string]string{}, variables: map[string]string{}, Provider: &model.Provider{OperationsAt: map[string][]*api.Operation{}}}
	b.Found.Add(in.Spec.Warnings...)
	b.providerBlock()
	return b
}

// SuppliedHeader reports whether the provider sets a header on every request.
func (b *Builder) SuppliedHeader(name string) bool {
	known := []string{"Authorization", "Accept", "Content-Type", "Content-Length", "User-Agent", "Host"}
	for header := range b.Provider.Headers {
		known = append(known, header)
	}
	for _, auth := range b.Provider.Auth {
		known = append(known, auth.Header)
	}
	return slices.ContainsFunc(known, func(header string) bool { return strings.EqualFold(header, name) })
}

// fileName matches the title that a converter gives a spec, such as shop/v1/shop.proto.
var fileName = regexp.MustCompile(`^\S+\.(proto|json|ya?ml)$`)

func (b *Builder) providerBlock() {
	m, p := b.File.Provider, b.Provider
	p.Name = m.Name.Value
	if m.Name.Given() && !model.ValidName(p.Name) {
		b.Found.Errorf(m.Name.Pos, "%q cannot name a provider; use lower-case letters and digits, with a letter first", p.Name)
	}
	p.Address = m.Address.Or("registry.terraform.io/" + p.Name + "/" + p.Name)
	if m.Address.Given() && !model.ProviderAddress.MatchString(p.Address) {
		b.Found.Errorf(m.Address.Pos, "%q is not a source address; write it as HOST/NAMESPACE/%s", p.Address, p.Name)
	}
	p.Description = keys.Summary(m.Description, firstParagraph(b.Spec.Description), titleOf(b.Spec.Title, p.Name))
	p.Endpoint = b.endpoint(m.Endpoint, "endpoint", b.Spec)
	b.apis()
	p.Headers = mapping.Strings(m.Headers)
	p.RequestsPerSecond, _ = m.RequestsPerSecond.Value.Float64() // none is zero
	if math.IsInf(p.RequestsPerSecond, 1) {
		p.RequestsPerSecond = 0
	}
	if p.RequestsPerSecond < 0 {
		b.Lenient(m.RequestsPerSecond.Pos, "a negative rate limits nothing; give one above zero, or remove it")
	}
	for _, header := range m.Headers {
		if !httpguts.ValidHeaderFieldName(header.Key.Value) || !httpguts.ValidHeaderFieldValue(header.Value.Value) {
			b.Found.Errorf(header.Key.Pos, "this is not a valid HTTP header; remove spaces from its name and line breaks from its value")
		}
	}
	for _, given := range m.Auth {
		p.Auth = append(p.Auth, b.auth(given))
	}
	if m.Auth == nil {
		p.Auth = authOfSchemes(b.Spec.Security)
	}
	b.renameArguments()
	b.arguments()
	b.openEndpoints()
	b.checkFallbacks()
}

func titleOf(title, provider string) string {
	if title == "" || fileName.MatchString(title) {
		return "Manages the objects of the " + provider + " API."
	}
	return title
}

func firstParagraph(text string) string {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		paragraph = strings.TrimSpace(paragraph)
		if paragraph != "" && !strings.HasPrefix(paragraph, "#") {
			return paragraph
		}
	}
	return ""
}

func (b *Builder) argument(given mapping.Text, fallback string) string {
	if given.Given() && (!model.ArgumentPath.MatchString(given.Value) || slices.Contains(attributes.ProviderArguments, given.Value)) {
		b.Found.Errorf(given.Pos, "%q cannot name an argument; use lower-case letters, digits and underscores, and no name that Terraform reserves", given.Value)
	}
	return given.Or(fallback)
}

func (b *Builder) arguments() {
	m := b.File.Provider
	s := attributes.NewScope(b.Checker, b.Provider, b.Earlier, "the provider", attributes.BlockKind{}, mapping.Schema{Ignores: m.Ignores})
	s.TakesBlocks = true
	s.Reserved = attributes.ProviderArguments
	if ref := m.SchemaRef; ref.Given() {
		name := ref.Value[strings.LastIndex(ref.Value, "/")+1:]
		if schema := b.Spec.Schemas[name]; schema != nil {
			s.Unfold(model.Views{Create: schema})
			s.ApplyOverrides()
		} else {
			var known []string
			for name := range b.Spec.Schemas {
				known = append(known, name)
			}
			b.Found.Errorf(ref.Pos, "the spec has no schema %s; %s", name, mapping.Suggest(name, known))
		}
	}
	b.RefuseUnless(m.SchemaRef.Given(), keys.FirstOf(m.Ignores), "ignores leaves out properties of schema_ref, and there is none; remove it")
	for _, entry := range m.Arguments {
		if hasBuiltIn(b.Provider, entry.Key.Value) {
			b.Found.Warnf(entry.Key.Pos, "the provider block has the argument %s already, and takes nothing from here; remove it, unless an overlay reads it", entry.Key.Value)
		}
	}
	s.AddAttributes(m.Arguments)
	s.GuessSecrets()
	b.Provider.Arguments = s.Finish()
}
