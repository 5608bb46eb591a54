package secrets

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// surroundings are what the objects around a value say of it.
type surroundings struct {
	// holder is the name of the enclosing object or block, if that is named like a secret.
	holder       string
	nearPassword bool
	siblings     []*model.Attribute
}

// Block is what a block says of the secrets among its attributes.
type Block struct {
	Root *model.Attribute
	// Nouns are what the mapping and the path call the block's object.
	Nouns []string
	// Managed is set for a resource, and handsOut for an ephemeral one.
	Managed, HandsOut bool
	// InPath has the attributes that fill a path parameter.
	InPath map[*model.Attribute]bool
}

// Mark needs each attribute where the wire has it.
func (s *Block) Mark() {
	s.guessInside(s.Root, surroundings{holder: secretHolder(s.Nouns, schemaNames(s.Root))})
	for _, a := range s.Root.Attributes {
		if a.File != nil && a.File.Digest && !a.SecrecyGiven {
			a.Sensitive = a.File.Content.Sensitive // a digest lets its reader test guesses
		}
	}
}

func (s *Block) guessInside(object *model.Attribute, around surroundings) {
	around.siblings = object.Members()
	around.nearPassword = around.nearPassword || slices.ContainsFunc(around.siblings, holdsPassword)
	for _, a := range around.siblings {
		if !a.SecrecyGiven && freeText(a) {
			a.Sensitive = a.Sensitive || s.isSecret(a, around)
		}
		s.guessInside(a, around.inside(a))
	}
}

func (around surroundings) inside(object *model.Attribute) surroundings {
	inner := surroundings{nearPassword: around.nearPassword && strings.Contains(shape.Fold(object.Source), "connection")}
	switch own := secretHolder([]string{object.Source}, schemaNames(object.Innermost())); {
	case object.SecrecyGiven || namesFact(object.Source):
	case own != "":
		inner.holder = own
	case describesSecret(object.Description):
		inner.holder = "password"
	case object.Variant != nil || !namesPlainValue(object.Source) || endsIn(singularWords(object.Source), partWords):
		inner.holder = around.holder
	}
	return inner
}

func (around surroundings) has(names ...string) bool {
	return slices.ContainsFunc(around.siblings, func(a *model.Attribute) bool { return slices.Contains(names, shape.Fold(a.Source)) })
}

func (s *Block) isSecret(a *model.Attribute, around surroundings) bool {
	switch {
	case s.InPath[a] && a.Wire == "" && namesStoredSecret(a.Source), hasFormat(a, "date", "date-time"):
		return false
	case CallsItselfSecret(a), s.isHandedOut(a):
		return true
	case namesFact(a.Source), hasFormat(a, "uuid", "email", "duration") && !namesContent(a.Source):
		return false
	}
	return describesSecret(a.Description) || s.isHeldSecret(a, around) || s.isIssuedKey(a) || isSecretBeside(a, around) ||
		a.Type == decl.JSON && hasSecretProperty(a.Schema, 0)
}

func freeText(a *model.Attribute) bool {
	inner := a.Innermost()
	return inner.Type == decl.String && inner.Limits.OneOf == nil || inner.Type == decl.JSON
}

func hasFormat(a *model.Attribute, formats ...string) bool {
	return slices.Contains(formats, a.Innermost().Format)
}

func schemaNames(a *model.Attribute) (names []string) {
	for _, view := range a.Views.All() {
		if view != nil {
			names = append(names, view.Name)
		}
	}
	return names
}

// CallsItselfSecret goes by the value's own name, format and schema.
func CallsItselfSecret(a *model.Attribute) bool {
	return hasFormat(a, "password") || namesSecret(a.Source) || namesSecret(a.Name) ||
		!namesFact(a.Source) && slices.ContainsFunc(schemaNames(a.Innermost()), namesSecret)
}

// isHandedOut reports the value that an ephemeral resource is opened for.
func (s *Block) isHandedOut(a *model.Attribute) bool {
	name := shape.Snake(a.Source)
	return s.HandsOut && !a.Input() && a.Type == decl.String && name != "id" &&
		(name == "value" || slices.ContainsFunc(s.Nouns, func(noun string) bool { return strings.HasSuffix("_"+noun, "_"+name) }))
}

// isHeldSecret reports a text in something that is named like a secret.
func (s *Block) isHeldSecret(a *model.Attribute, around surroundings) bool {
	namesEntry := shape.Fold(a.Source) == "key" && around.has("value", "secret", "path")
	switch {
	case around.holder == "" || namesEntry:
		return false
	case s.InPath[a]:
		return namesContent(a.Source) && !namesStoredSecret(around.holder) // a token may be its own address
	case a.Wire == "" && a.Variant == nil && !a.Whole:
		return namesContent(a.Source) && a.Schema == nil // a parameter only picks objects
	}
	return !namesPlainValue(a.Source) || namesPartOf(around.holder, a.Source) && (a.Input() || a.Parent != s.Root)
}

// isIssuedKey reports a key that the API makes, and either shows once or makes the object for. A public key is one that users bring.
func (s *Block) isIssuedKey(a *model.Attribute) bool {
	issued := !a.Input() && (s.Managed || a.Schema != nil && a.Schema.ReadOnly)
	ofKey := slices.ContainsFunc(s.Nouns, func(noun string) bool { return endsIn(singularWords(noun), []string{"key"}) })
	return shape.Fold(a.Source) == "key" && issued && (a.Unread || ofKey)
}

// isSecretBeside reports a value that its neighbours give away.
func isSecretBeside(a *model.Attribute, around surroundings) bool {
	beside := func(test func(*model.Attribute) bool) bool { return slices.ContainsFunc(around.siblings, test) }
	switch shape.Fold(a.Source) {
	case "url": // mostly a link to the object, or the host that a password is for
		return !a.Input() && beside(func(other *model.Attribute) bool { return isPassword(other) && !other.Input() })
	case "key":
		return beside(func(other *model.Attribute) bool { return other.Type == decl.String && namesCertificate(other.Source) })
	case "pass":
		return around.has("user", "username", "login")
	case "value":
		return beside(func(other *model.Attribute) bool { return other.Type == decl.Bool && namesSecrecyFlag(other.Source) })
	}
	return around.nearPassword && namesConnection(a.Source)
}

func isPassword(a *model.Attribute) bool {
	return freeText(a) && namesSecret(a.Source) && strings.Contains(shape.Fold(a.Source), "pass")
}

func holdsPassword(a *model.Attribute) bool {
	return isPassword(a) || slices.ContainsFunc(a.Members(), isPassword)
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

// ShareSecretAddresses hides a secret that addresses an object in every block whose paths lead through it.
func ShareSecretAddresses(calls []*model.Operation) {
	places := map[string][]*model.Attribute{}
	for _, op := range calls {
		for _, p := range op.Params {
			if a := p.Attribute.Attribute; a != nil && p.In == decl.InPath {
				place := op.Endpoint + " " + shape.Prefix(op.Path, p.Name)
				places[place] = append(places[place], a)
			}
		}
	}
	var secret []*model.Attribute
	for _, sharing := range places {
		if slices.ContainsFunc(sharing, func(a *model.Attribute) bool { return a.Sensitive }) {
			secret = append(secret, sharing...)
		}
	}
	for _, a := range secret {
		a.Sensitive = a.Sensitive || !a.SecrecyGiven
	}
}

func IsUnseenSecret(p api.Property, readLacksIt bool) bool {
	mayHoldSecret := p.Schema.Kind != api.Boolean && p.Schema.Enum == nil && !p.Schema.ReadOnly
	return mayHoldSecret && (p.Schema.WriteOnly || readLacksIt && (p.Schema.Format == "password" || namesSecret(p.Name)))
}
