package plugin

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
)

// CheckSchemas asks for the schemas as a CLI does when it starts the provider, and gives what would make it refuse them.
func CheckSchemas(compiled *lifecycle.Provider) error {
	ctx, served := context.Background(), providerserver.NewProtocol6(&providerAdapter{Provider: compiled})()
	schemas, err := served.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return err
	}
	identities, err := served.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})
	if err != nil {
		return err
	}
	var problems []error
	for _, d := range slices.Concat(schemas.Diagnostics, identities.Diagnostics) {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			// The first paragraph only says that the fault is the provider's.
			reason := d.Detail[strings.Index(d.Detail, "\n\n")+1:]
			problems = append(problems, errors.New(d.Summary+": "+strings.Join(strings.Fields(reason), " ")))
		}
	}
	return errors.Join(problems...)
}
