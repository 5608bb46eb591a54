package lifecycle

import (
	"errors"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

func (t *ResourceType) isSecret(path string) bool {
	n := t.Root.Find(path)
	return n != nil && n.Secret
}

// HasSecretIdentity reports whether a secret addresses the objects.
func (t *ResourceType) HasSecretIdentity() bool {
	return slices.ContainsFunc(t.Decl.Identity, t.isSecret)
}

// WithoutSecretID is for the failure of an import. An id that could not be read may have the secret in any of its parts.
func (t *ResourceType) WithoutSecretID(err error, id string) error {
	if !t.HasSecretIdentity() {
		return err
	}
	var secrets transport.Concealer
	secrets.Add(append(strings.Split(id, "/"), id)...)
	return errors.New(secrets.Conceal(err.Error()))
}
