package lifecycle

import (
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
	holdsSecret := func(n *tree.Node) bool {
		return (n.Type == decl.Set || n.Block == decl.SetBlock) && n.Has(func(below *tree.Node) bool { return below.Secret })
	}
	found := c.Arguments.Has(holdsSecret)
	return c.Survey(func(b *Block, _ *ResourceType) { found = found || b.Root.Has(holdsSecret) }) != nil || found
}
