package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The rules in this file look for a request that the server takes.

// listedObjects names an object that exists, where verify can make none.
func (s *search) listedObjects(ctx context.Context, y *symptom) (all []remedy) {
	foreign, isForeign := errors.AsType[foreignValue](y.failure)
	if unplaced := s.unplaced(y.config); !isForeign && len(y.exchanges) == 0 && unplaced != nil {
		foreign.path, isForeign = unplaced[0], true
	}
	if !isForeign || len(y.paths) > 0 {
		return nil
	}
	a := s.resource.Attributes.Find(foreign.path)
	texts := append(s.catalogue(ctx, foreign.path, a), s.seenElsewhere(ctx, a)...)
	if a.Innermost().Type == description.String && !strings.HasPrefix(a.Format, "uuid") {
		texts = append(texts, s.writer.label) // it is nobody's
	}
	for _, value := range literals(a, texts) {
		all = append(all, remedy{Advice: Advice{Argument: foreign.path, Evidence: "takes a " + foreign.path + " that the server has"}, value: value, local: true, needed: a.Fallback != ""})
	}
	return all
}

// unplaced lists the arguments that a configuration leaves to the provider block, which may lack them.
func (s *search) unplaced(config Config) (paths []string) {
	for _, a := range s.resource.Attributes {
		if a.Fallback != "" && a.Replaces && !slices.Contains(config.set, a.Name) {
			paths = append(paths, a.Name)
		}
	}
	return paths
}

// withoutNeighbour is for an object of another resource that cannot be made beside this one, or that is not what an argument names.
func (s *search) withoutNeighbour(ctx context.Context, y *symptom) (all []remedy) {
	if s.stuckOn != "" {
		return []remedy{{without: s.stuckOn}}
	}
	var listed []remedy
	for _, reference := range s.relations(s.resource) {
		a := s.resource.Attributes.Find(reference.Path)
		isTried := len(y.paths) == 0 && slices.Contains(y.config.set, reference.Path) || y.culprit() == reference.Path
		if !isTried || s.writer.references[s.resource.Name][reference.Path] == "" || slices.Contains(s.Identity, reference.Path) || slices.Contains(s.resource.ParentAttributes, reference.Path) {
			continue
		}
		if !foreignID.MatchString(a.Name) {
			all = append(all, remedy{without: reference.Resource})
		} else if values := literals(a, s.catalogue(ctx, reference.Path, a)); len(y.paths) == 0 && values != nil {
			listed = append(listed, remedy{Advice: Advice{Argument: reference.Path}, without: reference.Resource, value: values[0], local: true})
		}
	}
	if listed != nil {
		listed[0].more = listed[1:]
		all = append(all, listed[0])
	}
	return all
}

// richParent is for an object that cannot be made in an empty parent, or be the last to leave it.
func (s *search) richParent(_ context.Context, y *symptom) []remedy {
	if len(s.types) == 1 || len(y.paths) > 0 {
		return nil
	}
	return []remedy{{rich: true}}
}

// isAboutValues is false for a route that is not there.
func (y *symptom) isAboutValues() bool {
	status := y.lastWrite().Status
	_, isHeldBack := errors.AsType[heldBack](y.failure)
	return isHeldBack || status != 0 && status != http.StatusMethodNotAllowed && status != http.StatusNotImplemented
}

// absent lists the attributes that a create lacks, inside what it has or what is plain to add. The outer ones come first.
func (s *search) absent(y *symptom) (paths []string) {
	if len(y.paths) > 0 || !y.anew || !y.isAboutValues() || y.stage == refused && len(y.writes) > 1 && s.mapped.Create.Then == nil { // the create itself lacked nothing
		return nil
	}
	walk(s.resource.Attributes, "", func(path string, a *description.Attribute) {
		if !slices.Contains(y.config.set, path) && !a.Local && !a.WriteOnly && (a.Settable() || !strings.Contains(path, ".")) {
			paths = append(paths, path)
		}
	})
	distance := func(path string) int {
		return len(slices.DeleteFunc(holders(path), func(at string) bool { return slices.Contains(y.config.set, at) }))
	}
	slices.SortStableFunc(paths, func(a, b string) int { return distance(a) - distance(b) })
	return slices.DeleteFunc(paths, func(path string) bool { return distance(path) > 2 })
}

// holders lists the paths of the attributes around one.
func holders(path string) (all []string) {
	for i, r := range path {
		if r == '.' {
			all = append(all, path[:i])
		}
	}
	return all
}

func need(path string, y *symptom) remedy {
	return remedy{Advice: Advice{Argument: path, Evidence: fmt.Sprintf("The server creates nothing without %s: %s", path, y.text)}, needed: true}
}

var commonInErrors = strings.Fields("id message code status type name")

// demanded finds the property that a refusal says is missing.
var demanded = regexp.MustCompile(`(?i)["'` + "`" + `]?([a-z]\w*)["'` + "`" + `]? (?:is (?:required|missing)|must be (?:set|provided|specified))|(?:missing|required) (?:required )?(?:field|property|parameter):? ["'` + "`" + `]?([a-z]\w*)`)

// namedAdditions sets what a refusal names, also where the spec has that only in answers, or not at all.
func (s *search) namedAdditions(ctx context.Context, y *symptom) (all []remedy) {
	const most = 8
	// The refusal of an object that has just been added may be for what it lacks.
	isEmpty := func(holder string) bool {
		return s.about(holder).needed && y.names(s.resource.Attributes.Find(holder).Wire)
	}
	var inner []remedy
	for _, path := range s.absent(y) {
		switch a := s.resource.Attributes.Find(path); {
		case len(all) == most || s.isNamesake(y, path, a):
		case !y.names(cmp.Or(a.Wire, a.Name)):
			if a.Settable() && len(a.Innermost().Attributes) == 0 && slices.ContainsFunc(holders(path), isEmpty) {
				inner = append(inner, need(path, y))
			}
		case a.Settable() && (a.SentOnCreate || a.Wire == ""):
			all = append(all, need(path, y))
		case !strings.Contains(path, ".") && !slices.Contains(s.Identity, path) && y.spellsOut(a.Wire):
			all = append(all, s.asRequired(ctx, path, a, y))
		}
	}
	return slices.Concat(all, s.undeclaredAdditions(y), inner[:min(len(inner), most)])
}

func (y *symptom) spellsOut(wire string) bool {
	return !shape.Among(wire, commonInErrors) && strings.Contains(y.prose(), wire) || strings.Contains(y.prose(), `"`+wire+`"`)
}

func (s *search) asRequired(ctx context.Context, path string, a *description.Attribute, y *symptom) remedy {
	r := s.override(need(path, y).Evidence, path, "mode", "required", "send", "both")
	if ids := s.catalogue(ctx, path, &description.Attribute{Name: a.Name, Type: description.String}); a.Type == description.JSON && ids != nil {
		r = s.override(r.Evidence, path, "mode", "required", "send", "both", "type", "string")
		r.value, r.local = jsonv.Text(ids[0]), true
	}
	return r
}

func (s *search) undeclaredAdditions(y *symptom) (all []remedy) {
	for _, found := range demanded.FindAllStringSubmatch(y.prose(), 2) {
		name := found[1] + found[2]
		isKnown := false
		walk(s.resource.Attributes, "", func(_ string, a *description.Attribute) {
			isKnown = isKnown || jsonv.SameLetters(cmp.Or(a.Wire, a.Name), name)
		})
		if !isKnown && y.anew && len(y.paths) == 0 && !slices.Contains(strings.Fields("value field it this body"), strings.ToLower(name)) {
			all = append(all, s.advise(need(name, y).Evidence, shape.Snake(name), s.line(fmt.Sprintf("{type: string, wire: %s, mode: required}", jsonv.Text(name)), "schema", "attributes", "add", shape.Snake(name))))
		}
	}
	return all
}

// additions sets each further argument or alternative.
func (s *search) additions(_ context.Context, y *symptom) (all []remedy) {
	const most = 24
	for _, path := range s.absent(y) {
		a := s.resource.Attributes.Find(path)
		isNext := !strings.Contains(path, ".") || slices.Contains(y.config.set, shape.Last(holders(path)))
		if a.Settable() && (a.SentOnCreate || a.Variant) && isNext && a.Deprecated == "" && len(all) < most {
			all = append(all, need(path, y))
		}
	}
	return all
}

// likeExisting sets one argument after another as an object of the server's has it.
func (s *search) likeExisting(ctx context.Context, y *symptom) (all []remedy) {
	if s.absent(y) == nil {
		return nil
	}
	others := s.others(ctx)
	for _, other := range others[:min(len(others), 2)] {
		var together []remedy
		for _, a := range s.judge.arguments {
			value := s.shareable(ctx, a.Attribute, inTerraform(a.Attribute, jsonv.Find(other, a.place)))
			isOwn := isName(s.resource, a.path) || a.addresses || s.writer.references[s.resource.Name][a.path] != "" || foreignID.MatchString(a.Name)
			if a.returned && a.SentOnCreate && !a.Sensitive && !isOwn && !isZero(value) && (a.top.Mode == description.Required || !jsonv.IsContainer(value)) {
				together = append(together, remedy{Advice: Advice{Argument: a.path, Evidence: "takes " + a.path + " from an object of the server's"}, value: harmless(value), local: true, needed: true})
			}
		}
		if together != nil {
			together[0].more = together[1:]
			all = append(all, together[0])
		}
	}
	return all
}

// emptyObjects is for a create that needs the objects which the server's own have, and of which the spec's request says nothing.
func (s *search) emptyObjects(ctx context.Context, y *symptom) []remedy {
	if s.absent(y) == nil || s.mapped.Create.Body != nil {
		return nil
	}
	request := shape.At(shape.BodySchema(s.mapped.Create.API.Body), s.mapped.Create.RequestEnvelope)
	var names []string
	for _, other := range s.others(ctx) {
		for name, member := range jsonv.MembersOf(other) {
			if jsonv.MembersOf(member) != nil && shape.Property(request, name) == nil {
				names = append(names, name)
			}
		}
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	keys := s.callKeys("create", s.mapped.Create, s.mapped.Create)
	var edits []amend.Edit
	for _, name := range names {
		edits = append(edits, s.line("{value: {}}", append(slices.Clip(keys), "body", mapping.JoinPath(append(slices.Clip(s.mapped.Create.RequestEnvelope), name)))...))
	}
	if names == nil {
		return nil
	}
	return []remedy{s.advise(fmt.Sprintf("The server's own objects have %s, and it creates none without: %s", strings.Join(names, " and "), y.text), "", edits...)}
}

// namedValues changes the arguments that a refusal names, and the one that was changed last.
func (s *search) namedValues(ctx context.Context, y *symptom) []remedy {
	last := ""
	if n := len(s.remedies); n > s.settled {
		last = s.remedies[n-1].Argument
	}
	return s.values(ctx, y, func(path string, a *description.Attribute) bool {
		return y.names(a.Wire) || last != "" && isWithin(path, last)
	})
}

func (s *search) otherValues(ctx context.Context, y *symptom) []remedy {
	if y.stage == notKept && len(y.paths) > 1 {
		return nil // each works alone, and a fixed value would only hide what one does to the other
	}
	return s.values(ctx, y, func(string, *description.Attribute) bool { return true })
}

// values has the best guess for each argument, then the second best, and so on.
func (s *search) values(ctx context.Context, y *symptom, isSuspect func(string, *description.Attribute) bool) []remedy {
	if s.onlyGrows(y.culprit()) {
		return nil
	}
	var guesses [][]remedy
	for _, path := range y.config.set {
		a := s.resource.Attributes.Find(path)
		isTried := len(y.paths) == 0 || among(y.paths...)(path, a) || !slices.Contains(s.fresh.config.set, path)
		if a == nil || !isTried || !isSuspect(path, a) || y.stage == refused && !y.isAboutValues() || y.argument != nil && !isWithin(path, y.argument.path) {
			continue
		}
		var own []remedy
		for _, g := range s.guesses(ctx, path, a, y) {
			r := remedy{Advice: Advice{Argument: path, Evidence: fmt.Sprintf("The server takes this %s, and no invented one.", path)}, value: g.literal, local: g.local}
			if len(y.paths) > 0 && slices.Contains(s.fresh.config.set, path) {
				r.value, r.second = cmp.Or(s.about(path).value, jsonv.Text(valueAt(s.fresh.state, path))), g.literal
				r.local = true
			}
			own = append(own, r)
		}
		guesses = append(guesses, own)
	}
	return byRank(guesses)
}

func byRank(guesses [][]remedy) (all []remedy) {
	for rank := range mostGuesses {
		for _, own := range guesses {
			all = append(all, own[min(rank, len(own)):min(rank+1, len(own))]...)
		}
	}
	return all
}

var lengthWords = regexp.MustCompile(`(?i)(?:max(?:imum)?|at most|longer than|more than|up to|exceeds?)\D{0,16}(\d+) ?char`)

// namedLengths is for a name that is longer than a limit which the spec lacks.
func (s *search) namedLengths(_ context.Context, y *symptom) (all []remedy) {
	found := lengthWords.FindStringSubmatch(y.prose())
	for _, path := range y.config.set {
		if found != nil && isName(s.resource, path) && s.resource.Attributes.Find(path).Limits.MaxLength == "" {
			all = append(all, s.override("The server takes no longer "+path+": "+y.text, path, "max_length", found[1]))
		}
	}
	return all
}

// typeWords finds the type that a refusal asks for.
var typeWords = regexp.MustCompile(`(?i)(?:must be|should be|has to be|expected|expects|not an?|valid|of type|for type)\W+(?:an? |valid |of type )*(string|uuid|integer|number|boolean|array|list|object|dictionary)\b`)

var typeNames = map[string]string{"uuid": "string", "boolean": "bool", "array": "json", "list": "json", "object": "json", "dictionary": "json"}

// namedTypes is for a spec that has the type of an argument wrong.
func (s *search) namedTypes(_ context.Context, y *symptom) (all []remedy) {
	found := typeWords.FindStringSubmatch(y.prose())
	for _, a := range s.judge.arguments {
		if found == nil || !slices.Contains(y.config.set, a.path) || !y.names(a.Wire) && y.culprit() != a.path || a.Element != nil || a.Type == description.JSON {
			continue
		}
		word := strings.ToLower(found[1])
		if wanted := cmp.Or(typeNames[word], word); wanted != string(a.Type) && (wanted != "number" || a.Type != description.Integer) {
			all = append(all, s.override(fmt.Sprintf("The spec has the type of %s wrong: %s", a.path, y.text), a.path, "type", wanted))
		}
	}
	return all
}

// require turns what every create has needed into lines, unless a choice or another argument can stand in for it.
func (s *search) require(ctx context.Context) {
	for i, r := range slices.Clone(s.remedies) {
		a := s.resource.Attributes.Find(r.Argument)
		if !r.needed || r.local || r.Edits != nil || a == nil || a.Variant || a.Mode != description.Optional {
			continue
		}
		all := slices.Clone(s.remedies)
		if line, isProven := s.requirement(ctx, i); isProven && !s.isOver(ctx) {
			all[i].Advice = line
		}
		if !s.use(ctx, all) {
			all[i] = r
			s.use(ctx, all)
		}
	}
}

// requirement leaves the provider with other remedies.
func (s *search) requirement(ctx context.Context, index int) (line Advice, isProven bool) {
	path, rest := s.remedies[index].Argument, slices.Delete(slices.Clone(s.remedies), index, index+1)
	create := func(more ...remedy) *symptom {
		s.use(ctx, slices.Concat(rest, more))
		return first(s.symptomsOf(s.try(ctx, draft{anew: true})))
	}
	y := create()
	if y == nil || y.stage > lost {
		return line, false
	}
	needed := need(path, y)
	for _, other := range s.judge.arguments {
		instead := need(other.path, y)
		if other.path == path || other.Mode != description.Optional || !y.names(other.Wire) || slices.Contains(y.config.set, other.path) || create(instead) != nil {
			continue
		}
		kind := map[bool]string{true: "at_least_one_of", false: "exactly_one_of"}[create(instead, needed) == nil]
		r := s.rule(fmt.Sprintf("The server creates nothing without %s or %s: %s", path, other.path, y.text), kind, path, other.path)
		r.Argument = path
		return r.Advice, true
	}
	wire := s.resource.Attributes.Find(path).Wire
	for _, choice := range s.choices(path) {
		for at, value := range choice {
			if len(choice) > 1 || !slices.Contains(y.config.set, at) {
				break
			}
			if other := create(remedy{Advice: Advice{Argument: at}, value: value}); other == nil || other.names(wire) != y.names(wire) {
				return line, false
			}
		}
	}
	return s.override(needed.Evidence, path, "mode", "required").Advice, true
}

// isNamesake holds for a member of an absent object that a refusal seems to name, though it may mean an argument which is set.
func (s *search) isNamesake(y *symptom, path string, a *description.Attribute) bool {
	holder := shape.Last(holders(path))
	return holder != "" && !slices.Contains(y.config.set, holder) && slices.Contains(y.config.set, a.Name) && !y.names(s.resource.Attributes.Find(holder).Wire)
}
