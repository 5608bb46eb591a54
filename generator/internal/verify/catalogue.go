package verify

import (
	"context"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file takes values from the objects that the server has. It only reads them.

// others are the objects that were in the resource's collections before.
func (s *search) others(ctx context.Context) (all []any) {
	s.learnLogin(ctx)
	for _, c := range s.collections {
		if c.resource == s.resource.Name {
			all = append(all, c.before...)
		}
	}
	return all
}

// learnLogin starts a create that the relay holds back, if no request has yet shown how the provider logs in.
func (s *search) learnLogin(ctx context.Context) {
	if s.latest.Header == nil && s.reattach(ctx) == nil {
		s.rehearsing = true
		v := s.config(draft{}).variation
		for _, path := range s.unplaced(s.config(draft{})) {
			v.given[path] = "1"
		}
		_ = s.apply(ctx, s.w.direct, s.writer.config(v).text) // it is meant to fail
		s.rehearsing = false
	}
}

// seenElsewhere has the plain values that the server gave the argument on its own, and those of its other objects that can be shared.
func (s *search) seenElsewhere(ctx context.Context, a *description.Attribute) (texts []string) {
	for i, object := range append([]any{s.fresh.object}, s.others(ctx)...) {
		eachScalar(object, "", func(name string, scalar any) {
			if name != a.Wire || isZero(scalar) {
				return
			}
			if i > 0 {
				scalar = s.shareable(ctx, a, scalar)
			}
			if text := jsonv.PlainText(scalar); scalar != nil && !strings.Contains(text, " ") && !strings.Contains(text, "://") && !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		})
	}
	return texts
}

var lastDigits = regexp.MustCompile(`\d{1,4}(\D*)$`)

// shareable is for a value of someone else's object. A text that may be theirs alone could take it from them, or make a create overwrite
// them. It gives only its form, with other digits, or else nothing.
func (s *search) shareable(ctx context.Context, a *description.Attribute, value any) any {
	text, isText := value.(string)
	holders := slices.DeleteFunc(s.others(ctx), func(other any) bool { return !shows(other, text) })
	isOffered := a.Limits.OneOf != nil || foreignID.MatchString(a.Name) || shape.EndsIn(shape.Singular(a.Name), catalogueWords)
	if !isText || isOffered || len(holders) > 1 {
		return value
	}
	other := lastDigits.ReplaceAllStringFunc(text, func(end string) string {
		return strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return '0' + (r-'0'+7)%10
			}
			return r
		}, end)
	})
	if slices.ContainsFunc(s.others(ctx), func(object any) bool { return shows(object, other) }) {
		return nil
	}
	return other
}

// wholeElsewhere has the values of a collection or an object in the server's other objects.
func (s *search) wholeElsewhere(ctx context.Context, a *description.Attribute) (all []string) {
	for _, other := range s.others(ctx) {
		if value := inTerraform(a, jsonv.Member(other, a.Wire)); !isZero(value) && !a.Sensitive && len(all) < 2 {
			all = append(all, harmless(value))
		}
	}
	return all
}

// inTerraform gives a value of the API's the names of an attribute, less what users cannot set.
func inTerraform(a *description.Attribute, value any) any {
	members, isObject := value.(map[string]any)
	items, isList := value.([]any)
	converted := map[string]any{}
	switch {
	case isList && a.Element != nil:
		items = slices.Clone(items)
		for i, item := range items {
			items[i] = inTerraform(a.Element, item)
		}
		return items
	case !isObject || a.Type != description.Object:
		return value
	}
	for _, child := range a.Attributes {
		if member := inTerraform(child, members[child.Wire]); member != nil && child.Settable() && !child.Sensitive {
			if converted[child.Name] = member; child.Type == description.JSON {
				converted[child.Name] = jsonv.Text(member)
			}
		}
	}
	return converted
}

func harmless(value any) string {
	return string(sample.Harmless([]byte(jsonv.Text(withoutSecrets(value)))))
}

// catalogue has the ids or names of the objects that an argument is called after.
func (s *search) catalogue(ctx context.Context, path string, a *description.Attribute) (texts []string) {
	const most = 6
	s.learnLogin(ctx)
	nouns, by := s.nounsOf(path, a)
	for _, noun := range nouns {
		for _, op := range s.catalogues(noun) {
			for _, item := range s.catalogued(ctx, op, noun) {
				texts = append(texts, namesOf(item, a, by, noun)...)
			}
		}
	}
	if i := slices.Index(texts, "default"); i > 0 { // the others may be the server's own
		texts[0], texts[i] = texts[i], texts[0]
	}
	return texts[:min(len(texts), most)]
}

// namesOf gives an item's id and its name, or only the one that an argument says it takes.
func namesOf(item any, a *description.Attribute, by, noun string) (texts []string) {
	values := []any{item}
	for depth := 1; depth <= 2 && !slices.ContainsFunc(values, isScalar); depth++ {
		for _, name := range []string{by, a.Wire, noun, "id", "name", "key", "slug"} {
			for _, n := range nodes(item) {
				if len(n.path) == depth && jsonv.SameLetters(shape.Last(n.path), name) {
					values = append(values, n.value)
				}
			}
		}
	}
	for _, value := range values {
		if text := jsonv.PlainText(value); isScalar(value) && literals(a, []string{text}) != nil && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if by != "" {
		return texts[:min(len(texts), 1)]
	}
	return texts[:min(len(texts), 2)]
}

func isScalar(value any) bool { return value != nil && !jsonv.IsContainer(value) }

// nounsOf gives what the objects that an argument names may be called, and the property that it has of them.
func (s *search) nounsOf(path string, a *description.Attribute) (nouns []string, by string) {
	words := shape.Words(shape.Singular(a.Name))
	if shape.Generic(shape.Last(words)) {
		by, words = shape.Last(words), words[:len(words)-1]
	}
	for _, p := range s.mapped.Create.Params {
		if p.In == decl.InPath && p.Attribute.Path() == path {
			nouns = append(nouns, shape.Noun(shape.Prefix(s.mapped.Create.Path, p.Name)))
		}
	}
	if len(words) == 0 && strings.Contains(path, ".") {
		words = shape.Words(shape.Singular(shape.Last(strings.Split(shape.Last(holders(path)), "."))))
	}
	own := shape.Noun(s.mapped.Create.Path)
	if holder := shape.Last(holders(path)); holder != "" {
		own = shape.Singular(shape.Last(strings.Split(holder, ".")))
	}
	nouns = append(nouns, strings.TrimSuffix(own+"_"+strings.Join(words, "_"), "_"), strings.Join(words, "_"), shape.Last(words))
	if len(words) == 0 {
		nouns = append(nouns, own) // a name may pick from definitions of the same noun
	}
	return slices.Compact(slices.DeleteFunc(nouns, func(noun string) bool { return noun == "" })), by
}

// catalogues are the lists that are called after a noun or have an array that is, and that need no value.
func (s *search) catalogues(noun string) (all []*api.Operation) {
	for _, op := range s.Spec.Operations {
		isList := op.Method == http.MethodGet || slices.ContainsFunc(s.Model.Resources, func(r *model.Resource) bool {
			return r.List != nil && r.List.API.Path == op.Path && r.List.Method == op.Method
		})
		if !isList || slices.ContainsFunc(op.Params, func(p api.Param) bool { return p.Required && p.In != "header" }) {
			continue
		}
		arrays := shape.Names(shape.BodySchema(op.Response), shape.Is(api.Array))
		isNamed := slices.ContainsFunc(arrays, func(name string) bool { return shape.Singular(shape.Snake(name)) == noun })
		collection := op.Path
		if op.Method != http.MethodGet {
			collection = path.Dir(strings.TrimSuffix(op.Path, "/"))
		}
		if shape.Noun(collection) == noun && (guess.Item(op) != nil || arrays != nil) || isNamed && shape.Noun(collection) == shape.Noun(s.mapped.Create.Path) {
			all = append(all, op)
		}
	}
	if all == nil {
		all = s.collectionBeside(noun)
	}
	slices.SortStableFunc(all, func(a, b *api.Operation) int { return len(a.Path) - len(b.Path) })
	return all[:min(len(all), 2)]
}

// collectionBeside is for a spec that lacks a collection that lies beside the resource's own.
func (s *search) collectionBeside(noun string) []*api.Operation {
	own, plural := strings.TrimSuffix(s.mapped.Create.Path, "/"), noun+"s"
	if stem, found := strings.CutSuffix(noun, "y"); found {
		plural = stem + "ies"
	}
	beside := path.Join(path.Dir(own), plural)
	if strings.Contains(path.Dir(own)+noun, "{") || !strings.HasSuffix(own, "s") || s.Spec.Operation(http.MethodGet, beside) != nil {
		return nil
	}
	return []*api.Operation{{Method: http.MethodGet, Path: beside}}
}

// catalogued is the first page of such a list.
func (s *search) catalogued(ctx context.Context, op *api.Operation, noun string) []any {
	list := &model.Operation{Operation: decl.Operation{Method: op.Method, Path: op.Path}}
	answer := s.ask(ctx, list, address{base: s.w.bases[0]})
	items, _ := arrayIn(parse(answer.Answer), noun)
	return slices.DeleteFunc(items, func(item any) bool { return !answer.Succeeded() || s.isLabelled(item) })
}

func (s *search) hasOthers(ctx context.Context) bool {
	s.learnLogin(ctx)
	items, _ := s.listAt(ctx, s.mapped, address{base: s.w.bases[0]})
	return len(items) > 0
}
