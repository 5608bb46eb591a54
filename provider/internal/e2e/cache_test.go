//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// cachedRepo has been generated with a cache of its own.
func cachedRepo(t *testing.T) (r, cache repo) {
	r, cache = newRepo(t, librarySpec, "--name", "lib", "--skip-docs"), repo{t: t, dir: t.TempDir()}
	r.env = []string{"TFSMITH_CACHE=" + cache.dir}
	r.addOverlay()
	r.tfsmith("generate")
	return r, cache
}

// work runs generate, and names the slow steps that it took: "link", and each page that it rendered.
func (r repo) work(flags ...string) string {
	r.t.Helper()
	log := repo{t: r.t, dir: r.t.TempDir()}
	log.write("steps", "")
	r.withGo(fmt.Sprintf(`case $1 in
build) shift; "$GO" build -x "$@" 2>&1 | sed -n 's,.*/link -o.*,link,p' >> %[1]q; exit 0;;
tool) (cd "$5/templates" && find . -name '*.tmpl' | sort) >> %[1]q;;
esac`, log.path("steps"))).tfsmith(append([]string{"generate"}, flags...)...)
	return strings.Join(strings.Fields(strings.NewReplacer("./", "", ".md.tmpl", "").Replace(log.read("steps"))), " ")
}

func TestCacheFollowsEveryInput(t *testing.T) {
	t.Parallel()
	r, _ := cachedRepo(t)
	acctest.Equal(t, "the work when nothing has changed", r.work(), "")
	acctest.Contains(t, r.work("--check"), "link", "resources/shelf", "resources/shelf_book")

	r.edit("examples/resources/lib_shelf/resource.tf", "poetry", "by hand")
	acctest.Equal(t, "the work after an example has changed", r.work(), "guides/timeouts index resources/shelf")
	acctest.Contains(t, r.read("docs/resources/shelf.md"), "by hand")

	r.write("go.mod", r.read("go.mod")+"// changed\n")
	acctest.Contains(t, r.work(), "resources/shelf", "resources/shelf_book")

	// A file that a package of the overlay embeds is as far from the spec as a Go input gets.
	r.write("words/words.go", "package words\n\nimport _ \"embed\"\n\n//go:embed text\nvar Text string\n")
	r.edit("provider/provider.go", "import (\n", "import (\n\"example.test/provider/words\"\n", "\treturn p\n", "p.Resource(generated.Shelf).Description = words.Text\nreturn p\n")
	for _, text := range []string{"First words.", "Other words."} {
		r.write("words/text", text)
		r.tfsmith("generate")
		acctest.Contains(t, r.read("docs/resources/shelf.md"), text)
	}

	r.edit(specFile, "What it is about.", "From the spec.")
	r.tfsmith("generate")
	acctest.Contains(t, r.read("docs/resources/shelf.md"), "From the spec.")

	r.write("templates/resources/shelf_book.md.tmpl", `{{ codefile "terraform" "examples/resources/lib_shelf/resource.tf" }}`)
	r.tfsmith("generate")
	r.edit("examples/resources/lib_shelf/resource.tf", "by hand", "once more")
	r.tfsmith("generate")
	acctest.Contains(t, r.read("docs/resources/shelf_book.md"), "once more")
	r.tfsmith("generate", "--check")
}

func TestProviderWithoutAnOverlayIsNotCompiled(t *testing.T) {
	t.Parallel()
	r := newRepo(t, librarySpec, "--name", "lib", "--skip-docs").withGo(`if [ "$1" = build ]; then exit 1; fi`)
	r.tfsmith("generate")
	r.edit(specFile, "What it is about.", "Newer.")
	r.tfsmith("diff")
	r.tfsmith("verify", "--only", "shelf")
	r.addOverlay()
	acctest.Contains(t, r.exits(1, "tfsmith", "diff").log, "does not compile")
}

func TestCheckDoesNotTrustTheCache(t *testing.T) {
	t.Parallel()
	r, cache := cachedRepo(t)
	// A tfplugindocs that errs leaves the same wrong page on disk and in a sound entry.
	must(0, os.RemoveAll(cache.dir))
	r.withGo(`if [ "$1" = tool ]; then "$GO" "$@" && echo wrong >> "$5/docs/resources/shelf.md"; exit; fi`).tfsmith("generate")
	acctest.Contains(t, r.tfsmith("generate").log, "0 files written")
	acctest.Contains(t, r.exits(1, "tfsmith", "generate", "--check").log, "docs/resources/shelf.md: stale")
	acctest.Contains(t, r.tfsmith("generate").log, "1 file written")
	acctest.Lacks(t, r.read("docs/resources/shelf.md"), "wrong")
}

func TestDamagedCacheIsHarmless(t *testing.T) {
	t.Parallel()
	r, cache := cachedRepo(t)
	for _, damage := range []func([]byte) []byte{
		func(entry []byte) []byte {
			return bytes.ReplaceAll(entry, []byte("it is about"), []byte("is DAMAGED!"))
		},
		func(entry []byte) []byte { return entry[:len(entry)/2] },
	} {
		entries := cache.files()
		acctest.Equal(t, "the number of entries", len(entries), 3)
		for name, entry := range entries {
			cache.write(name, string(damage([]byte(entry))))
			acctest.Equal(t, "whether the entry is damaged", cache.read(name) != entry, true)
		}
		acctest.Contains(t, r.tfsmith("generate").log, "0 files written, 0 removed")
	}
}
