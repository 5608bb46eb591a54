package lifecycle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func IdentityName(path string) string { return strings.ReplaceAll(path, ".", "_") }

// idPath is the attribute that tells an object from its siblings.
func (t *ResourceType) idPath() string {
	if len(t.Decl.Identity) == 0 {
		return ""
	}
	return t.Decl.Identity[len(t.Decl.Identity)-1]
}

func (t *ResourceType) Addressed(v tree.Value) bool {
	for _, path := range t.Decl.Identity {
		if part := v.At(path); !part.Known() || part.Text == "" {
			return false
		}
	}
	return true
}

// importForm is the form of the import id, for docs and errors.
func (t *ResourceType) importForm() string {
	if t.Decl.ImportID != "" {
		return t.importTemplate().form()
	}
	parts := make([]string, len(t.Decl.Identity))
	for i, path := range t.Decl.Identity {
		parts[i] = strings.ToUpper(IdentityName(path))
	}
	return strings.Join(parts, "/")
}

var slashEscaper = strings.NewReplacer("%", "%25", "/", "%2F")

// ImportID is for messages. It spells a secret, and what is not known yet, as in importForm.
func (t *ResourceType) ImportID(v tree.Value) string {
	for _, path := range slices.Concat(t.Decl.Identity, t.importTemplate().paths()) {
		if t.isSecret(path) {
			v = v.With(path, tree.Value{})
		}
	}
	if t.Decl.ImportID != "" {
		return t.importTemplate().fill(v)
	}
	return t.joinedID(v)
}

// joinedID is the usual import id. Only the last part may hold a slash as it is.
func (t *ResourceType) joinedID(v tree.Value) string {
	parts := make([]string, len(t.Decl.Identity))
	for i, path := range t.Decl.Identity {
		part := v.At(path)
		parts[i] = cmp.Or(part.Sent(), strings.ToUpper(IdentityName(path)))
		if i < len(parts)-1 {
			parts[i] = slashEscaper.Replace(parts[i])
		}
	}
	return cmp.Or(strings.Join(parts, "/"), t.Decl.Name)
}

// address tells an object from all others that the provider manages.
func (t *ResourceType) address(v tree.Value) string {
	parts := []string{t.Decl.Name, t.joinedID(v)}
	if t.Decl.Read != nil {
		for _, param := range t.Decl.Read.Params {
			if param.Attribute != "" && !slices.Contains(t.Decl.Identity, param.Attribute) {
				parts = append(parts, strconv.Quote(v.At(param.Attribute).Sent()))
			}
		}
	}
	return strings.Join(parts, " ")
}

func (t *ResourceType) importCommand(v tree.Value) string {
	return fmt.Sprintf("terraform import %s.NAME '%s'", t.TypeName(), strings.ReplaceAll(t.ImportID(v), "'", `'\''`))
}

// withID sets the id from text that the API gave.
func (t *ResourceType) withID(v tree.Value, id string) tree.Value {
	if path := t.idPath(); path != "" && id != "" && !v.At(path).Known() {
		if decoded := tree.Decode(t.Root.Find(path), id); decoded.Known() {
			return v.With(path, tree.ScalarOf(decoded.Text))
		}
	}
	return v
}

// withIdentityOf fills the parts of an identity that v lacks.
func (t *ResourceType) withIdentityOf(v, source tree.Value) tree.Value {
	for _, path := range t.Decl.Identity {
		if part := source.At(path); !v.At(path).Known() && part.Known() && part.Text != "" {
			v = v.With(path, tree.ScalarOf(part.Text).WithMarks(tree.Marks{Referent: part.Referent}))
		}
	}
	return v
}

func (t *ResourceType) sameID(a, b tree.Value) bool {
	path := t.idPath()
	return path != "" && respelledID(t.Root.Find(path), a.At(path), b.At(path))
}

// respelledID errs toward a match: two ids that differ only in case never prove an absence.
func respelledID(n *tree.Node, a, b tree.Value) bool {
	return a.Known() && b.Known() && strings.EqualFold(tree.Meaning(n, a.Sent()), tree.Meaning(n, b.Sent()))
}

// WithBlankIdentity has an empty text for each part of the identity that is not known yet.
func (t *ResourceType) WithBlankIdentity(v tree.Value) tree.Value {
	for _, path := range t.Decl.Identity {
		if !v.At(path).Known() {
			v = v.With(path, tree.ScalarOf(""))
		}
	}
	return v
}

// InAPISpelling has the identity as the API spells it, which then needs no private state.
func (t *ResourceType) InAPISpelling(v tree.Value) tree.Value {
	return t.withIdentityTexts(v, tree.Value.Sent)
}

// asTyped has the identity as users have spelt it.
func (t *ResourceType) asTyped(v tree.Value) tree.Value {
	return t.withIdentityTexts(v, func(part tree.Value) string { return part.Text })
}

func (t *ResourceType) withIdentityTexts(v tree.Value, text func(tree.Value) string) tree.Value {
	for _, path := range t.Decl.Identity {
		if part := v.At(path); part.Referent != "" && t.Root.Find(path).Reference == nil {
			v = v.With(path, tree.ScalarOf(text(part)).WithMarks(tree.Marks{Configured: part.Configured}))
		}
	}
	return v
}
