package generate

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/mapping"
)

// specFiles has the files that the specs were read from.
type specFiles struct {
	// folder is the mapping's.
	folder         string
	names, patches []string
	// fetched has the content of those that have not come from the disk.
	fetched map[string][]byte
	digests func() map[string]string
}

func newSpecFiles(folder string) *specFiles {
	f := &specFiles{folder: folder, fetched: map[string][]byte{}}
	f.digests = sync.OnceValue(f.digestAll)
	return f
}

func (f *specFiles) recording(read func(string) ([]byte, error)) func(string) ([]byte, error) {
	if read == nil {
		return nil
	}
	return func(name string) ([]byte, error) {
		content, err := read(name)
		if err == nil {
			f.fetched[name] = content
		}
		return content, err
	}
}

// ownMark starts the names of the maintainer's own files, which no update may delete.
const ownMark = "own: "

// digestAll names the files by their paths from the mapping's folder. A patch is the maintainer's own, and so may be a file that one names.
func (f *specFiles) digestAll() map[string]string {
	read := func(name string) string {
		content, isFetched := f.fetched[name]
		if !isFetched {
			content, _ = os.ReadFile(name) // it has just been read
		}
		return string(content)
	}
	patches, digests := "", map[string]string{}
	for _, name := range f.patches {
		patches += read(name) + filepath.Base(name)
	}
	folder, _ := filepath.Abs(f.folder) // without a working folder, nothing would have been read
	for _, name := range slices.Concat(f.names, f.patches, slices.Collect(maps.Keys(f.fetched))) {
		absolute, _ := filepath.Abs(name)
		local, _ := filepath.Rel(folder, absolute)
		if local = filepath.ToSlash(local); strings.Contains(patches, path.Base(local)) {
			local = ownMark + local
		}
		digests[local] = fileDigest(read(name))
	}
	return digests
}

func fileDigest(content string) string { return digest(content)[:16] }

func (in *Inputs) specHasChanged() bool { return !maps.Equal(in.last().SpecFiles, in.files.digests()) }

// AbandonedSpecFiles lists the files that the last generation read as parts of a spec, and this one has not.
// Those that have been edited since are listed apart.
func (g *Generator) AbandonedSpecFiles() (unedited, edited []string) {
	if g.Snapshot == nil {
		return nil, nil
	}
	// Some file systems take no notice of case.
	inUse := map[string]bool{}
	for name := range g.files.digests() {
		inUse[strings.ToLower(strings.TrimPrefix(name, ownMark))] = true
	}
	for _, name := range slices.Sorted(maps.Keys(g.Snapshot.SpecFiles)) {
		if inUse[strings.ToLower(name)] || strings.HasPrefix(name, ownMark) || !filepath.IsLocal(name) {
			continue
		}
		switch now := g.digestOnDisk(name); {
		case now == "":
		case now == g.uneditedDigest(name):
			unedited = append(unedited, path.Join(g.Layout.Spec, name))
		default:
			edited = append(edited, path.Join(g.Layout.Spec, name))
		}
	}
	return unedited, edited
}

// digestOnDisk is empty for a file that is not there.
func (g *Generator) digestOnDisk(name string) string {
	content, err := os.ReadFile(g.Layout.Path(g.Layout.Spec, name))
	if err != nil {
		return ""
	}
	return fileDigest(string(content))
}

// uneditedDigest is that of a file as it was fetched, or else as it was when the spec got its source.
func (g *Generator) uneditedDigest(name string) string {
	return cmp.Or(g.Snapshot.Unedited[name], g.Snapshot.SpecFiles[name], g.Snapshot.SpecFiles[ownMark+name])
}

// uneditedDigests keeps a generation from making edits look as if they had been fetched.
func (g *Generator) uneditedDigests() map[string]string {
	hasSource := g.Mapping.Spec.Source != nil || slices.ContainsFunc(g.Mapping.APIs, func(entry mapping.Entry[mapping.API]) bool { return entry.Value.Spec.Source != nil })
	if g.Snapshot == nil || !hasSource || g.options.Fetch != nil {
		return nil
	}
	digests := map[string]string{}
	for marked, now := range g.files.digests() {
		name := strings.TrimPrefix(marked, ownMark)
		if was := g.uneditedDigest(name); was != "" && was != now {
			digests[name] = was
		}
	}
	return digests
}

// WouldLoseEdits reports whether a fetched file, named by its path from the mapping's folder, would replace one that has work of the maintainer's.
func (g *Generator) WouldLoseEdits(name string, fetched []byte) bool {
	if g.Snapshot == nil || g.Snapshot.SpecFiles == nil {
		return false
	}
	return !slices.Contains([]string{"", g.uneditedDigest(name), fileDigest(string(fetched))}, g.digestOnDisk(name))
}
