package takeover

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Builder makes the provider of a mapping.
type Builder func(*mapping.File, *diag.List) *model.Provider

// Fitted is a mapping that keeps as much of an earlier provider as could be found.
type Fitted struct {
	Text []byte
	// Done has a line for each change, and Refused one for each that the mapping does not take, with the reason.
	Done, Refused []string
}

// draft is a mapping without errors.
type draft struct {
	text     []byte
	file     *mapping.File
	provider *model.Provider
}

type fitter struct {
	Fitted
	*draft
	name  string
	build Builder
	// refused has the reason for each edit that failed when it was last tried.
	refused map[string]error
}

// Fit adds to the text of a mapping, whose file has the given name. It changes no setting that is there.
func Fit(name string, text []byte, old *description.Provider, build Builder) (Fitted, error) {
	f := &fitter{name: name, build: build}
	if err := f.accept(text); err != nil {
		return Fitted{}, err
	}
	for _, r := range renamingsFor(old, f.provider) {
		line := fmt.Sprintf("%s.%s is now called %s", sections[r.kind], r.from, r.to)
		if err := f.accept(r.apply(f.draft)); err != nil {
			f.Refused = append(f.Refused, line+": "+reason(err))
		} else {
			f.Done = append(f.Done, line)
		}
	}
	// Each round writes only keys that are missing, so there is a last one.
	for done := -1; done < len(f.Done); {
		done, f.refused = len(f.Done), map[string]error{}
		edits := f.missing(editsFor(old, f.draft))
		// Some blocks are valid only together, so no other edit may part them.
		makesBlock := func(e amend.Edit) bool { return e.Path[len(e.Path)-1] == "block" }
		f.write(slices.DeleteFunc(slices.Clone(edits), makesBlock))
		f.write(slices.DeleteFunc(edits, func(e amend.Edit) bool { return !makesBlock(e) }))
	}
	for _, line := range slices.Sorted(maps.Keys(f.refused)) {
		f.Refused = append(f.Refused, line+": "+reason(f.refused[line]))
	}
	f.Text = f.text
	return f.Fitted, nil
}

func (f *fitter) missing(edits []amend.Edit) []amend.Edit {
	var top any
	_ = yaml.Unmarshal(f.text, &top) // it has been read before
	return slices.DeleteFunc(edits, func(e amend.Edit) bool {
		value, found := top, true
		for _, key := range e.Path {
			members, _ := value.(map[string]any)
			value, found = members[key]
		}
		return found
	})
}

func (f *fitter) accept(text []byte) error {
	var found diag.List
	next := &draft{text: text, file: mapping.Parse(f.name, text, &found)}
	if found.Err() == nil {
		next.provider = f.build(next.file, &found)
	}
	if found.Err() == nil {
		f.draft = next
	}
	return found.Err()
}

// write makes all the edits that leave the mapping without errors. It finds the others by halving.
func (f *fitter) write(edits []amend.Edit) {
	if len(edits) == 0 {
		return
	}
	text, err := amend.Apply(f.text, edits...)
	if err == nil {
		err = f.accept(text)
	}
	switch {
	case err == nil:
		for _, e := range edits {
			f.Done = append(f.Done, lineOf(e))
		}
	case len(edits) == 1:
		f.refused[lineOf(edits[0])] = err
	default:
		f.write(edits[:len(edits)/2])
		f.write(edits[len(edits)/2:])
	}
}

func lineOf(e amend.Edit) string { return strings.Join(e.Path, ".") + ": " + e.Value }

// reason leaves out the position, which is in a text that is not written.
func reason(err error) string {
	if located, ok := errors.AsType[diag.Errors](err); ok {
		return located[0].Message
	}
	return err.Error()
}
