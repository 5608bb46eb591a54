package model

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// LikelySecret is an attribute that is shown in clear, though it seems to be a secret. Marking it
// would change the schema of a released provider, so only its mapping may.
type LikelySecret struct {
	// Path is its key under overrides, and Sign what gives it away.
	Path, Sign string
}

// LikelySecrets leaves out what the mapping has settled, and what identifies an object.
func (r *Resource) LikelySecrets() []LikelySecret {
	return likelySecrets(r.Attributes, append(addressedBy(r.Operations()...), r.Identity...), false)
}

// LikelySecrets leaves out what the mapping has settled, and what identifies the objects, be it only in one of the resources.
func (d *DataSource) LikelySecrets(resources []*Resource) []LikelySecret {
	identifiers := addressedBy(d.Read)
	for _, r := range resources {
		if !slices.ContainsFunc(r.Operations(), func(op *Operation) bool { return op.API == d.Read.API }) {
			continue
		}
		(&Attribute{Attributes: d.Attributes}).each(func(a *Attribute) {
			if slices.ContainsFunc(r.Identity, func(part Ref) bool { return part.source == a.source }) {
				identifiers = append(identifiers, Ref{a})
			}
		})
	}
	return likelySecrets(d.Attributes, identifiers, false)
}

// LikelySecrets leaves out what the mapping has settled, and what identifies an object.
func (e *EphemeralResource) LikelySecrets() []LikelySecret {
	return likelySecrets(e.Attributes, addressedBy(e.Open), false)
}

func addressedBy(calls ...*Operation) (parts []Ref) {
	for _, op := range calls {
		for _, p := range op.Params {
			if p.In == InPath {
				parts = append(parts, p.Attribute)
			}
		}
	}
	return parts
}

func likelySecrets(siblings []*Attribute, identifiers []Ref, nearPassword bool) (found []LikelySecret) {
	nearPassword = nearPassword || slices.ContainsFunc(siblings, (*Attribute).holdsPassword)
	for _, a := range siblings {
		if a.Sensitive || a.secrecyGiven || slices.Contains(identifiers, Ref{a}) {
			continue
		}
		if sign := a.signOfSecret(siblings, nearPassword); sign != "" {
			found = append(found, LikelySecret{mapping.JoinPath(a.PropertyPath()), sign})
		}
		aboutConnecting := strings.Contains(shape.Fold(a.source), "connection")
		found = append(found, likelySecrets(a.Members(), identifiers, nearPassword && aboutConnecting)...)
	}
	return found
}

func (a *Attribute) isPassword() bool {
	return a.Sensitive && strings.Contains(shape.Fold(a.source), "pass")
}

func (a *Attribute) holdsPassword() bool {
	return a.isPassword() || slices.ContainsFunc(a.Members(), (*Attribute).isPassword)
}

func (a *Attribute) freeText() bool {
	inner := a.innermost()
	return inner.Type == String && inner.Limits.OneOf == nil || inner.Type == JSON
}

func (a *Attribute) signOfSecret(siblings []*Attribute, nearPassword bool) string {
	if !a.freeText() || slices.Contains([]string{"uuid", "date", "date-time"}, a.innermost().Format) {
		return ""
	}
	// A bare url is mostly a link to the object, or the host that a password is for.
	issuedTogether := shape.Fold(a.source) == "url" && !a.Input() &&
		slices.ContainsFunc(siblings, func(other *Attribute) bool { return other.isPassword() && !other.Input() })
	switch {
	case shape.SecretByWords(a.source):
		return "its name"
	case shape.SecretByDescription(a.source, a.Description):
		return "its description"
	case nearPassword && shape.ConnectionURI(a.source) || issuedTogether:
		return "the password beside it"
	}
	return ""
}

// WarnOfSecrets takes a provider that was built without an error.
func (p *Provider) WarnOfSecrets(found *diag.List) {
	warn := func(pos diag.Pos, owner string, secrets []LikelySecret) {
		for _, secret := range secrets {
			found.Warnf(pos, "%s of %s seems to be a secret, going by %s, and plans show it; under schema.attributes.overrides add %q: {sensitive: true}, "+
				"or {sensitive: false} if it is none", secret.Path, owner, secret.Sign, secret.Path)
		}
	}
	for _, r := range p.Resources {
		warn(r.Pos, "resource "+r.Name, r.LikelySecrets())
	}
	for _, d := range p.DataSources {
		warn(d.Pos, "data source "+d.Name, d.LikelySecrets(p.Resources))
	}
}
