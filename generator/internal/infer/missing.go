package infer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model/build"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

// Existing is a mapping that builds, with its specs and the provider that it comes to.
type Existing struct {
	Mapping *mapping.File
	Spec    *api.Spec
	Others  map[string]*api.Spec
	Model   *model.Provider
	// Offered has the operations, as "METHOD /path", that the author has seen and so declined.
	Offered map[string]bool

	// mapped has the operations of Model.
	mapped map[*api.Operation]bool
}

func (e Existing) offered(op *api.Operation) bool { return e.Offered[op.Method+" "+op.Path] }

// Gap is what a mapping lacks. Entries counts those to paste, and Calls the calls that its own resources could add.
type Gap struct {
	Text           []byte
	Entries, Calls int
	// Declined counts the entries that are left out since they were offered before.
	Declined int
}

// offer is one entry of a whole inferred mapping.
type offer struct {
	entry
	// inferredAs is its name there, and mappedAs the entry of the existing mapping that does the same.
	inferredAs, mappedAs string
	// fault is why it does not build beside the existing entries.
	fault    string
	declined bool
}

func (o *offer) wanted() bool { return o.mappedAs == "" && o.fault == "" && !o.declined }

// Missing infers a whole mapping, and keeps the entries that the existing one lacks. They have free
// names, refer to its resources by its own names, and have been built together with it.
func Missing(existing Existing) Gap {
	in := inferred(existing.Spec)
	existing.mapped = map[*api.Operation]bool{}
	for _, op := range existing.Model.Operations {
		existing.mapped[op] = true
	}
	var all []*offer
	for _, e := range in.entries() {
		o := &offer{entry: e, inferredAs: *e.name, mappedAs: existing.like(e)}
		// An operation that the mapping uses for another purpose has been decided on.
		if o.mappedAs == "" && e.section != "data_sources" && existing.maps(e.call) {
			o.fault = "the mapping has another use for it"
		}
		// A resource is new if either of the calls that it cannot do without is.
		o.declined = o.wanted() && existing.offered(e.call) && (e.resource == nil || existing.offered(e.resource.read))
		all = append(all, o)
	}
	existing.rename(in, all)
	for existing.dropUnfit(all) {
	}
	gap := existing.gap(in, all)
	gap.Declined = len(slices.DeleteFunc(all, func(o *offer) bool { return !o.declined }))
	return gap
}

// like names the block of the mapping that does what an entry does, if there is one.
func (e Existing) like(inferred entry) string {
	for _, d := range e.Model.DataSources {
		if inferred.section == "data_sources" && isCall(d.Read.API, inferred.call) {
			return d.Name
		}
	}
	for _, r := range e.Model.Resources {
		if own := inferred.resource; own != nil && r.Create != nil &&
			(isCall(r.Create.API, own.create) || isCall(r.Read.API, own.read) && r.Read.Match == nil && !own.picked) {
			return r.Name
		}
	}
	return ""
}

// rename gives every wanted entry a name that its section of the mapping does not have.
func (e Existing) rename(in *inferrer, all []*offer) {
	taken := [][]string{e.Mapping.Resources.Names(), e.Mapping.DataSources.Names(), e.Mapping.Actions.Names(), e.Mapping.Ephemerals.Names()}
	// renamed has the final name of each resource, which its data source takes too.
	renamed := map[string]string{}
	for i, section := range sections {
		var wishes []wish
		for _, name := range taken[i] {
			wishes = append(wishes, wish{name: &name})
		}
		for _, o := range all {
			if o.section == section && o.wanted() {
				w := in.wishFor(o.name, o.call, one)
				*o.name, w.words, w.omitted = "", []string{cmp.Or(renamed[o.inferredAs], o.inferredAs)}, 0
				w.longer = slices.DeleteFunc(w.longer, func(name string) bool { return !strings.Contains(name, o.inferredAs) })
				wishes = append(wishes, w)
			}
		}
		grant(wishes)
		for _, o := range all {
			if o.resource != nil {
				*o.name = cmp.Or(o.mappedAs, *o.name)
				renamed[o.inferredAs] = *o.name
			}
		}
	}
}

// dropUnfit builds the entries with the mapping, and takes out those that fail. A parent that has another identity there only costs the link.
func (e Existing) dropUnfit(all []*offer) (dropped bool) {
	var found diag.List
	// Each entry is a file of its own, so that a finding says whose it is.
	joined, files := *e.Mapping, map[*offer]*mapping.File{}
	joined.Resources, joined.DataSources = slices.Clip(joined.Resources), slices.Clip(joined.DataSources)
	joined.Actions, joined.Ephemerals = slices.Clip(joined.Actions), slices.Clip(joined.Ephemerals)
	for i, o := range all {
		if o.wanted() {
			added := parsed(fmt.Sprint("inferred entry ", i), &found, inSections([]entry{o.entry}))
			joined.Resources, joined.DataSources = append(joined.Resources, added.Resources...), append(joined.DataSources, added.DataSources...)
			joined.Actions, joined.Ephemerals = append(joined.Actions, added.Actions...), append(joined.Ephemerals, added.Ephemerals...)
			files[o] = added
		}
	}
	if len(files) == 0 {
		return false
	}
	build.Provider(model.Inputs{Spec: e.Spec, Others: e.Others}, &joined, &found)
	errs, _ := errors.AsType[diag.Errors](found.Err())
	for o, file := range files {
		switch i := slices.IndexFunc(errs, func(d diag.Diagnostic) bool { return d.Pos.File == file.Pos.File }); {
		case i < 0:
			continue
		case o.resource != nil && o.resource.parent != nil && file.Resources[0].Value.Parent.Pos.Line == errs[i].Pos.Line:
			o.resource.parent = nil
		default:
			o.fault = errs[i].Message
		}
		dropped = true
	}
	return dropped
}

// mention is the first line of an entry that has some call.
type mention struct {
	*offer
	line string
}

var speltCall = regexp.MustCompile(`\{path: .*?, method: [A-Z]+`)

// addMentions goes by the start of each call, as it is printed.
func (o *offer) addMentions(all map[string][]mention) {
	for line := range strings.Lines(printed(mapOf(0, o.keys()))) {
		for _, spelt := range speltCall.FindAllString(line, -1) {
			if known := all[spelt]; known == nil || known[len(known)-1].offer != o {
				all[spelt] = append(known, mention{o, strings.TrimSpace(line)})
			}
		}
	}
}

func (e Existing) gap(in *inferrer, all []*offer) Gap {
	var wanted []entry
	mentions := map[string][]mention{}
	for _, o := range all {
		if o.wanted() {
			wanted = append(wanted, o.entry)
		} else if o.mappedAs != "" && o.resource != nil || o.fault != "" {
			o.addMentions(mentions)
		}
	}
	text := comments("The mapping lacks no entry that tfsmith would infer, and has not offered before.") + "\n"
	if wanted != nil {
		text = comments("What the mapping lacks. Paste each entry under the same key there.") + "\n" + printed(mapOf(0, inSections(wanted)))
	}
	var calls, rest []string
	for _, op := range in.spec.Operations {
		if e.maps(op) || e.offered(op) {
			continue
		}
		rest = append(rest, in.leftOut([]*api.Operation{op})...)
		spelt := strings.TrimSuffix(printed(operation(op)), "}\n")
		for _, m := range mentions[spelt] {
			if m.mappedAs != "" && m.resource != nil {
				calls = append(calls, "  "+m.mappedAs+": "+m.line)
			} else if !strings.Contains(text, spelt) {
				rest = append(rest, "  "+op.Method+" "+op.Path+": it belongs to "+m.inferredAs+", but "+m.fault)
			}
		}
	}
	text += appendix("Calls that its resources could add:", calls) + appendix("Left out:", rest)
	return Gap{Text: []byte(text), Entries: len(wanted), Calls: len(calls)}
}
