// Package templates holds the docs pages and the files of a new project.
package templates

import (
	"embed"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// Files has the folders docs and project.
//
//go:embed docs all:project
var Files embed.FS

//go:embed project/go.mod.tmpl
var goMod []byte

// Requirements are the module versions that a new project pins.
func Requirements() []module.Version {
	file, err := modfile.ParseLax("go.mod", goMod, nil)
	if err != nil {
		panic(err) // the file is part of the program
	}
	var pins []module.Version
	for _, require := range file.Require {
		pins = append(pins, require.Mod)
	}
	return pins
}
