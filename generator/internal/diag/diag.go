// Package diag collects errors and warnings that point into input files.
package diag

import (
	"fmt"
	"strings"
)

// Pos is a place in an input file. Line and Column count from 1.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Diagnostic is one finding. Its message says what is wrong and what to do.
type Diagnostic struct {
	Pos     Pos
	Message string
	Warning bool
}

func (d Diagnostic) String() string {
	severity := "error"
	if d.Warning {
		severity = "warning"
	}
	return fmt.Sprintf("%s: %s: %s", d.Pos, severity, d.Message)
}

// List gathers the findings of one run, each once. Its zero value is empty.
type List struct {
	all  []Diagnostic
	seen map[Diagnostic]bool
}

// Add records findings, skipping those it already has.
func (l *List) Add(findings ...Diagnostic) {
	for _, d := range findings {
		if l.seen[d] {
			continue
		}
		if l.seen == nil {
			l.seen = map[Diagnostic]bool{}
		}
		l.seen[d] = true
		l.all = append(l.all, d)
	}
}

// Errorf records an error.
func (l *List) Errorf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a warning.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), Warning: true})
}

// Warnings returns the warnings in the order they were found.
func (l *List) Warnings() []Diagnostic { return l.only(true) }

// Err returns all the errors as one Errors, or nil.
func (l *List) Err() error {
	if errs := l.only(false); len(errs) > 0 {
		return Errors(errs)
	}
	return nil
}

func (l *List) only(warnings bool) []Diagnostic {
	var found []Diagnostic
	for _, d := range l.all {
		if d.Warning == warnings {
			found = append(found, d)
		}
	}
	return found
}

// Errors is every error of a run, one to a line.
type Errors []Diagnostic

func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, d := range e {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
