package lifecycle

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

// LogsValues reports whether users have asked for the values of requests in the log.
func (c *Provider) LogsValues() bool {
	asked, _ := strconv.ParseBool(c.getenv(strings.ToUpper(c.Decl.Name) + "_LOG_VALUES")) // anything else is no
	return asked
}

// HasSecretInPaths reports whether the path to a value can hold a secret, as one through the element of a set does.
func (c *Provider) HasSecretInPaths() bool {
	return slices.ContainsFunc(slices.Collect(c.Blocks()), func(b *Block) bool {
		return b.Root.Has(func(n *tree.Node) bool {
			return (n.Type == decl.Set || n.Block == decl.SetBlock) && n.Has(func(below *tree.Node) bool { return below.Secret })
		})
	})
}
