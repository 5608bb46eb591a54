// Package upstream fetches a spec from where its authors publish it. It writes nothing into the repository.
package upstream

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

// place reads a file by its path from the main file's folder. The empty path is the main file.
// A file that is not there is an fs.ErrNotExist.
type place func(path string) ([]byte, error)

// Fetcher gets the files of the specs of one mapping.
type Fetcher struct {
	// Folder is the mapping's, and Scratch an empty one.
	Folder, Scratch string
	// Files has what has been fetched, by its path from Folder.
	Files map[string][]byte
	errs  diag.List
}

// Err has the failures to fetch. A spec loads without a file that no mapped operation needs, but its copy would not be whole.
func (f *Fetcher) Err() error { return f.errs.Err() }

// Open returns what the loader reads files with, in place of the disk. main is the place on disk of the spec's main file.
func (f *Fetcher) Open(ctx context.Context, source mapping.Source, main string) (func(name string) ([]byte, error), error) {
	fail := func(err error) error {
		f.errs.Errorf(source.Pos, "cannot fetch the spec: %v; correct spec.source, or try again", err)
		return f.Err()
	}
	var read place
	var err error
	if source.URL.Given() {
		read, err = web(ctx, source.URL.Value)
	} else {
		read, err = checkOut(ctx, source, f.Folder, f.Scratch)
	}
	if err != nil {
		return nil, fail(err)
	}
	return func(name string) ([]byte, error) {
		isMain := name == filepath.Clean(main)
		content, err := f.fetch(read, main, name, isMain)
		if err != nil && (isMain || !errors.Is(err, fs.ErrNotExist)) {
			return nil, fail(err)
		}
		return content, err
	}, nil
}

func (f *Fetcher) fetch(read place, main, name string, isMain bool) ([]byte, error) {
	local, _ := filepath.Rel(f.Folder, name) // it is empty on an error, and so not local
	if !filepath.IsLocal(local) {
		return nil, fmt.Errorf("%s would lie outside the mapping's folder, so give spec.file a deeper place, such as api/%s", name, filepath.Base(main))
	}
	remote := ""
	if !isMain {
		remote, _ = filepath.Rel(filepath.Dir(main), name) // both are below Folder
	}
	content, err := read(filepath.ToSlash(remote))
	if err != nil {
		return nil, err
	}
	if f.Files == nil {
		f.Files = map[string][]byte{}
	}
	f.Files[filepath.ToSlash(local)] = content
	return content, nil
}
