package infer

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

type dataSource struct {
	name string
	read *api.Operation
	// list finds the object by its name, as lookup says.
	list            *api.Operation
	lookup, aliases keys
	// ignores has the secrets of a list's items that secretsIn reads.
	ignores   []string
	secretsIn *dataSource
	built     *model.DataSource
}

const inProgress = "it reads work in progress"

// unwanted has the reads that no configuration builds on, by the words that their paths end in.
var unwanted = []struct{ reason, words string }{
	{"it reads logs or history", "log auditlog audit event history timeline activity feed change diff trace notification warning error revision"},
	{"it reads measurements, which differ on every plan", "metric stat statistic usage count counter report summary dashboard balance top df heatmap impact"},
	{"it reads the health of the service", "health healthz healthcheck ping status ready readyz readiness live livez liveness pprof debug monitor"},
	{"it is a search", "search query find suggest suggestion autocomplete compare"},
	{"it is a download", "download export archive raw dump blob icon avatar"},
	{inProgress, "task job operation execution run queue worker progress"},
	{"it is a step of a login or a procedure", "login logout callback authorize watch wait poll stream check validate verify test preview"},
}

// catalogueWords end the path of a list to choose from.
var catalogueWords = strings.Fields("type version size plan flavor image template region zone location option offering tier sku engine upgrade")

// findDataSources takes every read of an API that has nothing better to offer, such as one for measurements.
func (in *inferrer) findDataSources() {
	reasons := maps.Clone(in.reasons)
	in.takeDataSources(true)
	if len(in.resources)+len(in.dataSources) == 0 {
		in.reasons = reasons
		in.takeDataSources(false)
	}
	in.leaveSecretsToReads()
}

func (in *inferrer) takeDataSources(selective bool) {
	var wishes []wish
	seen := map[string]*api.Operation{}
	for _, op := range in.spec.Operations {
		opens := op == in.loginCall || slices.ContainsFunc(in.ephemerals, func(e *ephemeral) bool { return e.open == op })
		d, owner := &dataSource{read: op}, in.owners.of[op]
		reads := op.Method == http.MethodGet || owner != nil && owner.list == op
		if !reads || in.at(op.Method, shape.Template(op.Path)) != op || opens {
			continue
		}
		w := in.dataSourceWish(d, owner)
		same := fmt.Sprintf("%v %d %p", w.words, len(op.PathParams()), originOf(op))
		reason := in.whyNoDataSource(op, owner, selective)
		if reason == "" && seen[same] != nil && owner == nil {
			reason = "it reads the same as " + seen[same].Path
		}
		if reason == "" {
			reason = in.buildDataSource(d)
		}
		if reason != "" {
			in.reasons[op] = cmp.Or(in.reasons[op], reason)
			continue
		}
		d.aliases = plainAliases(op, d.built.Attributes)
		in.addLookup(d, owner)
		in.dataSources, in.used[op], seen[same] = append(in.dataSources, d), true, op
		wishes = append(wishes, w)
	}
	grant(wishes)
}

func originOf(op *api.Operation) *api.Schema {
	body := shape.BodySchema(op.Response)
	if body == nil {
		return nil
	}
	return body.Origin
}

// dataSourceWish gives the reader of a resource's objects that resource's name, in the plural for a list.
func (in *inferrer) dataSourceWish(d *dataSource, owner *resource) wish {
	if owner != nil && owner.read == d.read && !owner.picked {
		d.name = owner.name
	}
	if !isList(d.read) {
		return in.wishFor(&d.name, d.read, asWritten)
	}
	w := in.wishFor(&d.name, d.read, many)
	if owner != nil && (owner.list == d.read || owner.picked) {
		w.longer = slices.Insert(w.longer, 0, strings.Join(w.words, "_"))
		words, written := strings.Split(owner.name, "_"), shape.Last(w.words)
		if in.words.singular(written) != shape.Last(words) || written == shape.Last(words) {
			written = in.words.plural(shape.Last(words))
		}
		w.words, w.omitted = append(words[:len(words)-1], written), -1
	}
	return w
}

func (in *inferrer) whyNoDataSource(op *api.Operation, owner *resource, selective bool) string {
	switch {
	case !answersJSON(op):
		return "its answer is not JSON"
	case owner == nil && guess.Acts(op):
		return "it changes something, which a plan must not; to use it, map it under actions"
	case shape.BodySchema(op.Response) == nil:
		return "its answer has no schema"
	case owner != nil && owner.built.Singleton && owner.parent != nil:
		return "it reads a part of " + owner.parent.name
	case owner != nil:
		return ""
	case op.Deprecated:
		return "it is deprecated"
	}
	if reason := cmp.Or(in.whyUnwanted(op), in.whyTooNarrow(op)); reason != "" && selective {
		return reason + "; to use it, map it under data_sources"
	}
	return ""
}

// whyUnwanted goes by the last word of each segment after the last managed object, so /jobs/{id}/logs is a log and /log-sinks is none.
func (in *inferrer) whyUnwanted(op *api.Operation) string {
	if isNamedTask(shape.BodySchema(op.Response)) {
		return inProgress
	}
	parts, _, _ := in.subject(op.Path)
	for i, part := range slices.Backward(parts) {
		word := shape.Singular(shape.Last(part.words))
		if i < len(parts)-1 && in.owners.nouns[word] {
			break
		}
		if slices.Contains([]string{"find", "search", "watch"}, part.words[0]) && slices.Contains(part.words, "by") {
			word = "search" // whatever it is by
		}
		for _, kind := range unwanted {
			if slices.Contains(strings.Fields(kind.words), word) {
				return kind.reason
			}
		}
	}
	return ""
}

// whyTooNarrow keeps what stands by itself. Below another object it keeps one object by its id, catalogues, and lists that the API lets people change.
func (in *inferrer) whyTooNarrow(op *api.Operation) string {
	parts, _, _ := in.subject(op.Path)
	if len(parts) == 0 {
		return ""
	}
	below := slices.ContainsFunc(parts[:len(parts)-1], func(s segment) bool { return s.param != "" && !s.spare })
	template := shape.Template(op.Path)
	changeable := in.at(http.MethodPost, template) != nil || in.at(http.MethodDelete, template+"/{}") != nil || in.at(http.MethodPatch, template+"/{}") != nil
	isCatalogue := slices.Contains(catalogueWords, shape.Singular(shape.Last(parts[len(parts)-1].words)))
	switch {
	case !below, shape.EndsInParam(template), isList(op) && (changeable || isCatalogue):
		return ""
	case isList(op):
		return "it lists what belongs to another object, and is neither managed nor a catalogue"
	}
	return "it reads a detail of another object"
}

func (in *inferrer) buildDataSource(d *dataSource) (reason string) {
	provider, _, reason := in.try(alone("data_sources", d.keys()))
	if reason == "" {
		d.built = provider.DataSources[0]
	}
	return reason
}

// addLookup lets users give a name in place of an id, if a list has both.
func (in *inferrer) addLookup(d *dataSource, owner *resource) {
	params := d.read.PathParams()
	list := in.at(http.MethodGet, strings.TrimSuffix(shape.Template(d.read.Path), "/{}"))
	if owner != nil && owner.list != nil {
		list = owner.list
	}
	if len(params) == 0 || isList(d.read) || list == nil || list == d.read || !listsObjects(list) {
		return
	}
	listed, id := guess.Item(list), d.built.Read.Params[len(params)-1].Attribute
	name := nameAttribute(d.built.Attributes, listed)
	if name == nil || id.Attribute == nil || slices.Contains(shape.Words(id.Name), "name") || shape.At(listed, id.PropertyPath()) == nil {
		return
	}
	d.list, d.lookup = list, fill("attribute", name.Wire).or(text("param", name.Wire).when(list.HasQuery(name.Wire)))
	if in.buildDataSource(d) != "" {
		d.list = nil
		return
	}
	in.used[list] = true
}

// nameAttribute is the property by which people know an object, if the items of a list have it too.
func nameAttribute(attributes []*model.Attribute, listed *api.Schema) *model.Attribute {
	for _, name := range []string{"name", "username", "slug", "displayname"} {
		for _, a := range attributes {
			if shape.Fold(a.Wire) == name && a.Type == decl.String && !a.Input() && shape.At(listed, []string{a.Wire}) != nil {
				return a
			}
		}
	}
	return nil
}

func (d *dataSource) keys() keys {
	return slices.Concat(subcategory(d.read), callOf("read", d.read, pagingKeys(d.read)), callOf("list", d.list, pagingKeys(d.list)),
		flow("lookup", d.lookup).when(d.list != nil), block("schema", d.ignoreKeys(), block("attributes", flow("aliases", d.aliases))))
}
