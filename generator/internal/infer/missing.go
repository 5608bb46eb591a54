package infer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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
}

// Gap is what a mapping lacks. Entries counts those to paste, and Calls the calls that its own resources could add.
type Gap struct {
	Text           []byte
	Entries, Calls int
}

// offer is one entry of a whole inferred mapping.
type offer struct {
	section, name string
	// call is the operation that tells it from others, and line where it starts.
	call *api.Operation
	line int
	// mappedAs is the entry of the existing mapping that does the same.
	mappedAs string
	// newName is what it goes by beside the existing entries, and fault why it does not build there.
	newName, fault string
	text           []string
}

const inferredFile = "inferred"

var sections = []string{"resources", "data_sources", "actions", "ephemeral_resources"}

// Missing infers a whole mapping, and keeps the entries that the existing one lacks. They have free
// names, refer to its resources by its own names, and have been built together with it.
func Missing(existing Existing) (Gap, error) {
	whole := Mapping(existing.Spec, Options{Name: existing.Model.Name})
	body, leftOut, _ := strings.Cut(string(whole.Text), "\n# Left out:\n")
	var found diag.List
	file := mapping.Parse(inferredFile, []byte(body), &found)
	if err := found.Err(); err != nil {
		return Gap{}, fmt.Errorf("the inferred mapping cannot be read: %w", err)
	}
	all := offers(existing.Spec, file, strings.Split(body, "\n"))
	existing.match(all, file)
	existing.rename(all)
	for range all {
		if !existing.dropUnfit(all) {
			break
		}
	}
	return existing.gap(all, leftOut), nil
}

func (p *offer) wanted() bool { return p.mappedAs == "" && p.fault == "" }

func offers(spec *api.Spec, file *mapping.File, lines []string) (all []*offer) {
	add := func(section string, key mapping.Text, call *mapping.Operation) {
		end := key.Pos.Line
		for end < len(lines) && strings.HasPrefix(lines[end], "   ") {
			end++
		}
		all = append(all, &offer{section: section, name: key.Value, call: spec.Operation(call.Method.Value, call.Path.Value), text: lines[key.Pos.Line:end]})
	}
	for _, e := range file.Resources {
		add(sections[0], e.Key, e.Value.Create.First())
	}
	for _, e := range file.DataSources {
		add(sections[1], e.Key, e.Value.Read)
	}
	for _, e := range file.Actions {
		add(sections[2], e.Key, e.Value.Call)
	}
	for _, e := range file.Ephemerals {
		add(sections[3], e.Key, e.Value.Open)
	}
	return all
}

// match finds what the mapping has already. An operation that it uses for another purpose has been decided on.
func (e Existing) match(all []*offer, inferred *mapping.File) {
	for _, p := range all {
		switch p.section {
		case "resources":
			entry, _ := inferred.Resources.Get(p.name)
			p.mappedAs = e.resourceLike(p.call, entry.Read.First())
		case "data_sources":
			if i := slices.IndexFunc(e.Model.DataSources, func(d *model.DataSource) bool { return d.Read.API == p.call }); i >= 0 {
				p.mappedAs = e.Model.DataSources[i].Name
			}
		}
		decided := p.section != "data_sources" && slices.Contains(e.Model.Operations, p.call)
		if p.mappedAs == "" && decided {
			p.fault = "the mapping has another use for it"
		}
	}
}

func (e Existing) resourceLike(create *api.Operation, read *mapping.Operation) string {
	for _, r := range e.Model.Resources {
		creates := r.Create != nil && r.Create.API == create
		reads := r.Read != nil && r.Read.Match == nil && read.Match == nil && r.Read.API == e.Spec.Operation(read.Method.Value, read.Path.Value)
		if creates || reads {
			return r.Name
		}
	}
	return ""
}

func keys[T any](entries mapping.Map[T]) (names []string) {
	for _, entry := range entries {
		names = append(names, entry.Key.Value)
	}
	return names
}

// rename gives every wanted entry a name that its section of the mapping does not have, and makes references follow.
func (e Existing) rename(all []*offer) {
	in := &inferrer{spec: e.Spec, words: vocabularyOf(e.Spec)}
	taken := [][]string{keys(e.Mapping.Resources), keys(e.Mapping.DataSources), keys(e.Mapping.Actions), keys(e.Mapping.Ephemerals)}
	// renamed has the final name of each resource, which its data source takes too.
	renamed := map[string]string{}
	for i, section := range sections {
		var wishes []wish
		for _, name := range taken[i] {
			wishes = append(wishes, wish{name: &name})
		}
		for _, p := range all {
			if p.section == section && p.wanted() {
				w := in.wishFor(&p.newName, p.call, one)
				w.words = []string{cmp.Or(renamed[p.name], p.name)}
				w.omitted = 0
				w.longer = slices.DeleteFunc(w.longer, func(name string) bool { return !strings.Contains(name, p.name) })
				wishes = append(wishes, w)
			}
		}
		grant(wishes)
		for _, p := range all {
			if name := cmp.Or(p.mappedAs, p.newName); p.section == "resources" && name != "" {
				renamed[p.name] = name
			}
		}
	}
	followReferences(all, renamed)
}

func followReferences(all []*offer, renamed map[string]string) {
	var pairs []string
	for old, name := range renamed {
		for _, end := range []string{"}", ",", "\n"} {
			pairs = append(pairs, "resource: "+quoted(old)+end, "resource: "+quoted(name)+end)
		}
	}
	references := strings.NewReplacer(pairs...)
	for _, p := range all {
		p.text = strings.Split(strings.TrimSuffix(references.Replace(strings.Join(p.text, "\n")+"\n"), "\n"), "\n")
	}
}

// printed is the wanted entries. It notes where each starts.
func printed(all []*offer) string {
	var lines []string
	section := ""
	for _, p := range all {
		if !p.wanted() {
			continue
		}
		if p.section != section {
			section = p.section
			lines = append(lines, "", section+":")
		} else if section == "resources" {
			lines = append(lines, "")
		}
		p.line = len(lines) + 1
		lines = append(append(lines, "  "+quoted(p.newName)+":"), p.text...)
	}
	return strings.Join(append(lines, ""), "\n")
}

// dropUnfit builds the entries with the mapping, and takes out those that fail. A parent that has another identity there only costs the link.
func (e Existing) dropUnfit(all []*offer) (dropped bool) {
	var found diag.List
	added := mapping.Parse(inferredFile, []byte(printed(all)+"\nversion: 1\nprovider: {name: trial}\n"), &found)
	if added == nil {
		return false
	}
	joined := *e.Mapping
	joined.Resources, joined.DataSources = slices.Concat(joined.Resources, added.Resources), slices.Concat(joined.DataSources, added.DataSources)
	joined.Actions, joined.Ephemerals = slices.Concat(joined.Actions, added.Actions), slices.Concat(joined.Ephemerals, added.Ephemerals)
	model.BuildWith(e.Spec, e.Others, &joined, &found)
	errs, _ := errors.AsType[diag.Errors](found.Err())
	for _, p := range all {
		i := slices.IndexFunc(errs, func(d diag.Diagnostic) bool {
			return p.wanted() && d.Pos.File == inferredFile && d.Pos.Line >= p.line && d.Pos.Line <= p.line+len(p.text)
		})
		if i < 0 {
			continue
		}
		dropped = true
		if at := errs[i].Pos.Line - p.line - 1; at >= 0 && strings.HasPrefix(p.text[at], "    parent:") {
			p.text = slices.Delete(p.text, at, at+1)
		} else {
			p.fault = errs[i].Message
		}
	}
	return dropped
}

func (e Existing) gap(all []*offer, leftOut string) Gap {
	var calls, rest []string
	entries := printed(all)
	for _, op := range e.Spec.Operations {
		if slices.Contains(e.Model.Operations, op) {
			continue
		}
		place, spelt := "#   "+comment(op.Method+" "+op.Path)+": ", strings.TrimSuffix(operation(op), "}")
		if _, reason, listed := strings.Cut(leftOut, place); listed {
			rest = append(rest, place+strings.SplitN(reason, "\n", 2)[0])
		}
		for _, p := range all {
			at := slices.IndexFunc(p.text, func(line string) bool { return strings.Contains(line, spelt) })
			switch {
			case at >= 0 && p.mappedAs != "" && p.section == "resources":
				calls = append(calls, "#   "+p.mappedAs+": "+comment(strings.TrimSpace(p.text[at])))
			case at >= 0 && p.fault != "" && !strings.Contains(entries, spelt):
				rest = append(rest, place+"it belongs to "+p.name+", but "+comment(p.fault))
			}
		}
	}
	text := "# What the mapping lacks. Paste each entry under the same key there.\n" + entries
	if entries == "" {
		text = "# The mapping lacks no entry that tfsmith would infer.\n"
	}
	if calls != nil {
		text += "\n# Calls that its resources could add:\n" + strings.Join(calls, "\n") + "\n"
	}
	if rest != nil {
		text += "\n# Left out:\n" + strings.Join(rest, "\n") + "\n"
	}
	wanted := slices.DeleteFunc(slices.Clone(all), func(p *offer) bool { return !p.wanted() })
	return Gap{Text: []byte(text), Entries: len(wanted), Calls: len(calls)}
}
