package tree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Beyond these, a pattern or a list of values is of no use to a reader. Validation still names them in full.
const longestShown, mostChoices = 120, 100

// limitDocs says the limits as what the value must do, such as "be at least 1".
func (n *Node) limitDocs() []string {
	limits := n.Limits
	var demands []string
	if len(limits.OneOf) > 0 {
		demands = append(demands, "be "+choiceDocs(limits.OneOf))
	}
	if bounds := rangeDocs(limits); bounds != "" {
		demands = append(demands, "be "+bounds)
	}
	if length := n.lengthDocs(); length != "" {
		demands = append(demands, length)
	}
	if len(limits.Pattern) > longestShown {
		demands = append(demands, "match a pattern that is too long to show here, which `terraform validate` checks")
	} else if limits.Pattern != "" {
		demands = append(demands, "match the pattern "+Code(limits.Pattern))
	}
	return demands
}

func choiceDocs(values []string) string {
	if len(values) > mostChoices {
		return fmt.Sprintf("one of %d values, such as %s", len(values), codeList(values[:3], "or"))
	}
	return codeList(values, "or")
}

// typeBounds are those of the integer types, which specs state without meaning anything by them.
var typeBounds = []string{"-2147483648", "2147483647", "-9223372036854775808", "9223372036854775807", "9223372036854776000", "-9223372036854776000"}

func stated(bound string) string {
	if slices.Contains(typeBounds, bound) {
		return ""
	}
	return bound
}

func rangeDocs(limits decl.Limits) string {
	least, most := stated(limits.Min), stated(limits.Max)
	switch {
	case least != "" && least == most:
		return "exactly " + least
	case least != "" && most != "":
		return "between " + least + " and " + most
	}
	var parts []string
	for _, bound := range [][2]string{{"at least ", least}, {"greater than ", limits.Above}, {"at most ", most}, {"less than ", limits.Below}} {
		if bound[1] != "" {
			parts = append(parts, bound[0]+bound[1])
		}
	}
	return strings.Join(parts, " and ")
}

func (n *Node) lengthDocs() string {
	length := decl.Limits{Min: n.Limits.MinLength, Max: stated(n.Limits.MaxLength)}
	if length.Min == "0" {
		length.Min = ""
	}
	bounds := rangeDocs(length)
	plural := "s"
	if length.Max == "1" {
		plural = ""
	}
	switch {
	case bounds == "":
		return ""
	case length.Min == "1" && length.Max == "":
		return "not be empty"
	case n.Elem == nil:
		return "be " + bounds + " character" + plural + " long"
	}
	return "have " + bounds + " element" + plural
}
