package guess

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

var (
	retiringVerbs = strings.Fields("deactivate disable deprecate stop suspend pause archive")
	purgingWords  = strings.Fields("archive archived trash purge permanent permanently deleted recycle")
)

// Updates lists the other writes at the path of an update.
func Updates(spec *api.Spec, update *api.Operation) (all []*api.Operation) {
	for _, method := range []string{http.MethodPut, http.MethodPatch, http.MethodPost} {
		if op := spec.Operation(method, update.Path); op != nil && op.Method != update.Method && op.Body != nil {
			all = append(all, op)
		}
	}
	return all
}

// AroundDelete finds the calls for the same one object that may have to come before its delete, and those that may finish it.
func AroundDelete(spec *api.Spec, remove *api.Operation) (before, after []*api.Operation) {
	own, item := remove.OwnParam(), shape.Template(remove.Path)
	for _, op := range spec.Operations {
		if own == nil || op.OwnParam() == nil || op.Method == http.MethodGet || op.Path == remove.Path || needsBody(op) {
			continue
		}
		rest, isBelow := strings.CutPrefix(shape.Template(op.Path), item)
		words := shape.Words(shape.Template(op.Path))
		isBelow = isBelow && !strings.Contains(rest, "{}")
		isElsewhere := takesSameID(op, own.Name, item)
		switch {
		case isBelow && op.Method != http.MethodDelete && retires(rest):
			before = append(before, op)
		case isBelow && shape.AnyOf(shape.Words(rest), purgingWords), isElsewhere && op.Method == http.MethodDelete && shape.AnyOf(words, purgingWords):
			after = append(after, op)
		}
	}
	return before, after
}

// retires takes the end of a path: a verb, alone or in a group of them.
func retires(rest string) bool {
	return shape.Among(rest, retiringVerbs) || shape.Among(path.Dir(rest), strings.Fields("lifecycle action actions state status")) && shape.Among(path.Base(rest), retiringVerbs)
}

func takesSameID(op *api.Operation, id, item string) bool {
	words := shape.Words(shape.Template(op.Path))
	return op.OwnParam().Name == id && shape.EndsInParam(op.Path) && (!shape.Generic(id) || slices.Contains(words, shape.Last(shape.Words(item))))
}

func needsBody(op *api.Operation) bool {
	return slices.ContainsFunc(shape.Properties(shape.BodySchema(op.Body)), func(p api.Property) bool { return p.Required })
}

var actingVerbs = strings.Fields("restore load reload reset restart reboot shutdown delete remove purge flush clear run execute trigger start stop " +
	"send import create rotate regenerate revoke kill sync rebuild migrate enable disable set update add")

// Acts reports a GET that changes something: its summary or else its description starts with a verb of change, and it answers with little more than a message.
func Acts(op *api.Operation) bool {
	says := func(text string) bool {
		words := append(shape.Words(text), "")
		return slices.Contains(actingVerbs, words[0]) || slices.Contains(actingVerbs, strings.TrimSuffix(words[0], "s"))
	}
	isMessage := !slices.ContainsFunc(shape.Properties(shape.BodySchema(op.Response)), func(p api.Property) bool { return !shape.Among(p.Name, metaWords) })
	last := shape.Template(op.Path)[strings.LastIndex(shape.Template(op.Path), "/")+1:]
	isVerb := slices.Contains(actingVerbs, append(shape.Words(last), "")[0])
	loads := slices.Contains(shape.Words(op.Summary), "load")
	return op.Method == http.MethodGet && Item(op) == nil && (says(op.Summary) && (isMessage || isVerb || !loads && says(op.Description)) || (says(op.Description) || isVerb) && isMessage && shape.Structured(shape.BodySchema(op.Response)))
}

// Version reports the name of a number that servers raise with each write.
func Version(name string) bool {
	return shape.Among(name, strings.Fields("version revision generation rev rowversion lockversion resourceversion entityversion"))
}
