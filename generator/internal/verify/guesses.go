package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// mostGuesses is for one argument and one refusal.
const mostGuesses = 14

var (
	quotedWord = regexp.MustCompile("[\"'`]([\\w][\\w./:+-]{0,40})[\"'`]")
	// choices finds what follows words such as "one of", up to the end of the sentence, and "(a or b)".
	choices   = regexp.MustCompile(`(?i)(?:one of|either|expected|valid \w+ are|(?:valid|allowed|possible|supported|accepted|available) \w+:|e\.g\.|such as|example:)((?:[^.]|\.\w)*)|\(([\w-]+(?:, [\w-]+)*,? or [\w-]+)\)`)
	plainWord = regexp.MustCompile(`^[A-Za-z][\w.:/-]{0,30}$`)
	missing   = regexp.MustCompile(`(?i)no such|not found|(not|n't) (exist|find)|non-?existent`)
	// catalogueWords end the names of arguments that pick from what the API offers to everyone.
	catalogueWords = strings.Fields("type kind engine driver plugin backend format mode protocol algorithm region zone location size plan flavor image version " +
		"currency language locale timezone country tier class category level status state unit provider method action scope role")
	fillers = strings.Fields("a an the or and of to is are be for got found but value values")
)

// hints are the values to try where a name, a description or a refusal has one of the words.
var hints = []struct{ words, value string }{
	{"url uri link endpoint webhook", "http://127.0.0.1:1/tfsmith-verify"},
	{"email mail", "tfsmith-verify@example.com"},
	{"duration ttl interval period timeout", "1h"},
	{"duration ttl", "8760h"},
	{"retention duration", "604800s"},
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
	{"path directory absolute", "/tmp/tfsmith-verify"},
	{"password", "Tf5mith-verify!passw0rd"},
	{"uuid guid", "00000000-0000-4000-8000-000000000001"},
	{"cron", "0 3 * * *"},
	{"number integer numeric seconds", "60"},
}

// guessed is a value as JSON. A local one is this server's own.
type guessed struct {
	literal string
	local   bool
}

// guesses are further values for an argument, the likeliest first.
func (s *search) guesses(ctx context.Context, path string, a *description.Attribute, y *symptom) (all []guessed) {
	add := func(local bool, values ...string) {
		for _, literal := range values {
			if !slices.ContainsFunc(all, func(g guessed) bool { return g.literal == literal }) && literal != s.about(path).value {
				all = append(all, guessed{literal, local})
			}
		}
	}
	switch member := a.Innermost(); {
	case s.takesNoGuess(path, a):
	case isName(s.resource, path):
		s.addNames(ctx, path, a, y, add)
	case a.Type == description.Map || a.Type == description.JSON:
		add(false, entries(a, parse(s.about(path).value), y.outcome)...)
		add(true, s.wholeElsewhere(ctx, a)...)
		if len(y.paths) == 0 {
			add(false, "{}", "[]")
		}
	case member.Type == description.Object || member.Type == description.JSON:
		add(true, s.wholeElsewhere(ctx, a)...)
		if a.Element != nil && a.Mode == description.Required {
			add(true, "[]")
		}
	default:
		s.addTexts(ctx, path, a, y, add)
	}
	return all[:min(len(all), mostGuesses)]
}

func (s *search) takesNoGuess(path string, a *description.Attribute) bool {
	return s.writer.references[s.resource.Name][path] != "" || a.Chosen && a.Mode == description.Optional && !s.needs(path)
}

func (s *search) addNames(ctx context.Context, path string, a *description.Attribute, y *symptom, add func(local bool, values ...string)) {
	if a.Type == description.String && y.anew && len(y.paths) == 0 {
		if y.missesObject(a) && path != ownIDOf(s.resource) { // it picks from definitions
			add(true, s.withoutTaken(ctx, literals(a, s.catalogue(ctx, path, a)))...)
		}
		add(false, s.withoutTaken(ctx, nameGuesses(a))...)
	}
}

// addTexts takes nothing from the server for a secret. An optional argument gets no name of someone else's object.
func (s *search) addTexts(ctx context.Context, path string, a *description.Attribute, y *symptom, add func(local bool, values ...string)) {
	const fromOneSource = 4
	from := func(local bool, texts []string) {
		values := literals(a, s.worthTrying(texts, y, local))
		add(local, values[:min(len(values), fromOneSource)]...)
	}
	switch member := a.Innermost(); {
	case member.Limits.OneOf != nil:
		add(false, literals(a, member.Limits.OneOf)...)
		return
	case member.Type == description.Bool:
		add(false, literals(a, []string{"false", "true"})...)
		return
	}
	isPlain := !y.missesObject(a) && !foreignID.MatchString(a.Name)
	if only, isText := parse(s.about(path).value).(string); isText && len(y.paths) > 0 && slices.Contains(s.fresh.config.set, path) {
		from(true, []string{sample.Varied(only, 1), only + "\n"})
	}
	if !a.Sensitive && isPlain && y.lastWrite().Status < http.StatusInternalServerError {
		from(false, suggestions(y.explanation))
	}
	from(false, suggestions(a.Description))
	var stated []string
	eachScalar([]any{parse(sample.Harmless(a.Example)), parse(a.APIDefault)}, "", func(_ string, scalar any) { stated = append(stated, fmt.Sprint(scalar)) })
	from(false, stated)
	if !a.Sensitive && (isPlain || len(y.paths) == 0) {
		from(true, s.seenElsewhere(ctx, a))
		from(true, s.catalogue(ctx, path, a))
	}
	from(false, hinted(a.Name+" "+y.prose()))
	from(false, hinted(a.Description))
	if a.Innermost().Type != description.String {
		add(false, literals(a, strings.Fields("1 60 3600 1048576 0"))...)
	} else if isPlain {
		add(true, literals(a, []string{s.writer.label})...) // it may have to be unique
	}
}

func (s *search) worthTrying(texts []string, y *symptom, local bool) []string {
	return slices.DeleteFunc(texts, func(text string) bool {
		return y.sent(text) && len(y.paths) == 0 || s.resource.Attributes.Find(shape.Snake(text)) != nil && !local
	})
}

// literals gives the JSON of the texts that fit an argument. Servers have their own idea of a format, and providers check none.
func literals(a *description.Attribute, texts []string) (all []string) {
	member := *a.Innermost()
	member.Format = ""
	for _, text := range texts {
		var value any = text
		if member.Type != description.String {
			value = parse(text)
		}
		if a.Element != nil {
			value = []any{value}
		}
		if _, fits := sample.Fitting(&member, text); fits && !slices.Contains(all, jsonv.Text(value)) {
			all = append(all, string(sample.Harmless([]byte(jsonv.Text(value)))))
		}
	}
	return all
}

// withoutTaken drops the names that the collection shows, since a create might overwrite their objects.
func (s *search) withoutTaken(ctx context.Context, names []string) []string {
	eachScalar(s.others(ctx), "", func(_ string, scalar any) {
		names = slices.DeleteFunc(names, func(name string) bool {
			return !formWord.MatchString(name) && shape.Fold(name) == shape.Fold(fmt.Sprint(scalar))
		})
	})
	return names
}

// missesObject holds for a refusal which shows that an argument names an object. A name that the server knows would be someone else's.
func (o outcome) missesObject(a *description.Attribute) bool {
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
func entries(a *description.Attribute, earlier any, o outcome) (all []string) {
	so, _ := earlier.(map[string]any)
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
			all = append(all, jsonv.Text(filled))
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
