package keys

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Checker reports what is wrong with the keys of one mapping.
type Checker struct {
	File  *mapping.File
	Found *diag.List
	idle  idleKeys
}

// New starts with no key in effect.
func New(file *mapping.File, found *diag.List) *Checker {
	return &Checker{File: file, Found: found, idle: idleKeys{effective: map[diag.Pos]bool{}}}
}

// IsInEffect reports whether some block has made use of a key so far.
func (b *Checker) IsInEffect(pos diag.Pos) bool { return b.idle.effective[pos] }

// ReportIdle ends a build.
func (b *Checker) ReportIdle() { b.idle.report(b.Found) }

// Lenient is an error in a strict mapping, and a warning in HashiCorp's.
func (b *Checker) Lenient(pos diag.Pos, format string, arguments ...any) {
	b.Found.Add(diag.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, arguments...), Warning: !b.File.Strict()})
}

var BlockName = regexp.MustCompile(`^[a-z_][a-z0-9_]{0,119}$`)

// ValidName guards file names and Go identifiers too, which are made from these.
func (b *Checker) ValidName(name mapping.Text) bool {
	if !BlockName.MatchString(name.Value) {
		b.Found.Errorf(name.Pos, "%q is not a name that Terraform takes; use at most 120 lower-case letters, digits and underscores, and no digit first", name.Value)
		return false
	}
	return true
}

// Summary is the first text that describes a block.
func Summary(given mapping.Text, fallbacks ...string) string {
	return strings.TrimSpace(given.Or(cmp.Or(fallbacks...)))
}

func (b *Checker) CheckHeaderName(header mapping.Text) (valid bool) {
	valid = !header.Given() || httpguts.ValidHeaderFieldName(header.Value)
	if !valid {
		b.Found.Errorf(header.Pos, "%q cannot name an HTTP header; remove spaces and colons from it", header.Value)
	}
	return valid
}

// CheckValues only warns of values that an enum lacks, since servers have more than their specs list.
func (b *Checker) CheckValues(subject string, known []string, lists ...[]mapping.Text) {
	for _, value := range slices.Concat(lists...) {
		listed := known == nil || slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(other, value.Value) })
		b.WarnUnless(listed, value.Pos, "%s has no value %s; %s", subject, value.Value, mapping.Suggest(value.Value, known))
	}
}

// CheckDisjoint takes lists of values in the order in which the engine looks at them.
func (b *Checker) CheckDisjoint(lists ...[]mapping.Text) {
	for i, list := range lists {
		for _, value := range list {
			if slices.ContainsFunc(slices.Concat(lists[:i]...), func(other mapping.Text) bool { return strings.EqualFold(other.Value, value.Value) }) {
				b.Lenient(value.Pos, "%s has another meaning already; keep it in one list", value.Value)
			}
		}
	}
}

func (b *Checker) Refusal(given mapping.Refusal) decl.Refusal {
	b.CheckRefusal(given.Code())
	return decl.Refusal{Status: given.Code().Value, Message: given.Message.Value}
}

func (b *Checker) CheckRefusal(status mapping.Count) {
	if status.Given() && (status.Value < 300 || status.Value > 599) {
		b.Lenient(status.Pos, "%d is not the HTTP status of a refusal; use one such as 404. If a read of a deleted object succeeds, "+
			"use absence.empty, absence.marker or status.gone", status.Value)
	}
}

// CheckStatuses takes a nil status, which an overlay may yet supply.
func (b *Checker) CheckStatuses(status *model.Status, lists ...[]mapping.Text) {
	if status != nil && status.Attribute.Attribute != nil {
		b.CheckValues(status.Attribute.Source, status.Attribute.Limits.OneOf, lists...)
	}
}

func (b *Checker) Fallback(name string) (mapping.Text, bool) {
	for _, given := range b.File.Provider.Fallbacks {
		if given.Value == name {
			return given, true
		}
	}
	return mapping.Text{}, false
}

func (b *Checker) IsFallback(name string) bool {
	_, found := b.Fallback(name)
	return found
}

func (b *Checker) CheckPattern(pattern mapping.Text) {
	if _, err := regexp.Compile(pattern.Value); err != nil {
		b.Found.Errorf(pattern.Pos, "%v; write the pattern in Go's syntax", err)
	}
}
