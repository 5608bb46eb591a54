package rest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// upload is a file in a body. One that is given by its content has no name.
type upload struct {
	name string
	data []byte
}

// MarshalText serves an operation that takes as a string what another takes as a file.
func (u upload) MarshalText() ([]byte, error) { return u.data, nil }

func (u upload) digest() string { return fmt.Sprintf("%x", sha256.Sum256(u.data)) }

// readUpload is nil if the values give no file.
func readUpload(file *decl.File, values tree.Value) (*upload, error) {
	if content := values.At(file.Content); content.Known() {
		return &upload{data: []byte(content.Text)}, nil
	}
	path := values.At(file.Path)
	if !path.Known() {
		return nil, nil
	}
	// Reading a pipe or a device could block for ever.
	if info, err := os.Stat(path.Text); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %s is not an ordinary file", file.Path, path.Text)
	}
	data, err := os.ReadFile(path.Text) // the user names the file
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return &upload{filepath.Base(path.Text), data}, nil
}

// WithDigests completes a configuration with the digest of each file, so that a plan shows a change to one.
// The file of a new object may be missing, since another resource may be about to write it.
func WithDigests(root *tree.Node, config tree.Value, isNew bool) (tree.Value, error) {
	for _, n := range root.Children {
		if !n.IsDigest() {
			continue
		}
		var digest tree.Value
		file, err := readUpload(n.File, config)
		switch {
		case config.At(n.File.Content).Unknown(), config.At(n.File.Path).Unknown(), isNew && errors.Is(err, fs.ErrNotExist):
			digest = tree.Unknown
		case err != nil:
			return config, err
		case file != nil:
			digest = tree.ScalarOf(file.digest())
		}
		config = config.With(n.Name, digest)
	}
	return config, nil
}

// carries is false for a file that is not the operation's, and for one that a partial update leaves out.
func (r *Request) carries(n *tree.Node, members jsonv.Document) bool {
	field, _ := fieldNamed(r.Operation.Fields, n.Wire)
	hasDigest := n.IsDigest() && r.Values.At(n.Name).Known()
	return members[n.Wire] != nil || field.Whole || field.File && !hasDigest
}

// withFiles is the body with each file in place of the value that stands for it.
func (r *Request) withFiles() (any, error) {
	members, isObject := r.Body.(jsonv.Document)
	if !isObject || r.Root == nil {
		return r.Body, nil
	}
	members = maps.Clone(members)
	for _, n := range r.Root.Children {
		if n.File == nil || !r.carries(n, members) {
			continue
		}
		file, err := readUpload(n.File, r.Values)
		switch {
		case err != nil:
			return nil, err
		case file == nil:
		case n.IsDigest() && file.digest() != r.Values.At(n.Name).Text:
			return nil, fmt.Errorf("the file at %s has changed since the plan, and is not sent; plan again", n.File.Path)
		default:
			members[n.Wire] = *file
		}
	}
	return members, nil
}
