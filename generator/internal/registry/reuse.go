package registry

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfsmith/tfsmith/generator/internal/cache"
	"github.com/tfsmith/tfsmith/generator/internal/project"
)

// toolSum stands for the build of tfplugindocs that the repository runs.
func toolSum(ctx context.Context, layout project.Layout) ([]byte, error) {
	toolchain, err := layout.Go(ctx, "env", "GOVERSION", "GOFLAGS")
	// Without these files tfplugindocs fails, and says why.
	modules, _ := os.ReadFile(layout.Path("go.mod"))
	sums, _ := os.ReadFile(layout.Path("go.sum"))
	return cache.Sum(toolchain, modules, sums), err
}

// addSums gives each page a hash of its template, its schema and its examples, which is all that our templates read.
func (s *Sources) addSums() error {
	examples := map[string][][]byte{}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		examples[exampleFolder(name)] = append(examples[exampleFolder(name)], []byte(name), s.files[name])
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, page := range s.pages {
		group.Go(func() error {
			schema, err := json.Marshal(schemaBlock(page.block))
			page.sum = cache.Sum([]byte(s.provider.Name), []byte(page.name), s.files[page.template()], schema, cache.Sum(examples[page.examples]...))
			return err
		})
	}
	return group.Wait()
}
