package build

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// This file opens the page of a block whose call has neither a summary nor a description.

// dataSourceDescription needs the attributes' final names.
func dataSourceDescription(d *model.DataSource) string {
	object := objectOf(d.Name)
	if said := phraseOf(d.Read.API); len(said) > 0 && slices.Contains(readingVerbs, said[0]) {
		object = objectOf(strings.Join(said[1:], "_"))
	}
	inPath := pathArguments(d.Read)
	if d.Read.Listing == nil && len(inPath) > 0 && shape.EndsInParam(d.Read.Path) {
		by := shape.Last(inPath)
		if d.Lookup != nil && d.Lookup.Attribute.Attribute != nil {
			by += " or `" + d.Lookup.Attribute.Path() + "`"
		}
		return "Reads " + shape.WithArticle(object) + " by " + by + "."
	}
	verb := "Reads the "
	if d.Read.Listing != nil {
		verb = "Lists the "
	}
	if len(inPath) == 0 {
		return verb + object + "."
	}
	return verb + object + " for a given " + shape.Last(inPath) + "."
}

func pathArguments(op *model.Operation) (names []string) {
	for _, param := range op.Params {
		if a := param.Attribute.Attribute; a != nil && param.In == decl.InPath {
			names = append(names, "`"+a.Path()+"`")
		}
	}
	return names
}

func actionDescription(call *model.Operation) string {
	said := shape.Spelled(phraseOf(call.API))
	if said == "" {
		return "Calls `" + call.Path + "`."
	}
	return strings.ToUpper(said[:1]) + said[1:] + "."
}

func ephemeralDescription(name string) string {
	return "Gives " + shape.WithArticle(objectOf(name)) + " for the length of one run."
}

var (
	readingVerbs = strings.Fields("get list read describe fetch show retrieve find")
	// aroundPhrase matches the service before an operation's name, and the number that tells it from a twin.
	aroundPhrase = regexp.MustCompile(`^(.*\.|[A-Z][A-Za-z0-9]*_)|(?:([a-z]{2})\d)$`)
	// fromRoute matches an id that a tool has made of the method and the path.
	fromRoute = regexp.MustCompile(`^(post|put|patch) |^\w+ api v|\b(v\d+|id|get|post)$| v\d+ `)
	// qualifier matches the end of a name that only tells it from another block's.
	qualifier = regexp.MustCompile(`_(by_.*|v\d+)$`)
)

// phraseOf gives the words of an operation's id, if they read as a phrase such as "rotate key".
func phraseOf(op *api.Operation) []string {
	words := shape.Words(aroundPhrase.ReplaceAllString(op.ID, "$2"))
	if by := slices.IndexFunc(words, func(word string) bool { return word == "by" || word == "using" }); by >= 0 {
		words = words[:by]
	}
	if len(words) < 2 || fromRoute.MatchString(strings.Join(words, " ")) {
		return nil
	}
	return words
}

func objectOf(name string) string {
	return shape.Spelled(strings.Split(qualifier.ReplaceAllString(name, ""), "_"))
}
