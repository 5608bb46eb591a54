package model

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file guesses which values are secrets. Nothing else in the generator does, and the mapping overrules it.

// surroundings are what the objects around a value say of it.
type surroundings struct {
	// holder is the name of the enclosing object or block, if that is named like a secret.
	holder       string
	nearPassword bool
	siblings     []*Attribute
}

// guessSecrets runs once the overrides are applied, and while each attribute is still where the wire has it.
func (s *scope) guessSecrets() {
	s.guessInside(s.root, surroundings{holder: secretHolder(s.nouns, s.root.schemaNames())})
	for _, a := range s.root.Attributes {
		if a.File != nil && a.File.Digest && !a.secrecyGiven {
			a.Sensitive = a.File.Content.Sensitive // a digest lets its reader test guesses
		}
	}
}

func (s *scope) guessInside(object *Attribute, around surroundings) {
	around.siblings = object.Members()
	around.nearPassword = around.nearPassword || slices.ContainsFunc(around.siblings, (*Attribute).holdsPassword)
	for _, a := range around.siblings {
		if !a.secrecyGiven && a.freeText() {
			a.Sensitive = a.Sensitive || s.isSecret(a, around)
		}
		s.guessInside(a, around.inside(a))
	}
}

func (around surroundings) inside(object *Attribute) surroundings {
	inner := surroundings{nearPassword: around.nearPassword && strings.Contains(shape.Fold(object.source), "connection")}
	switch own := secretHolder([]string{object.source}, object.innermost().schemaNames()); {
	case object.secrecyGiven || namesFact(object.source):
	case own != "":
		inner.holder = own
	case describesSecret(object.Description):
		inner.holder = "password"
	case object.Variant != nil || !namesPlainValue(object.source) || endsIn(singularWords(object.source), partWords):
		inner.holder = around.holder
	}
	return inner
}

func (around surroundings) has(names ...string) bool {
	return slices.ContainsFunc(around.siblings, func(a *Attribute) bool { return slices.Contains(names, shape.Fold(a.source)) })
}

func (s *scope) isSecret(a *Attribute, around surroundings) bool {
	switch {
	case s.inPath[a] && a.Wire == "" && namesStoredSecret(a.source), a.hasFormat("date", "date-time"):
		return false
	case a.callsItselfSecret(), s.isHandedOut(a):
		return true
	case namesFact(a.source), a.hasFormat("uuid", "email", "duration") && !namesContent(a.source):
		return false
	}
	return describesSecret(a.Description) || s.isHeldSecret(a, around) || s.isIssuedKey(a) || a.isSecretBeside(around) ||
		a.Type == decl.JSON && hasSecretProperty(a.Schema, 0)
}

func (a *Attribute) freeText() bool {
	inner := a.innermost()
	return inner.Type == decl.String && inner.Limits.OneOf == nil || inner.Type == decl.JSON
}

func (a *Attribute) hasFormat(formats ...string) bool {
	return slices.Contains(formats, a.innermost().Format)
}

func (a *Attribute) schemaNames() (names []string) {
	for _, view := range a.views.all() {
		if view != nil {
			names = append(names, view.Name)
		}
	}
	return names
}

// callsItselfSecret goes by the value's own name, format and schema.
func (a *Attribute) callsItselfSecret() bool {
	sessionCookie := a.yields && strings.Contains(shape.Fold(a.source), "session")
	return a.hasFormat("password") || namesSecret(a.source) || namesSecret(a.Name) || sessionCookie ||
		!namesFact(a.source) && slices.ContainsFunc(a.innermost().schemaNames(), namesSecret)
}

// isHandedOut reports the value that an ephemeral resource is opened for.
func (s *scope) isHandedOut(a *Attribute) bool {
	name := shape.Snake(a.source)
	return s.handsOut && !a.Input() && a.Type == decl.String && name != "id" &&
		(name == "value" || slices.ContainsFunc(s.nouns, func(noun string) bool { return strings.HasSuffix("_"+noun, "_"+name) }))
}

// isHeldSecret reports a text in something that is named like a secret.
func (s *scope) isHeldSecret(a *Attribute, around surroundings) bool {
	namesEntry := shape.Fold(a.source) == "key" && around.has("value", "secret", "path")
	switch {
	case around.holder == "" || namesEntry:
		return false
	case s.inPath[a]:
		return namesContent(a.source) && !namesStoredSecret(around.holder) // a token may be its own address
	case a.Wire == "" && a.Variant == nil && !a.Whole:
		return namesContent(a.source) && a.Schema == nil // a parameter only picks objects
	}
	return !namesPlainValue(a.source) || namesPartOf(around.holder, a.source) && (a.Input() || a.parent != s.root)
}

// isIssuedKey reports a key that the API makes, and either shows once or makes the object for. A public key is one that users bring.
func (s *scope) isIssuedKey(a *Attribute) bool {
	issued := !a.Input() && (s.managed || a.Schema != nil && a.Schema.ReadOnly)
	ofKey := slices.ContainsFunc(s.nouns, func(noun string) bool { return endsIn(singularWords(noun), []string{"key"}) })
	return shape.Fold(a.source) == "key" && issued && (a.Unread || ofKey)
}

// isSecretBeside reports a value that its neighbours give away.
func (a *Attribute) isSecretBeside(around surroundings) bool {
	beside := func(test func(*Attribute) bool) bool { return slices.ContainsFunc(around.siblings, test) }
	switch shape.Fold(a.source) {
	case "url": // mostly a link to the object, or the host that a password is for
		return !a.Input() && beside(func(other *Attribute) bool { return other.isPassword() && !other.Input() })
	case "key":
		return beside(func(other *Attribute) bool { return other.Type == decl.String && namesCertificate(other.source) })
	case "pass":
		return around.has("user", "username", "login")
	case "value":
		return beside(func(other *Attribute) bool { return other.Type == decl.Bool && namesSecrecyFlag(other.source) })
	}
	return around.nearPassword && namesConnection(a.source)
}

func (a *Attribute) isPassword() bool {
	return a.freeText() && namesSecret(a.source) && strings.Contains(shape.Fold(a.source), "pass")
}

func (a *Attribute) holdsPassword() bool {
	return a.isPassword() || slices.ContainsFunc(a.Members(), (*Attribute).isPassword)
}

// hasSecretProperty looks into a value that users get as one JSON text.
func hasSecretProperty(schema *api.Schema, depth int) bool {
	const deepest = 3
	if schema == nil || depth > deepest {
		return false
	}
	return hasSecretProperty(schema.Items, depth+1) || hasSecretProperty(schema.Values, depth+1) ||
		slices.ContainsFunc(shape.Properties(schema), func(p api.Property) bool {
			isText := p.Schema.Kind == api.String && p.Schema.Enum == nil
			return isText && (p.Schema.Format == "password" || namesSecret(p.Name)) || hasSecretProperty(p.Schema, depth+1)
		})
}

// shareSecretAddresses hides a secret that addresses an object in every block whose paths lead through it.
func (b *builder) shareSecretAddresses() {
	places := map[string][]*Attribute{}
	for _, op := range b.calls {
		for _, p := range op.Params {
			if a := p.Attribute.Attribute; a != nil && p.In == decl.InPath {
				place := op.Endpoint + " " + shape.Prefix(op.Path, p.Name)
				places[place] = append(places[place], a)
			}
		}
	}
	var secret []*Attribute
	for _, sharing := range places {
		if slices.ContainsFunc(sharing, func(a *Attribute) bool { return a.Sensitive }) {
			secret = append(secret, sharing...)
		}
	}
	for _, a := range secret {
		a.Sensitive = a.Sensitive || !a.secrecyGiven
	}
}
