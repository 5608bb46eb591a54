package takeover

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// renaming gives a block of the mapping the name that users know.
type renaming struct {
	kind     description.Kind
	from, to string
}

func renamingsFor(old *description.Provider, p *model.Provider) (all []renaming) {
	for _, kind := range description.Kinds() {
		theirs := slices.Clone(old.Blocks(kind))
		var ours []*model.Block
		for _, b := range p.Blocks() {
			if b.Kind == kind {
				ours = append(ours, &b)
			}
		}
		pairUp(&theirs, &ours, func(o *description.Block, b *model.Block) bool { return o.Name == b.Name })
		theirs = slices.DeleteFunc(theirs, func(o *description.Block) bool { return isMovedFrom(p, old.TypeName(o)) })
		for _, matches := range []func(*description.Block, *model.Block) bool{
			func(o *description.Block, b *model.Block) bool { return shape.Fold(o.Name) == shape.Fold(b.Name) },
			func(o *description.Block, b *model.Block) bool {
				return sameThing(o, b) && !hasCloserName(o, b, theirs, ours)
			},
		} {
			for _, found := range pairUp(&theirs, &ours, matches) {
				all = append(all, renaming{kind, found.own.Name, found.old.Name})
			}
		}
	}
	return all
}

func isMovedFrom(p *model.Provider, typeName string) bool {
	return slices.ContainsFunc(p.Resources, func(r *model.Resource) bool { return slices.Contains(r.MovedFrom, typeName) })
}

// sameThing takes a block for another that is named after the same noun, and that has most of its attributes.
func sameThing(o *description.Block, b *model.Block) bool {
	if noun(o.Name) != noun(b.Name) {
		return false
	}
	theirs := slices.DeleteFunc(slices.Clone(o.Attributes), func(a *description.Attribute) bool { return a.Name == "id" || a.Name == "timeouts" })
	lacking := slices.DeleteFunc(slices.Clone(theirs), func(a *description.Attribute) bool {
		return slices.ContainsFunc(b.Attributes, func(own *model.Attribute) bool { return gist(a.Name, o.Name) == gist(own.Name, o.Name) })
	})
	return 2*len(lacking) < len(theirs)
}

// hasCloserName reports that another block of the same noun shares more words with either of the two.
func hasCloserName(o *description.Block, b *model.Block, theirs []*description.Block, ours []*model.Block) bool {
	shared := sharedWords(o.Name, b.Name)
	return slices.ContainsFunc(theirs, func(other *description.Block) bool { return sharedWords(other.Name, b.Name) > shared }) ||
		slices.ContainsFunc(ours, func(other *model.Block) bool { return sharedWords(o.Name, other.Name) > shared })
}

// sharedWords is zero for names that end in different nouns.
func sharedWords(a, b string) int {
	if noun(a) != noun(b) {
		return 0
	}
	return len(slices.DeleteFunc(strings.Split(a, "_"), func(word string) bool { return !slices.Contains(strings.Split(b, "_"), word) }))
}

func noun(name string) string { return gist(name[strings.LastIndex(name, "_")+1:], "") }

// apply rewrites the block's key, and each value that names it.
func (r renaming) apply(d *draft) []byte {
	key, _ := mapped(d.file, model.Block{Kind: r.kind, Name: r.from})
	places := []mapping.Text{key}
	if r.kind == description.ResourceKind {
		places = append(places, resourceNames(d.file)...)
	}
	places = slices.DeleteFunc(places, func(name mapping.Text) bool { return name.Value != r.from })
	// From the right, so that the other columns hold. An alias gives one place twice.
	slices.SortFunc(places, func(a, b mapping.Text) int { return cmp.Or(a.Pos.Line-b.Pos.Line, b.Pos.Column-a.Pos.Column) })
	lines := bytes.SplitAfter(d.text, []byte("\n"))
	for _, place := range slices.Compact(places) {
		line := []rune(string(lines[place.Pos.Line-1]))
		column := min(place.Pos.Column-1, len(line))
		lines[place.Pos.Line-1] = []byte(string(line[:column]) + strings.Replace(string(line[column:]), r.from, r.to, 1))
	}
	return bytes.Join(lines, nil)
}

// resourceNames lists the values of a mapping that name a resource.
func resourceNames(file *mapping.File) (names []mapping.Text) {
	add := func(settings mapping.Settings) {
		if settings.Reference != nil {
			names = append(names, settings.Reference.Resource)
		}
	}
	for _, entry := range file.Resources {
		if parent := entry.Value.Parent; parent != nil {
			names = append(names, parent.Resource)
		}
		for _, override := range entry.Value.Schema.Attributes.Overrides {
			add(override.Value.Settings)
		}
		for _, added := range entry.Value.Schema.Attributes.Add {
			add(added.Value.Settings)
		}
	}
	for _, entry := range file.Schemas {
		for _, override := range entry.Value.Overrides {
			add(override.Value.Settings)
		}
	}
	for _, entry := range file.Actions {
		names = append(names, entry.Value.Resource)
	}
	return names
}
