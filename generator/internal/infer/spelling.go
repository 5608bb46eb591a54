package infer

import (
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// vocabulary tells a plural from a word that ends in s, by how a spec speaks.
type vocabulary struct {
	// used has its words outside the paths, and single those that name one object, as in atlas_id.
	used, single map[string]bool
	// singularPaths marks a spec that writes /book/{id}.
	singularPaths bool
}

func vocabularyOf(spec *api.Spec) vocabulary {
	known := vocabulary{used: map[string]bool{}, single: map[string]bool{}}
	plurals, collections := 0, 0
	learn := func(text string) {
		for _, word := range shape.Words(text) {
			known.used[word] = true
		}
	}
	for name := range spec.Schemas {
		learn(name)
	}
	for _, op := range spec.Operations {
		learn(op.ID + " " + op.Summary)
		for _, p := range op.PathParams() {
			learn(p.Name)
			collections++
			if strings.HasSuffix(shape.Prefix(op.Path, p.Name), "s/{}") {
				plurals++
			}
			if words := shape.Words(p.Name); len(words) > 1 && shape.Generic(shape.Last(words)) {
				known.single[words[len(words)-2]] = true
			}
		}
	}
	known.singularPaths = collections > 20 && 5*plurals < collections
	return known
}

var (
	// unchanging words end in s, and are no plurals.
	unchanging = strings.Fields("postgres kubernetes redis jenkins windows news cors https macos chaos canvas atlas lens analytics " +
		"aws ecs eks aks ebs efs oss ses ios sys ops devops nats iis cas sos whois kinesis ingress")
	shortNouns = strings.Fields("ip vm db lb id ca vpc crd pvc cdn vpn nlb key")
	irregulars = map[string]string{"people": "person", "children": "child", "analyses": "analysis", "cookies": "cookie", "movies": "movie",
		"buses": "bus", "quizzes": "quiz", "skus": "sku", "gpus": "gpu", "cpus": "cpu", "menus": "menu", "valves": "valve"}
)

func (known vocabulary) singular(word string) string {
	if one, irregular := irregulars[word]; irregular {
		return one
	}
	stem := known.stem(word)
	abbreviation := len(word) <= 3 || !strings.ContainsAny(word, "aeiouy")
	switch {
	case slices.Contains(unchanging, word) || strings.HasSuffix(word, "aas"):
		return word
	case known.used[stem] || slices.Contains(shortNouns, stem):
		return stem
	case abbreviation || known.single[word] || known.singularPaths && (strings.HasSuffix(word, "os") || strings.HasSuffix(word, "is")):
		return word
	}
	return stem
}

// stem lets the spec settle what the rules leave in doubt, as between "-ses" and "-se".
func (known vocabulary) stem(word string) string {
	stem := shape.Singular(word)
	for _, other := range []string{strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es")} {
		if stem != word && other != word && !known.used[stem] && known.used[other] && len(other) > 2 {
			stem = other
		}
	}
	return stem
}

// plural leaves a plural as it is. A word that has none gets "_list".
func (known vocabulary) plural(word string) string {
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	switch {
	case known.singular(word) != word, word == "list":
		return word
	case endsIn("ss", "tus", "alias", "x", "ch", "sh"):
		return word + "es"
	case endsIn("s", "data", "info", "ed", "ing") && !endsIn("eed", "binding", "mapping", "setting"), strings.ContainsAny(word[len(word)-1:], "0123456789"):
		return word + "_list"
	case endsIn("lf"):
		return word[:len(word)-1] + "ves"
	case endsIn("y") && !endsIn("ay", "ey", "oy"):
		return word[:len(word)-1] + "ies"
	}
	return word + "s"
}
