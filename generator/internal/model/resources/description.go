package resources

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// description opens a resource's page. Unless a schema says what the object is, it names the object as the create
// does, and adds what the tag or the create says of it.
func (r *resourceScope) description() string {
	for _, s := range []*api.Schema{r.views.Read, r.views.Create} {
		if about := ownDescription(s); isSentence(about) && !aboutMessages.MatchString(firstSentence(about)) {
			return about
		}
	}
	write := cmp.Or(r.Create, r.Update)
	if write == nil {
		return usualDescription(r.Resource)
	}
	opening := cmp.Or(managed(r.Name, write.API.Summary), managed(r.Name, write.API.Description), usualDescription(r.Resource))
	return strings.TrimSpace(opening + " " + cmp.Or(describedByTag(r.Name, write.API.Tags), definition(r.Name, write.API.Description)))
}

// ownDescription passes over the text beside a $ref, which is about the place that has the object.
func ownDescription(s *api.Schema) string {
	switch {
	case s == nil:
		return ""
	case s.Origin != nil && s.Name == s.Origin.Name:
		return s.Origin.Description
	}
	return s.Description
}

func isSentence(text string) bool { return len(strings.Fields(text)) > 4 }

var sentenceEnd = regexp.MustCompile(`\.(\s|$)|\n\s*\n`)

func firstSentence(text string) string {
	return oneLine(sentenceEnd.Split(strings.TrimSpace(text), 2)[0])
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var (
	// aboutMessages matches what describes a request or an answer, and not the object in it.
	aboutMessages = regexp.MustCompile(`(?i)^(\[[\w-]+\] |(creates?|gets?|updates?|returns?|list of|(the |a )?(request|response|payload)( body| message)? (for|to|of|from))\b)|` +
		`^(union type|schema|model) for\b|\bserializer for\b|\b(request|response|request body|response body|that was \w+)$`)
	// aboutCalls matches a paragraph that is a badge or a heading, or is about the API's operations and not its objects.
	aboutCalls = regexp.MustCompile(`(?i)^([[!#<]|(manage|create|list|view|operations|endpoints|apis?|methods|calls|use)\b)|\b(endpoints?|these calls|this api)\b`)
	// making matches "Create a new disk for a server", and gives the article and the rest.
	making = regexp.MustCompile(`(?i)^(?:\[\w+\] )?(?:(?:create|add|register|import|provision|update|upsert|set|modify|manage)s?(?:/| (?:an? new )?or | ))+` +
		`(?:(an?|the) )?(?:(?:new|single|specified|specific|given) )?([\pL\d][\pL\d '-]*)$`)
	// circumstance starts what is true of the call alone.
	circumstance = regexp.MustCompile(`(?i) (to|as|with|using|by|from|if|that|which|in|into|under|and|or|(for|of|on) (the|this)) .*`)
)

// managed turns "Create a new disk" into "Manages a disk.", if that names the resource, and better than its name does.
func managed(name, about string) string {
	found := making.FindStringSubmatch(firstSentence(about))
	if found == nil {
		return ""
	}
	const mostWords = 8
	object := circumstance.ReplaceAllString(found[2], "")
	count := len(strings.Fields(object))
	if saysLess := count == 1 && strings.Contains("_"+name+"_", "_"+strings.ToLower(object)+"_"); saysLess || count > mostWords || !mentions(object, name) {
		return ""
	}
	if strings.EqualFold(found[1], "the") {
		return "Manages the " + object + "."
	}
	return "Manages " + shape.WithArticle(object) + "."
}

// mentions reports whether a text has the last word of a name, or the one before.
func mentions(text, name string) bool {
	words := shape.Words(name)
	return slices.ContainsFunc(words[max(len(words)-2, 0):], func(word string) bool { return strings.Contains(shape.Fold(text), shape.Singular(word)) })
}

// describedByTag takes the first paragraph of a tag that is named after the resource.
func describedByTag(name string, tags []api.Tag) string {
	own := "_" + shape.Singular(name)
	for _, tag := range tags {
		paragraph, _, _ := strings.Cut(strings.TrimSpace(tag.Description), "\n\n")
		noun := "_" + shape.Singular(shape.Snake(tag.Name))
		if (strings.HasSuffix(own, noun) || strings.HasSuffix(noun, own)) && isSentence(paragraph) && !aboutCalls.MatchString(paragraph) {
			return oneLine(paragraph)
		}
	}
	return ""
}

var defining = regexp.MustCompile(`^An? ([\w -]{1,40}?) (is an?|represents) `)

// definition finds a sentence such as "A key is a ..." in the description of a call.
func definition(name, about string) string {
	for _, sentence := range sentenceEnd.Split(about, -1) {
		sentence = oneLine(sentence)
		if found := defining.FindStringSubmatch(sentence); found != nil && strings.HasSuffix(shape.Fold(shape.Singular(name)), shape.Fold(found[1])) {
			return sentence + "."
		}
	}
	return ""
}

func usualDescription(r *model.Resource) string {
	return "Manages " + shape.WithArticle(shape.Spelled(strings.Split(r.Name, "_"))) + "."
}
