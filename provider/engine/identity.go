package engine

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func identityName(path string) string { return strings.ReplaceAll(path, ".", "_") }

// idPath is the attribute that tells an object from its siblings.
func (t *resourceType) idPath() string {
	if len(t.decl.Identity) == 0 {
		return ""
	}
	return t.decl.Identity[len(t.decl.Identity)-1]
}

func (t *resourceType) addressed(v value) bool {
	for _, path := range t.decl.Identity {
		if part := v.at(path); !part.known() || part.text == "" {
			return false
		}
	}
	return true
}

// importForm is the form of the import id, for docs and errors.
func (t *resourceType) importForm() string {
	parts := make([]string, len(t.decl.Identity))
	for i, path := range t.decl.Identity {
		parts[i] = strings.ToUpper(identityName(path))
	}
	return strings.Join(parts, "/")
}

var slashEscaper = strings.NewReplacer("%", "%25", "/", "%2F")

// importID spells what is not known yet as in importForm. Only the last part
// may hold a slash as it is.
func (t *resourceType) importID(v value) string {
	parts := make([]string, len(t.decl.Identity))
	for i, path := range t.decl.Identity {
		part := v.at(path)
		parts[i] = cmp.Or(part.sent(), strings.ToUpper(identityName(path)))
		if i < len(parts)-1 {
			parts[i] = slashEscaper.Replace(parts[i])
		}
	}
	return cmp.Or(strings.Join(parts, "/"), t.decl.Name)
}

// address tells an object from all others that the provider manages.
func (t *resourceType) address(v value) string {
	parts := []string{t.decl.Name, t.importID(v)}
	if t.decl.Read != nil {
		for _, param := range t.decl.Read.Params {
			if param.Attribute != "" && !slices.Contains(t.decl.Identity, param.Attribute) {
				parts = append(parts, strconv.Quote(v.at(param.Attribute).sent()))
			}
		}
	}
	return strings.Join(parts, " ")
}

func (t *resourceType) importCommand(v value) string {
	return fmt.Sprintf("terraform import %s.NAME '%s'", t.typeName(), strings.ReplaceAll(t.importID(v), "'", `'\''`))
}

func (t *resourceType) parseImportID(id string) (value, error) {
	stub, paths := object(nil), t.decl.Identity
	parts := strings.SplitN(strings.TrimSpace(id), "/", len(paths))
	for i, path := range paths {
		var part value
		if len(parts) == len(paths) && parts[i] != "" {
			text := parts[i]
			if unescaped, err := url.PathUnescape(text); err == nil && i < len(paths)-1 {
				text = unescaped
			}
			part = decode(t.root.find(path), text)
		}
		if !part.known() {
			return value{}, fmt.Errorf("the import id %q does not have the form %s", id, t.importForm())
		}
		stub = stub.with(path, scalar(part.text))
	}
	return stub, nil
}

// withID sets the id from text that the API gave.
func (t *resourceType) withID(v value, id string) value {
	if path := t.idPath(); path != "" && id != "" && !v.at(path).known() {
		if decoded := decode(t.root.find(path), id); decoded.known() {
			return v.with(path, scalar(decoded.text))
		}
	}
	return v
}

// withIdentityOf fills the parts of an identity that v lacks.
func (t *resourceType) withIdentityOf(v, source value) value {
	for _, path := range t.decl.Identity {
		if part := source.at(path); !v.at(path).known() && part.known() && part.text != "" {
			v = v.with(path, scalar(part.text).withMarks(marks{referent: part.referent}))
		}
	}
	return v
}

func (t *resourceType) sameID(a, b value) bool {
	path := t.idPath()
	return path != "" && respelledID(t.root.find(path), a.at(path), b.at(path))
}

// respelledID errs toward a match: two ids that differ only in case never prove an absence.
func respelledID(n *node, a, b value) bool {
	return a.known() && b.known() && strings.EqualFold(meaning(n, a.sent()), meaning(n, b.sent()))
}

func (t *resourceType) storeIdentity(identity *tfsdk.ResourceIdentity, state value) {
	if identity != nil && t.addressed(state) {
		identity.Raw = t.identityOf(state)
	}
}

// identityOf has strings whatever the attributes' types, so that a change of type leaves it as it is.
func (t *resourceType) identityOf(state value) tftypes.Value {
	members, types := map[string]tftypes.Value{}, map[string]tftypes.Type{}
	for _, path := range t.decl.Identity {
		name := identityName(path)
		part := state.at(path)
		if t.root.find(path).Reference == nil {
			part.text = part.sent()
		}
		members[name], types[name] = toTerraform(&node{}, part, tftypes.String), tftypes.String
	}
	return tftypes.NewValue(tftypes.Object{AttributeTypes: types}, members)
}

func (t *resourceType) parseIdentity(identity *tfsdk.ResourceIdentity) (value, error) {
	var members map[string]tftypes.Value
	_ = identity.Raw.As(&members) // an identity is an object of strings
	stub := object(nil)
	for _, path := range t.decl.Identity {
		part := decode(t.root.find(path), fromTerraform(&node{}, members[identityName(path)]).text)
		if part.text == "" {
			return value{}, fmt.Errorf("the identity has no valid %s", identityName(path))
		}
		stub = stub.with(path, scalar(part.text))
	}
	return stub, nil
}
