// Package load reads an OpenAPI description, as it really is, into an api.Spec.
//
// It does not ask which dialect a file claims to be. Each idiom is understood
// wherever it appears, because real files mix them. A defect is recorded on the
// operation or the schema that has it, and only what makes the whole file
// unreadable is an error.
package load

import (
	"fmt"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// Options are the mapping's say in how a spec is read.
type Options struct {
	// Patches are the paths of OpenAPI Overlay documents, applied in order.
	Patches []string
	// AllowRefs lists the folders and URL prefixes, beyond the spec's own
	// folder, that $ref may reach.
	AllowRefs []string
	// Fetch, if given, reads the spec's files in place of the disk. It gives fs.ErrNotExist for one that it lacks.
	Fetch func(name string) ([]byte, error)
}

// Spec reads the description at path. Its error is a diag.Errors.
func Spec(path string, opts Options) (*api.Spec, error) {
	files := newFiles(path, opts.AllowRefs)
	files.fetchLocal, files.patched = opts.Fetch, opts.Patches != nil
	var err error
	if files.main.root, err = files.readMain(); err != nil {
		return nil, err
	}
	spec := &api.Spec{}
	if spec.Warnings, err = applyPatches(files, opts.Patches); err != nil {
		return nil, err
	}
	if err := checkDialect(files.main.root); err != nil {
		return nil, err
	}
	files.discover()
	l := &loader{refs: newRefs(files), root: files.main.root, spec: spec, uses: map[string]int{}}
	l.schemas = newSchemas(l.refs)
	l.read()
	if files.overLimit != nil {
		return nil, diag.Errors{*files.overLimit}
	}
	spec.Files = files.local
	return spec, nil
}

func checkDialect(root *source.Node) error {
	var errs diag.List
	switch version := root.Get("swagger"); {
	case root.Get("swaggerVersion") != nil, strings.HasPrefix(version.Scalar(), "1."):
		errs.Errorf(root.Pos(), "this is Swagger 1; convert it to Swagger 2.0 or OpenAPI 3")
	case version == nil && root.Get("openapi") == nil && root.Get("paths") == nil:
		errs.Errorf(root.Pos(), "this is not an OpenAPI description: it has no openapi, swagger or paths key; name the file that has them")
	}
	return errs.Err()
}

type loader struct {
	*refs
	root    *source.Node
	spec    *api.Spec
	schemas *schemas
	uses    map[string]int
	sent    []sentBody
}

func (l *loader) read() {
	info := l.get(l.root, "info")
	l.spec.Title, l.spec.Description, l.spec.Version = l.text(info, "title"), l.text(info, "description"), l.text(info, "version")
	l.spec.Server = l.server()
	l.spec.Schemas = l.schemas.name(l.named("schemas", "definitions"))
	l.paths()
	l.spec.Security = l.security()
	l.schemas.finish()
	for _, sent := range l.sent {
		settlePatch(sent)
		l.settleBody(sent)
	}
	l.settleNames()
}

// named returns the reusable objects of one kind, from where either dialect keeps them.
func (r *refs) named(component, swagger string) []source.Member {
	root := r.files.main.root
	var all []source.Member
	all = append(all, r.get(r.get(root, "components"), component).Entries()...)
	return append(all, r.get(root, swagger).Entries()...)
}

// defects gathers what is wrong with one operation or schema.
type defects []diag.Diagnostic

func (d *defects) errorf(at *source.Node, format string, args ...any) {
	*d = append(*d, diag.Diagnostic{Pos: at.Pos(), Message: fmt.Sprintf(format, args...)})
}

func (d *defects) warnf(at *source.Node, format string, args ...any) {
	*d = append(*d, diag.Diagnostic{Pos: at.Pos(), Message: fmt.Sprintf(format, args...), Warning: true})
}

func isTrue(n *source.Node) bool {
	value, _ := n.Bool()
	return value
}

// oneOrMany returns the items of a list, or a lone value as a list of one.
func oneOrMany(n *source.Node) []*source.Node {
	if n == nil || n.Kind == source.List || n.Kind == source.Null {
		return n.Elements()
	}
	return []*source.Node{n}
}
