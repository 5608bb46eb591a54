package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/lifecycle"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tfschema"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// Check reports the faults of the declarations, and what would make a CLI refuse the schemas.
func Check(compiled *lifecycle.Provider) error { return checked(compiled, compiled.Survey) }

// Describe has the error of Check.
func Describe(compiled *lifecycle.Provider) (described *description.Provider, err error) {
	err = checked(compiled, func(see func(*lifecycle.Block, *lifecycle.ResourceType)) (err error) {
		described, err = compiled.Describe(see)
		return err
	})
	if err != nil {
		return nil, err
	}
	return described, nil
}

func checked(compiled *lifecycle.Provider, survey func(see func(*lifecycle.Block, *lifecycle.ResourceType)) error) error {
	problems := checkBlock(compiled.ProviderBlock, "alias version")
	if err := survey(func(b *lifecycle.Block, _ *lifecycle.ResourceType) {
		problems = append(problems, checkBlock(b, "connection count depends_on for_each lifecycle provider provisioner")...)
	}); err != nil {
		return err
	}
	return errors.Join(append(problems, checkHandwritten(compiled))...)
}

func checkHandwritten(compiled *lifecycle.Provider) error {
	var problems []error
	ctx, handwritten := context.Background(), serveHandwritten(&Server{compiled: compiled})
	schemas, err := handwritten.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return err
	}
	identities, err := handwritten.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})
	if err != nil {
		return err
	}
	for _, d := range slices.Concat(schemas.Diagnostics, identities.Diagnostics) {
		if d.Severity == tfprotov6.DiagnosticSeverityError {
			// The first paragraph only says that the fault is the provider's.
			reason := d.Detail[strings.Index(d.Detail, "\n\n")+1:]
			problems = append(problems, errors.New(d.Summary+": "+strings.Join(strings.Fields(reason), " ")))
		}
	}
	return errors.Join(problems...)
}

func checkBlock(b *lifecycle.Block, reserved string) (problems []error) {
	fail := func(at tree.Place, text string) {
		problems = append(problems, fmt.Errorf("%s %s: %s %s; change it in the mapping or the overlay", b.Kind, b.TypeName(), at, text))
	}
	for name := range strings.FieldsSeq(reserved) {
		if b.Root.Child(name) != nil {
			fail(tree.Place(name), "is a name that Terraform reserves")
		}
	}
	if b.Root.Has(tfschema.IsWriteOnly) {
		checkWriteOnly(b.Root, "", fail)
	}
	return problems
}

func checkWriteOnly(object *tree.Node, at tree.Place, fail func(tree.Place, string)) {
	for _, n := range object.Children {
		if !tfschema.HasAttributes(n) {
			continue
		}
		inner, here := cmp.Or(n.Elem, n), at.Child(n.Name)
		switch holds := slices.ContainsFunc(inner.Children, func(child *tree.Node) bool { return child.Has(tfschema.IsWriteOnly) }); {
		case holds && tfschema.IsSet(n):
			fail(here, "is a set, so nothing in it can be WriteOnly")
		case holds && n.ShownComputed():
			fail(here, "is computed, so nothing in it can be WriteOnly")
		}
		checkWriteOnly(inner, here, fail)
	}
}
