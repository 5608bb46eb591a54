package infer

import (
	"slices"
	"strings"
)

// override is one setting for a property, with the doubt about it, if any.
type override struct {
	path, setting, doubt string
}

// overrides is what an entry says about its attributes.
type overrides []override

// writeEntries joins the settings of each property in one line, below their doubts.
func (all overrides) writeEntries(line func(string, ...any)) {
	var paths []string
	for _, o := range all {
		if !slices.Contains(paths, o.path) {
			paths = append(paths, o.path)
		}
	}
	if paths == nil {
		return
	}
	line("    overrides:")
	for _, path := range paths {
		var settings []string
		for _, o := range all {
			if o.path == path {
				settings = append(settings, o.setting)
			}
			if o.path == path && o.doubt != "" {
				line("      # CHECK: %s", comment(o.doubt))
			}
		}
		line("      %s: {%s}", quoted(path), strings.Join(settings, ", "))
	}
}
