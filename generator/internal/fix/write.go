package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/generator/internal/verify"
)

// Write puts advice into a mapping's text, each with its evidence as a comment.
func Write(text []byte, all []verify.Advice) ([]byte, error) {
	for _, advice := range all {
		for i, edit := range advice.Edits {
			edit = fitted(text, edit, advice.Argument)
			earlier, replaces := amend.Lookup(text, edit.Path...)
			if replaces && advice.Optional && !edit.Append {
				continue
			}
			if i == 0 {
				edit.Comment = "verify: " + strings.TrimSuffix(advice.Evidence, ".") + "."
			}
			if replaces && !edit.Append && earlier != "" && amend.Quote(earlier) != edit.Value && earlier != edit.Value {
				edit.Comment = strings.TrimSpace(fmt.Sprintf("%s Before, %s was %s.", edit.Comment, edit.Path[len(edit.Path)-1], earlier))
			}
			var err error
			if text, err = amend.Apply(text, edit); err != nil {
				return nil, err
			}
		}
	}
	return text, nil
}

// fitted follows the mapping where it has a choice: a step as a list of one, and an override under the attribute's Terraform name.
func fitted(text []byte, edit amend.Edit, argument string) amend.Edit {
	has := func(path ...string) bool { _, found := amend.Lookup(text, path...); return found }
	path := slices.Clone(edit.Path)
	const step, overridden = 3, 5 // resources.NAME.STEP, and resources.NAME.schema.attributes.overrides
	if len(path) == step+1 && path[0] == "resources" && has(append(path[:step:step], "0", "path")...) {
		path = slices.Insert(path, step, "0")
	}
	if len(path) > overridden && argument != "" && !has(path[:overridden+1]...) && has(append(path[:overridden:overridden], argument)...) {
		path[overridden] = argument
	}
	edit.Path = path
	return edit
}
