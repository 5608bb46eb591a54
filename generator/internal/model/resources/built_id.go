package resources

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

const (
	builtID = "id"
	// apiID is the name of the API's own id, once a template has taken the usual one.
	apiID = "api_id"
)

var templatePart = regexp.MustCompile(`\{[^{}]*\}`)

// makeRoomForID runs before the attributes get their final names.
func (r *resourceScope) makeRoomForID() {
	if !r.mapped.ID.Given() {
		return
	}
	r.Reserved = append(r.Reserved, builtID)
	for _, a := range r.Root.Attributes {
		if a.Name == builtID && a.NamedAt.Line == 0 {
			a.Name, a.NamedAt = apiID, r.mapped.ID.Pos
		}
	}
}

// settleTemplates runs once they have them.
func (r *resourceScope) settleTemplates() {
	var inID, inImport []model.Ref
	r.ID, inID = r.template(r.mapped.ID)
	for _, part := range inID {
		if part.Attribute != nil && part.Sensitive {
			r.Found.Errorf(r.mapped.ID.Pos, "%s is sensitive, and an id is shown in plans and logs; leave it out, or give it sensitive: false if it is no secret", part.Source)
		}
	}
	r.ImportID, inImport = r.template(r.mapped.ImportID)
	if lacking := r.identityBeyond(inImport); r.mapped.ImportID.Given() && lacking != nil {
		r.Found.Errorf(r.mapped.ImportID.Pos, "an import needs %s to find the object; add {%[1]s}", mapping.JoinPath(lacking.PropertyPath()))
	}
	if r.ImportID == "" && len(r.Identity) > 0 && r.identityBeyond(inID) == nil {
		r.ImportID = r.ID
	}
	if r.ImportID == r.usualImportID() {
		r.ImportID = "" // that one can escape slashes
	}
}

func (r *resourceScope) usualImportID() string {
	var parts []string
	for _, part := range r.Identity {
		parts = append(parts, "{"+part.Path()+"}")
	}
	return strings.Join(parts, "/")
}

// identityBeyond finds a part of the identity that is neither among the given ones nor in the provider block.
func (r *resourceScope) identityBeyond(given []model.Ref) *model.Attribute {
	for _, part := range r.Identity {
		if part.Attribute != nil && part.Fallback == "" && !slices.Contains(given, part) {
			return part.Attribute
		}
	}
	return nil
}

// template turns the property paths in braces into attribute paths.
func (r *resourceScope) template(given mapping.Text) (text string, parts []model.Ref) {
	literals := templatePart.Split(given.Value, -1)
	switch {
	case !given.Given():
		return "", nil
	case given.Value == "" || strings.ContainsAny(strings.Join(literals, ""), "{}") || strings.Contains(given.Value, "{}"):
		r.Found.Errorf(given.Pos, "%q is no template; write text with property paths in braces, such as \"zones/{zone}/disks/{name}\"", given.Value)
		return "", nil
	case strings.Contains(given.Value, "}{"):
		r.Found.Errorf(given.Pos, "two parts of %q could not be told apart; put text between them", given.Value)
	}
	text = templatePart.ReplaceAllStringFunc(given.Value, func(braced string) string {
		part := r.ScalarRef(mapping.Text{Value: strings.Trim(braced, "{}"), Pos: given.Pos})
		parts = append(parts, part)
		return "{" + part.Path() + "}"
	})
	return text, parts
}

// settleMovedFrom takes whole type names, since the earlier provider may have had another name.
func (r *resourceScope) settleMovedFrom() {
	for _, name := range r.mapped.MovedFrom {
		if !shape.IsSnake(name.Value) || !strings.Contains(name.Value, "_") {
			r.Found.Errorf(name.Pos, "%q is no type of resource; write it with its provider's prefix, as in %s_%s", name.Value, r.Provider.Name, shape.Snake(name.Value))
		}
	}
	r.MovedFrom, r.FirstVersion = mapping.Values(r.mapped.MovedFrom), int64(r.mapped.SchemaVersion.Value)
	if r.FirstVersion > mostVersions {
		r.Found.Errorf(r.mapped.SchemaVersion.Pos, "the schema version is above %d; copy it from the earlier provider's schema", mostVersions)
	}
}

// mostVersions bounds the upgraders, of which there is one for each earlier version.
const mostVersions = 1000
