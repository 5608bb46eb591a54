package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

func (in *inferrer) header(options Options) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Inferred by tfsmith from %s. Review it, and then edit it freely: it is never written again.\nversion: 1\n\n",
		comment(strings.TrimSpace(in.spec.Title+" "+in.spec.Version)))
	if options.File != "" || options.AllowRefs != nil {
		text.WriteString("spec:\n")
		if options.File != "" {
			fmt.Fprintf(&text, "  file: %s\n", quoted(options.File))
		}
		if options.AllowRefs != nil {
			fmt.Fprintf(&text, "  allow_refs: %s\n", list(options.AllowRefs))
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "provider:\n  name: %s\n", quoted(options.Name))
	if !strings.Contains(in.spec.Server, "://") {
		fmt.Fprintf(&text, "  # The spec names no host, so users must set endpoint unless you give a default.\n  # endpoint: {default: https://api.example.com%s}\n", comment(in.spec.Server))
	}
	if in.spec.MutualTLS {
		text.WriteString("  # The API asks for a client certificate, which users give as client_certificate and client_key.\n")
	} else if len(in.spec.Security) == 0 {
		text.WriteString("  # The spec names no way to log in.\n  # auth: [{type: bearer}]\n")
	}
	if names := in.fallbacks(); names != nil {
		fmt.Fprintf(&text, "  # Nearly every resource takes these, so users may set them once, in the provider block.\n  fallbacks: %s\n", list(names))
	}
	return text.String()
}

// Name proposes a provider's name.
func Name(spec *api.Spec) string {
	for _, word := range shape.Words(spec.Title) {
		if model.ValidName(word) && !slices.Contains([]string{"the", "api", "rest", "swagger", "openapi"}, word) {
			return word
		}
	}
	return "example"
}
