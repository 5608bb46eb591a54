package registry

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// selection picks the optional arguments of a resource that are worth showing: those for which there is a value that
// means something. A line such as speed = "example" teaches nothing, and a server would refuse it.
type selection struct {
	resource *description.Resource
	hints
	// depth is how many levels of optional arguments are shown.
	depth   int
	telling map[string]bool
}

func newSelection(r *description.Resource, all hints, depth int) *selection {
	s := &selection{resource: r, hints: all, depth: depth}
	s.telling = sample.Telling(&r.Block, s.admits)
	return s
}

func (s *selection) shows(path string, a *description.Attribute) bool {
	return s.admits(path, a) && s.worth(path, a) > 0 && sample.Possible(a)
}

// few picks the first arguments to show that need no other resource, and plain ones if there are any.
func (s *selection) few() func(string, *description.Attribute) bool {
	const enough = 3
	var plain, nested []string
	shows := func(path string, a *description.Attribute) bool {
		_, refers := s.references[&s.resource.Block][path]
		return a.Mode == description.Optional && !a.Sensitive && !refers && s.shows(path, a)
	}
	for _, a := range s.resource.Attributes {
		switch {
		case !shows(a.Name, a):
		case a.Innermost().Type == description.Object:
			nested = append(nested, a.Name)
		default:
			plain = append(plain, a.Name)
		}
	}
	if plain == nil {
		plain = nested
	}
	return func(path string, a *description.Attribute) bool {
		top, _, _ := strings.Cut(path, ".")
		return slices.Contains(plain[:min(len(plain), enough)], top) && shows(path, a)
	}
}

// worth counts the telling values that an argument would bring, less the stand-ins.
func (s *selection) worth(path string, a *description.Attribute) (sum int) {
	if a.Innermost().Type != description.Object {
		switch {
		case s.tells(path, a):
			return 1
		case !freeText.MatchString(a.Name) || a.Innermost().Type != description.String:
			return -1
		case a.Element == nil && strings.Count(path, ".") > 1:
			return 0 // a name is no reason to show an object deep down
		}
		return 1
	}
	for _, member := range a.Innermost().Attributes {
		at := path + "." + member.Name
		if member.Mode == description.Required {
			sum += s.worth(at, member)
		} else if member.Mode == description.Optional && s.admits(at, member) {
			sum += max(s.worth(at, member), 0)
		}
	}
	return sum
}

// freeText matches the names of arguments for which any word will do.
var freeText = regexp.MustCompile(`^(name|(display|full|user)_?name|title|labels?|tags|annotations)$`)

func (s *selection) tells(path string, a *description.Attribute) bool {
	own := &s.resource.Block
	if found, refers := s.references[own][path]; refers && takesOne(a) {
		// What cannot exist without this resource cannot come before it.
		return !s.references.needs(&found.resource.Block, own, map[*description.Block]bool{})
	}
	if isSecretText(a) {
		return a.SentOnCreate || !a.SentOnUpdate || s.resource.Singleton
	}
	return s.telling[path] || isProse(path, a)
}

// notForUsers matches a description of what the spec lets users set, though they should not.
var notForUsers = regexp.MustCompile(`(?i)\bdeprecated\b|(^|\. )(read[- ]only|output only)\.|\b(populated|set|managed|generated|assigned) by the (system|server)\b|\binternal (use|housekeeping)\b`)

// admits is false of an optional argument that no value would make worth showing.
func (s *selection) admits(path string, a *description.Attribute) bool {
	isTwin := a.WriteOnly || strings.HasSuffix(path, "_wo_version")
	isRecord := isOwnID(s.resource, path) || shape.CreationStamp(a.Name) || shape.ChangeStamp(a.Name) || shape.StatusProperty(a.Name)
	isProviders := a.Local || a.Fallback != "" && a.Element == nil
	isAdvised := a.Deprecated == "" && !s.passedOver[a] && !notForUsers.MatchString(a.Description)
	return strings.Count(path, ".") < s.depth && !isTwin && !isRecord && !isProviders && isAdvised && !s.besideID(path)
}

// besideID is true of the other members of an object that stands for another resource's, and that its id or name fills.
func (s *selection) besideID(path string) bool {
	object := parentOf(path)
	for _, key := range []string{".id", ".name"} {
		if _, refers := s.references[&s.resource.Block][object+key]; refers {
			return path != object+key
		}
	}
	return false
}

func parentOf(path string) string { return path[:max(strings.LastIndex(path, "."), 0)] }

// leadsToPath reports whether path is target, or an object around it.
func leadsToPath(path, target string) bool { return strings.HasPrefix(target+".", path+".") }

// leadsToName is true of the name that an API lets users leave out, and that they hardly ever do, and of an object around it.
func leadsToName(r *description.Resource, path string) bool {
	isUsable := func(name string) bool {
		a := r.Attributes.Find(name)
		return a != nil && a.Settable() && a.Deprecated == "" && sample.Possible(a)
	}
	isName := func(name string) bool {
		noun, isName := strings.CutSuffix(name, "_name")
		return name == "name" || name == "username" || isName && strings.HasSuffix(r.Name, noun)
	}
	top, member, _ := strings.Cut(path, ".")
	switch holder := r.Attributes.Find(top); {
	case isName(path):
		return isUsable(path)
	case member != "" && !isName(member) || isUsable("name") || !isUsable(path):
		return false
	case top == "metadata" || top == "spec":
		return isUsable(top + ".name")
	default:
		return wrapsObject(r, holder)
	}
}

// wrapsObject is true of the argument in which a create sends the object itself, as in {"user": {...}, "notify": true}.
func wrapsObject(r *description.Resource, a *description.Attribute) bool {
	return a.Type == description.Object && a.SentOnCreate && a.Unread && !a.Variant && strings.HasSuffix("_"+r.Name, "_"+shape.Snake(a.Wire))
}

func isOwnID(r *description.Resource, path string) bool {
	return len(r.Identity) > 0 && r.Identity[len(r.Identity)-1].Attribute == path && shape.ID(path)
}

func isSecretText(a *description.Attribute) bool {
	return a.Type == description.String && a.Sensitive && len(a.Limits.OneOf) == 0
}

func isProse(path string, a *description.Attribute) bool {
	if a.Type != description.String || !slices.Contains([]string{"description", "comment", "comments"}, a.Name) || strings.Count(path, ".") > 1 {
		return false
	}
	_, fits := sample.Fitting(a, prose)
	return fits
}
