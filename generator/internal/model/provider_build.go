package model

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

var (
	providerName    = regexp.MustCompile(`^[a-z][a-z0-9]{0,63}$`)
	providerAddress = regexp.MustCompile(`^[a-z0-9.:-]+/[A-Za-z0-9-]+/[a-z0-9-]+$`)
	argumentPath    = regexp.MustCompile(`^[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)?$`)
)

// ValidName reports whether a provider can have the name.
func ValidName(name string) bool { return providerName.MatchString(name) }

func (b *builder) providerBlock() {
	m, p := b.file.Provider, b.provider
	p.Name = m.Name.Value
	if m.Name.Given() && !ValidName(p.Name) {
		b.found.Errorf(m.Name.Pos, "%q cannot name a provider; use lower-case letters and digits, with a letter first", p.Name)
	}
	p.Address = m.Address.Or("registry.terraform.io/" + p.Name + "/" + p.Name)
	if m.Address.Given() && !providerAddress.MatchString(p.Address) {
		b.found.Errorf(m.Address.Pos, "%q is not a source address; write it as HOST/NAMESPACE/%s", p.Address, p.Name)
	}
	p.Description = summary(m.Description, firstParagraph(b.spec.Description), b.spec.Title)
	p.Endpoint = b.endpoint(m.Endpoint, "endpoint", b.spec)
	b.apis()
	p.Headers = mapping.Strings(m.Headers)
	p.RequestsPerSecond, _ = m.RequestsPerSecond.Value.Float64() // none is zero
	if math.IsInf(p.RequestsPerSecond, 1) {
		p.RequestsPerSecond = 0
	}
	if p.RequestsPerSecond < 0 {
		b.lenient(m.RequestsPerSecond.Pos, "a negative rate limits nothing; give one above zero, or remove it")
	}
	for _, header := range m.Headers {
		if !httpguts.ValidHeaderFieldName(header.Key.Value) || !httpguts.ValidHeaderFieldValue(header.Value.Value) {
			b.found.Errorf(header.Key.Pos, "this is not a valid HTTP header; remove spaces from its name and line breaks from its value")
		}
	}
	for _, given := range m.Auth {
		p.Auth = append(p.Auth, b.auth(given))
	}
	if m.Auth == nil {
		p.Auth = authOfSchemes(b.spec.Security)
	}
	b.renameArguments()
	b.arguments()
	b.openEndpoints()
	b.checkFallbacks()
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

func (b *builder) argument(given mapping.Text, fallback string) string {
	if given.Given() && (!argumentPath.MatchString(given.Value) || slices.Contains(providerArguments, given.Value)) {
		b.found.Errorf(given.Pos, "%q cannot name an argument; use lower-case letters, digits and underscores, and no name that Terraform reserves", given.Value)
	}
	return given.Or(fallback)
}

func (b *builder) arguments() {
	m := b.file.Provider
	s := b.newScope("the provider", blockKind{}, mapping.Schema{Ignores: m.Ignores})
	s.takesBlocks = true
	s.reserved = providerArguments
	if ref := m.SchemaRef; ref.Given() {
		name := ref.Value[strings.LastIndex(ref.Value, "/")+1:]
		if schema := b.spec.Schemas[name]; schema != nil {
			s.unfold(views{create: schema})
			s.applyOverrides()
		} else {
			var known []string
			for name := range b.spec.Schemas {
				known = append(known, name)
			}
			b.found.Errorf(ref.Pos, "the spec has no schema %s; %s", name, mapping.Suggest(name, known))
		}
	}
	b.refuseUnless(m.SchemaRef.Given(), firstOf(m.Ignores), "ignores leaves out properties of schema_ref, and there is none; remove it")
	for _, entry := range m.Arguments {
		if b.provider.hasBuiltIn(entry.Key.Value) {
			b.found.Warnf(entry.Key.Pos, "the provider block has the argument %s already, and takes nothing from here; remove it, unless an overlay reads it", entry.Key.Value)
		}
	}
	s.addAttributes(m.Arguments)
	s.guessSecrets()
	b.provider.Arguments = s.finish()
}
