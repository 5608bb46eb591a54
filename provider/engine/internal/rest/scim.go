package rest

import (
	"maps"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

var pointerUnescaper = strings.NewReplacer("~1", "/", "~0", "~")

// asPatchOp turns a JSON Patch into the message of RFC 7644, section 3.5.2. Its paths have dots, and a colon after an extension.
func asPatchOp(patch []any) jsonv.Document {
	steps := []any{}
	for _, given := range patch {
		step := maps.Clone(jsonv.MembersOf(given))
		first, rest, isNested := strings.Cut(strings.TrimPrefix(jsonv.PlainText(step["path"]), "/"), "/")
		path := first
		if isNested && strings.HasPrefix(first, "urn:") {
			path += ":"
		} else if isNested {
			path += "."
		}
		step["path"] = pointerUnescaper.Replace(path + strings.ReplaceAll(rest, "/", "."))
		steps = append(steps, step)
	}
	return jsonv.Document{"schemas": []any{"urn:ietf:params:scim:api:messages:2.0:PatchOp"}, "Operations": steps}
}
