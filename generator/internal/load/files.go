package load

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

// The limits on all the files of a spec together.
const (
	maxFiles      = 50_000
	maxTotalBytes = source.MaxBytes
)

const (
	fetchTimeout = time.Minute
	maxRedirects = 10
)

// document is one file or URL.
type document struct {
	name string
	url  *url.URL // nil for a local file
	data []byte   // until it is parsed
	root *source.Node
	err  error
}

// files reads the documents that references may reach, each once.
type files struct {
	main *document
	// folders are absolute, each both as written and with its links followed.
	folders  []string
	prefixes []*url.URL
	// fetchLocal is Options.Fetch. patched says that the mapping's author may refer to files that only the disk has.
	fetchLocal func(name string) ([]byte, error)
	patched    bool

	documents map[string]*document // by name
	local     []string
	// identified holds the schemas that have a $id or a $anchor.
	identified map[string]*source.Node
	bytes      int
	overLimit  *diag.Diagnostic
}

func newFiles(main string, allowed []string) *files {
	f := &files{main: &document{name: filepath.Clean(main)}, identified: map[string]*source.Node{}}
	f.documents, f.local = map[string]*document{f.main.name: f.main}, []string{f.main.name}
	for _, entry := range append([]string{filepath.Dir(main)}, allowed...) {
		if prefix := remote(entry); prefix != nil {
			f.prefixes = append(f.prefixes, prefix)
		} else if folder, err := filepath.Abs(entry); err == nil {
			f.folders = append(f.folders, folder)
			if target, err := filepath.EvalSymlinks(folder); err == nil {
				f.folders = append(f.folders, target)
			}
		}
	}
	return f
}

func (f *files) readMain() (*source.Node, error) {
	read := source.ReadBytes
	if f.fetchLocal != nil {
		read = f.fetchLocal
	}
	data, err := read(f.main.name)
	if err != nil {
		return nil, diag.Errors{{Pos: diag.Pos{File: f.main.name}, Message: err.Error()}}
	}
	f.bytes = len(data)
	return source.Parse(f.main.name, data)
}

// holding returns the document that a node's references start from. What a
// spec patch adds belongs to the main file.
func (f *files) holding(n *source.Node) *document {
	if doc := f.documents[n.Pos().File]; doc != nil && doc.root != nil {
		return doc
	}
	return f.main
}

// remote parses a reference that names a scheme or a host, and gives nil for a path.
func remote(location string) *url.URL {
	u, err := url.Parse(location)
	if err != nil || (len(u.Scheme) < 2 && u.Host == "") { // one letter is a drive
		return nil
	}
	return u
}

// open returns the document at a location that the node from refers to.
func (f *files) open(from *source.Node, location string) *document {
	doc := locate(f.holding(from), location)
	if known := f.documents[doc.name]; known != nil {
		return known
	}
	f.documents[doc.name] = doc
	switch {
	case f.overLimit != nil:
		doc.err = errors.New(f.overLimit.Message)
	case doc.url != nil:
		doc.data, doc.err = f.fetch(doc.url)
	default:
		doc.data, doc.err = f.readLocal(doc.name)
	}
	f.bytes += len(doc.data)
	if f.overLimit == nil && (f.bytes > maxTotalBytes || len(f.documents) > maxFiles) {
		f.overLimit = &diag.Diagnostic{Pos: from.Pos(), Message: fmt.Sprintf(
			"with this reference the spec passes the limit of %d files and %d MB in all; remove the parts that you do not need", maxFiles, maxTotalBytes>>20)}
	}
	return doc
}

func locate(base *document, location string) *document {
	u := remote(location)
	if relative, err := url.Parse(location); err == nil && base.url != nil {
		u = base.url.ResolveReference(relative)
	}
	if u != nil {
		return &document{name: u.String(), url: u}
	}
	name := filepath.FromSlash(strings.ReplaceAll(unescape(location), `\`, "/"))
	if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(base.name), name)
	}
	return &document{name: filepath.Clean(name)}
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func (d *document) parse() (*source.Node, error) {
	if d.root == nil && d.err == nil {
		d.root, d.err = source.Parse(d.name, d.data)
		d.data = nil
	}
	return d.root, d.err
}

// structured tells JSON and YAML from prose and code samples.
func (d *document) structured() bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(d.name)))
}

func (f *files) readLocal(name string) ([]byte, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	if !f.mayRead(absolute) {
		return nil, fmt.Errorf("%s is outside the spec's folder; to allow it, list its folder under spec.allow_refs in the mapping", name)
	}
	if f.fetchLocal != nil {
		if data, err := f.fetchLocal(name); !f.patched || !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
	}
	return f.readFromDisk(name, absolute)
}

func (f *files) readFromDisk(name, absolute string) ([]byte, error) {
	target, err := filepath.EvalSymlinks(absolute)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s; add it, or correct the reference", name)
	}
	if err == nil && !f.mayRead(target) {
		return nil, fmt.Errorf("%s is a link that leads outside the spec's folder; to allow it, list %s under spec.allow_refs in the mapping", name, filepath.Dir(target))
	}
	// Opening a pipe or a device could block for ever.
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a readable, ordinary file; correct the reference", name)
	}
	data, err := source.ReadBytes(target)
	if err == nil {
		f.local = append(f.local, name)
	}
	return data, err
}

func (f *files) mayRead(absolute string) bool {
	return slices.ContainsFunc(f.folders, func(folder string) bool {
		relative, err := filepath.Rel(folder, absolute)
		return err == nil && filepath.IsLocal(relative)
	})
}

func (f *files) checkURL(u *url.URL) error {
	if u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("%s is neither a relative path nor an http or https URL; write one of those", u.Redacted())
	}
	for _, prefix := range f.prefixes {
		folder := strings.TrimSuffix(path.Clean("/"+prefix.Path), "/") + "/"
		if u.Scheme == prefix.Scheme && strings.EqualFold(u.Host, prefix.Host) && strings.HasPrefix(path.Clean("/"+u.Path)+"/", folder) {
			return nil
		}
	}
	return fmt.Errorf("%s is a URL, which is not fetched unasked; to allow it, list %s://%s/ under spec.allow_refs in the mapping", u.Redacted(), u.Scheme, u.Host)
}

func (f *files) fetch(u *url.URL) ([]byte, error) {
	if err := f.checkURL(u); err != nil {
		return nil, err
	}
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) >= maxRedirects {
			return errors.New("too many redirects")
		}
		return f.checkURL(next.URL)
	}}
	response, err := client.Get(u.String())
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s; correct the reference", u.Redacted(), response.Status)
	}
	return source.ReadAll(response.Body, response.ContentLength)
}

// discover opens every local file that is referred to, even by parts that are
// otherwise not read, so that a copy of the spec is whole.
func (f *files) discover() {
	seen := map[*document]bool{f.main: true}
	for queue := []*document{f.main}; len(queue) > 0 && f.overLimit == nil; queue = queue[1:] {
		root, _ := queue[0].parse() // whatever needs the file reports its error
		f.scan(root, func(ref *source.Node) {
			location, _, _ := strings.Cut(strings.TrimSpace(ref.Text), "#")
			if location == "" || remote(location) != nil {
				return
			}
			if doc := f.open(ref, location); !seen[doc] && doc.structured() {
				seen[doc] = true
				queue = append(queue, doc)
			}
		})
	}
}

func (f *files) scan(n *source.Node, found func(ref *source.Node)) {
	for _, item := range n.Elements() {
		f.scan(item, found)
	}
	for _, m := range n.Entries() {
		switch {
		case m.Value.Kind != source.String:
			f.scan(m.Value, found)
		case m.Key.Text == "$ref":
			found(m.Value)
		case m.Key.Text == "$id":
			f.identified[strings.TrimSuffix(m.Value.Text, "#")] = n
		case m.Key.Text == "$anchor", m.Key.Text == "$dynamicAnchor":
			f.identified[f.holding(n).name+"#"+m.Value.Text] = n
		}
	}
}
