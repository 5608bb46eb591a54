package verify

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/relation"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file finds what the server has for an argument that is left out.

// unsetValues needs the same value in every new object: beside a second one, beside each choice, beside each other argument, and after a removal.
func (s *search) unsetValues(ctx context.Context) []remedy {
	usual := s.fresh.state
	paths := s.unsetCandidates(s.mapped.Attributes)
	if paths == nil || !s.canHaveTwin() {
		return nil
	}
	compare := func(o outcome, state map[string]any) {
		paths = slices.DeleteFunc(paths, func(path string) bool {
			return !o.refused() && !slices.Contains(o.config.set, path) && !sameUnset(valueAt(usual, path), valueAt(state, path))
		})
	}
	for i, d := range s.companies() {
		o := s.try(ctx, d)
		if compare(o, o.after.state); i == 0 {
			compare(o, s.w.attributes(s.Name+"."+twinName))
		}
		if d.added == nil && !d.anew && (o.refused() || o.failure != nil) || paths == nil {
			return nil // a removal that fails would be planned for ever
		}
	}
	var settings [][3]string
	for _, path := range paths {
		value := valueAt(usual, path)
		if text, isText := value.(string); isText && s.resource.Attributes.Find(path).Type == description.JSON {
			value = parse(text)
		}
		settings = append(settings, [3]string{path, "unset", jsonv.Text(value)})
	}
	return s.joined("Every new object had this value. CHECK: remove each unset that another server, or something else than this resource, sets otherwise.", settings)
}

// sameUnset takes an empty text or collection for none, as the provider does.
func sameUnset(a, b any) bool {
	isNone := func(value any) bool {
		_, isText := value.(string)
		return value == nil || isZero(value) && (isText || jsonv.IsContainer(value))
	}
	return jsonv.Text(a) == jsonv.Text(b) || isNone(a) && isNone(b)
}

// companies are the writes after which each unset argument is looked at. Halving them by each bit of their index sets every one without every other.
func (s *search) companies() []draft {
	all := []draft{{anew: true, twin: true}}
	choices := s.choices("")
	for _, choice := range choices[:min(len(choices), mostChoices)] {
		all = append(all, draft{anew: true, given: choice})
	}
	leaves := s.leaves(true)
	for bit := 1; bit < max(len(leaves), 2); bit *= 2 {
		var halves [2][]string
		for i, path := range leaves {
			half := min(i&bit, 1)
			halves[half] = append(halves[half], path)
		}
		all = append(all, draft{anew: true, added: halves[0], seed: 1}, draft{anew: true, added: halves[1], seed: 1})
	}
	if updatable := s.leaves(false); len(updatable) > 0 {
		all = append(all, draft{anew: true}, draft{added: updatable, seed: 1}, draft{})
	}
	return all
}

// unsetCandidates lists the optional arguments that the minimal object lacks, and that were seen to be set and removed.
func (s *search) unsetCandidates(attributes []*model.Attribute) (paths []string) {
	for _, a := range attributes {
		path, value := a.Path(), valueAt(s.fresh.state, a.Path())
		inside := s.within([]string{path})
		switch {
		case a.Mode == decl.Required:
			paths = append(paths, s.unsetCandidates(a.Attributes)...)
		case !takesUnset(a):
		case len(inside) == 0 || slices.Contains(s.fresh.config.set, path) || slices.ContainsFunc(inside, s.isInDoubt) || s.isSetElsewhere(a):
		case value != nil && s.looksMadeUp(a, value):
		default:
			paths = append(paths, path)
		}
	}
	return paths
}

func takesUnset(a *model.Attribute) bool {
	return a.Mode == decl.Optional && a.Unset+a.Default == "" && a.Variant == nil && !a.Loose && a.Wire != "" && a.Block == decl.NoBlock
}

func (s *search) looksMadeUp(a *model.Attribute, value any) bool {
	return s.isLabelled(value) || isUnique(value) || a.Format == "date-time" || a.Innermost().Type == decl.Object && (a.Element == nil || !isZero(value))
}

func (s *search) isInDoubt(a *argument) bool {
	known := s.about(a.path)
	isRuled := slices.ContainsFunc(s.resource.Rules, func(rule description.Rule) bool { return among(rule.Attributes...)(a.path, nil) })
	return !s.proved[a.path] || !a.returned || a.Sensitive || a.addresses || a.lasting || known.madeUp || known.beside != nil || known.leftOut != "" || isRuled
}

// isSetElsewhere reports an argument that something else may fill, such as the members of a group. Going back to none would undo its work.
func (s *search) isSetElsewhere(a *model.Attribute) bool {
	isRelated := slices.ContainsFunc(s.relations(s.resource), func(r relation.Reference) bool { return isWithin(r.Path, a.Path()) })
	return isRelated || foreignID.MatchString(a.Name) || s.dependantsMayFill(a) || s.mayChangeAlone(a) ||
		slices.ContainsFunc(s.Model.Resources, func(other *model.Resource) bool { return other != s.mapped && other.Read != nil && s.isAbout(other, a) })
}

// isAbout holds for another resource that is read from an argument, named after it, or a member of it.
func (s *search) isAbout(other *model.Resource, a *model.Attribute) bool {
	words := slices.DeleteFunc(shape.Words(a.Name), func(word string) bool { return shape.Generic(shape.Singular(word)) })
	noun, own := shape.Singular(shape.Last(words)), shape.Last(shape.Words(s.resource.Name))
	picksFromIt := other.Read.Path == s.mapped.Read.Path && (other.Read.Listing == nil || slices.Contains(other.Read.Listing.Items, a.Wire))
	isBelow := strings.HasPrefix(shape.Template(other.Create.Path), shape.Template(s.mapped.Read.Path)+"/")
	isNamed := noun != "" && strings.Contains("_"+other.Name, "_"+noun) && (a.Element != nil || isBelow || strings.Contains(other.Name, own))
	return picksFromIt || isNamed || isBelow && a.Element != nil && a.Type != decl.Map && other.Update == nil
}

// dependantsMayFill holds for what could name the objects that refer to this one, whatever it is called.
func (s *search) dependantsMayFill(a *model.Attribute) bool {
	isProse := shape.EndsIn(a.Name, strings.Fields("description note notes comment title summary name"))
	canName := a.Type == decl.String && a.Limits.OneOf == nil && !isProse || !a.Type.Scalar() && !shape.EndsIn(a.Name, []string{"labels", "tags", "annotations"})
	return canName && slices.ContainsFunc(s.Description.Resources, func(other *description.Resource) bool {
		return slices.ContainsFunc(s.relations(other), func(r relation.Reference) bool { return r.Resource == s.resource.Name })
	})
}

var (
	movingName  = regexp.MustCompile(`(^|_)(version|release|revision|image|(node|instance|replica|worker)_count|desired\w*)$`)
	saysMovable = regexp.MustCompile(`(?i)latest|newest|current|inherit|automatic|auto-?(scal|upgrad|grow|assign)|depend(s|ing) on|same as|based on|` +
		`(changed|managed|set|chosen|updated|assigned|determined) by|default(s to|:| is)( that of)? (the|your) `)
)

// mayChangeAlone reports a default that moves with time or comes from another object, and a value that an action sets. Going back to it would undo those.
func (s *search) mayChangeAlone(a *model.Attribute) bool {
	isInherited := slices.ContainsFunc(s.types[1:], func(name string) bool {
		return slices.ContainsFunc(s.Description.Resource(name).Attributes, func(other *description.Attribute) bool {
			return other.Settable() && (other.Name == "default_"+a.Name || other.Name == a.Name && !isZero(valueAt(s.fresh.state, a.Path())))
		})
	})
	isActedOn := slices.ContainsFunc(s.Spec.Operations, func(op *api.Operation) bool {
		rest, isBelow := strings.CutPrefix(shape.Template(op.Path), shape.Template(s.mapped.Read.Path))
		verb := strings.TrimSuffix(shape.Last(shape.Words(rest)), "e")
		isMapped := slices.ContainsFunc(s.mapped.Update.Calls(), func(call *model.Operation) bool { return call.API == op })
		return isBelow && op.Method != http.MethodGet && !isMapped && len(verb) > 2 && strings.Contains("_"+a.Name, "_"+verb)
	})
	return isInherited || isActedOn || movingName.MatchString(a.Name) || saysMovable.MatchString(a.Description)
}
