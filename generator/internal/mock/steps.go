package mock

import (
	"regexp"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// extensionEnd tells a URN alone, which ends in a type with a capital, from one with an attribute after it.
var extensionEnd = regexp.MustCompile(`:[A-Z][^:]*$`)

var pointerEscaper = strings.NewReplacer("~", "~0", "/", "~1")

// steps is the JSON Patch that a request has, or that its PatchOp message stands for.
func (c *call) steps() any {
	if c.operation.Body == nil || c.operation.Body.Steps != api.PatchOp {
		return c.body
	}
	steps, _ := jsonv.Copy(jsonv.Member(c.body, "Operations")).([]any)
	for _, step := range steps {
		path, pointer := jsonv.PlainText(jsonv.Member(step, "path")), ""
		if cut := strings.LastIndex(path, ":"); cut >= 0 && extensionEnd.MatchString(path) {
			path, pointer = "", "/"+pointerEscaper.Replace(path)
		} else if cut >= 0 {
			path, pointer = path[cut+1:], "/"+pointerEscaper.Replace(path[:cut])
		}
		jsonv.Put(step, []string{"path"}, strings.TrimSuffix(pointer+"/"+strings.ReplaceAll(pointerEscaper.Replace(path), ".", "/"), "/"))
	}
	return steps
}
