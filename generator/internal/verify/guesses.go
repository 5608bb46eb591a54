package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// mostGuesses is for one argument and one refusal.
const mostGuesses = 12

var (
	quotedWord = regexp.MustCompile("[\"'`]([\\w][\\w./:+-]{0,40})[\"'`]")
	// choices finds what follows words such as "one of", up to the end of the sentence, and "(a or b)".
	choices   = regexp.MustCompile(`(?i)(?:one of|either|expected|valid \w+ are|(?:valid|allowed|possible|supported|accepted|available) \w+:|e\.g\.|such as|example:)((?:[^.]|\.\w)*)|\(([\w-]+(?:, [\w-]+)*,? or [\w-]+)\)`)
	plainWord = regexp.MustCompile(`^[A-Za-z][\w.:/-]{0,30}$`)
	missing   = regexp.MustCompile(`(?i)no such|not found|(not|n't) (exist|find)|non-?existent`)
	// catalogueWords end the names of arguments that pick from what the API offers to everyone.
	catalogueWords = strings.Fields("type kind engine driver plugin backend format mode protocol algorithm region zone location size plan flavor image version")
	fillers        = strings.Fields("a an the or and of to is are be for got found but value values")
)

// hints are the values to try where a name, a description or a refusal has one of the words.
var hints = []struct{ words, value string }{
	{"url uri link endpoint webhook", "http://127.0.0.1:1/tfsmith-verify"},
	{"email mail", "tfsmith-verify@example.com"},
	{"duration ttl interval period timeout", "1h"},
	{"duration ttl", "8760h"},
	{"cidr cidrs subnet", "192.0.2.0/24"},
	{"ip address", "192.0.2.1"},
	{"color colour hex", "00aabb"},
	{"date time timestamp rfc3339 expiry expiration", "2040-01-02T03:04:05Z"},
	{"version semver", "1.0.0"},
	{"algorithm hash digest", "sha256"},
	{"algorithm hmac", "hmac-sha256"},
	{"algorithm", "RS256"},
	{"base64", "dGZzbWl0aC12ZXJpZnk="},
	{"json content format", "json"},
	{"json parse document", "{}"},
	{"number integer numeric seconds", "60"},
}

// guesses are further values for an argument, as JSON, the likeliest first.
func (s *survey) guesses(ctx context.Context, a *argument, o outcome) []string {
	if a.Type == description.String && o.anew && isName(a.path, s.writer.newBlock(s.resource, minimal).ownID) && s.writer.references[s.resource.Name][a.path] == "" {
		return s.withoutTaken(ctx, nameGuesses(a.Attribute))
	}
	if a.addresses || isName(a.path, "") || a.Chosen && a.Mode == description.Optional || s.writer.references[s.resource.Name][a.path] != "" {
		return nil
	}
	var all []string
	for _, value := range s.values(ctx, a, o) {
		if literal := jsonv.Text(value); !slices.Contains(all, literal) && literal != o.given[a.path] {
			all = append(all, literal)
		}
	}
	return all[:min(len(all), mostGuesses)]
}

// withoutTaken drops the names that the collection shows, since a create might overwrite their objects.
func (s *survey) withoutTaken(ctx context.Context, names []string) []string {
	eachScalar(s.others(ctx), "", func(_ string, scalar any) {
		names = slices.DeleteFunc(names, func(name string) bool {
			return !formWord.MatchString(name) && shape.Fold(name) == shape.Fold(fmt.Sprint(scalar))
		})
	})
	return names
}

func (s *survey) values(ctx context.Context, a *argument, o outcome) (all []any) {
	member := a.Innermost()
	if a.Type == description.Map || a.Type == description.JSON {
		return entries(a, o)
	}
	if member.Type == description.Object || member != a.Attribute && member != a.Element {
		return nil
	}
	formless := *member
	formless.Format = "" // servers have their own idea of a format, and providers check none
	for _, text := range s.texts(ctx, a, o) {
		if _, fits := sample.Fitting(&formless, text); !fits {
			continue
		}
		var value any = text
		if member.Type != description.String {
			value = parse(text)
		}
		if a.Element != nil {
			value = []any{value}
		}
		all = append(all, value)
	}
	return all
}

func (s *survey) texts(ctx context.Context, a *argument, o outcome) []string {
	member := a.Innermost()
	switch {
	case member.Limits.OneOf != nil:
		return member.Limits.OneOf
	case member.Type == description.Bool:
		return []string{"false", "true"}
	case member.Type != description.String:
		return strings.Fields("1 60 3600 1048576 0")
	}
	var stated []string
	for _, document := range []any{parse(a.Example), parse(a.APIDefault)} {
		eachScalar(document, "", func(_ string, scalar any) { stated = append(stated, fmt.Sprint(scalar)) })
	}
	const fromOneSource = 4
	var all []string
	var offered, seen []string
	if !a.Sensitive && !o.missesObject(a) {
		offered, seen = suggestions(o.explanation), s.seenElsewhere(ctx, a)
	}
	for _, source := range [][]string{offered, suggestions(a.Description), stated, seen, hinted(a.Name + " " + o.prose()), hinted(a.Description)} {
		source = slices.DeleteFunc(source, func(text string) bool { return o.sent(text) || s.resource.Attributes.Find(shape.Snake(text)) != nil })
		all = append(all, source[:min(len(source), fromOneSource)]...)
	}
	return all
}

// missesObject holds for a refusal which shows that an argument names an object. A name that the server knows would be someone else's.
func (o outcome) missesObject(a *argument) bool {
	notFound := slices.ContainsFunc(o.writes, func(e tap.Exchange) bool { return e.Status == http.StatusNotFound })
	return (notFound || missing.MatchString(o.prose())) && !shape.EndsIn(shape.Singular(a.Name), catalogueWords)
}

// sent is true for a text that a refusal has only quoted.
func (o outcome) sent(text string) bool {
	return slices.ContainsFunc(o.writes, func(e tap.Exchange) bool { return strings.Contains(string(e.Request), jsonv.Text(text)) })
}

// suggestions are the values that a description or a refusal spells out.
func suggestions(text string) (all []string) {
	if document := parse(text); jsonv.IsContainer(document) {
		eachScalar(document, "", func(_ string, scalar any) { all = append(all, suggestions(fmt.Sprint(scalar))...) })
		return all
	}
	for _, found := range choices.FindAllStringSubmatch(text, -1) {
		words := strings.FieldsFunc(found[1]+found[2], func(r rune) bool { return strings.ContainsRune(" ,;|[](){}\"'`\n", r) })
		all = append(all, slices.DeleteFunc(words, func(word string) bool { return !plainWord.MatchString(word) || slices.Contains(fillers, word) })...)
	}
	for _, found := range quotedWord.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(all, found[1]) {
			all = append(all, found[1])
		}
	}
	return all
}

func hinted(text string) (values []string) {
	words := shape.Words(text)
	for _, hint := range hints {
		if slices.ContainsFunc(strings.Fields(hint.words), func(word string) bool { return slices.Contains(words, word) }) {
			values = append(values, hint.value)
		}
	}
	return values
}

// entries fills a map with the keys that its description and the refusal name.
func entries(a *argument, o outcome) (all []any) {
	so, _ := parse(o.given[a.path]).(map[string]any)
	words := strings.Fields(strings.Trim(firstSentence(o.explanation), ` ."'`))
	for _, keys := range [][]string{suggestions(a.Description), suggestions(o.explanation), words[max(0, len(words)-1):]} {
		filled := map[string]any{}
		maps.Copy(filled, so)
		for _, key := range keys {
			if filled[key] == nil && plainWord.MatchString(key) && key != a.Wire {
				filled[key] = append(hinted(key), "example")[0]
			}
		}
		if len(filled) > len(so) {
			all = append(all, filled)
		}
	}
	return all
}

// firstSentence is the first text of several words in an answer.
func firstSentence(explanation string) (sentence string) {
	eachScalar(parse(explanation), "", func(_ string, scalar any) {
		if text := fmt.Sprint(scalar); sentence == "" && strings.Contains(text, " ") {
			sentence = text
		}
	})
	return cmp.Or(sentence, explanation)
}

// seenElsewhere has the plain words that the server gave the argument on its own, and that the other objects of the collection have.
// It only reads them.
func (s *survey) seenElsewhere(ctx context.Context, a *argument) (words []string) {
	if foreignID.MatchString(a.Name) {
		return nil
	}
	eachScalar(append([]any{s.fresh.object}, s.others(ctx)...), "", func(name string, scalar any) {
		word, _ := scalar.(string)
		if name == a.Wire && plainWord.MatchString(word) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	})
	return words
}

func (s *survey) others(ctx context.Context) []any {
	if s.collection == nil {
		s.collection = []any{s.readCollection(ctx)}
	}
	return s.collection
}

func (s *survey) readCollection(ctx context.Context) any {
	creates := s.observer.calls(s.mapped.Create, s.exchanges)
	collection := strings.TrimSuffix(s.mapped.Create.Path, "/")
	if shape.EndsInParam(collection) {
		collection = path.Dir(collection)
	}
	if len(creates) == 0 || s.Spec.Operation(http.MethodGet, collection) == nil {
		return nil
	}
	list := &model.Operation{Operation: decl.Operation{Method: http.MethodGet, Path: collection}, Params: s.mapped.Create.Params}
	answer, _ := s.w.tap.Send(ctx, s.request(list, creates[0], model.Ref{}, "")) // without an answer there are only fewer guesses
	return parse(answer.Answer)
}
