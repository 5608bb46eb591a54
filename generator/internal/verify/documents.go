package verify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// parse gives nil for what is not JSON.
func parse(text []byte) (document any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&document) != nil {
		return nil
	}
	return document
}

func encode(document any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(document) // documents come from JSON
	return bytes.TrimSpace(text.Bytes())
}

func printed(document any) string {
	const longest = 120
	return shortened(string(encode(document)), longest)
}

func shortened(text string, longest int) string {
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

// valueAt follows an attribute path through the objects of a state or a plan.
func valueAt(value any, path string) any {
	for name := range strings.SplitSeq(path, ".") {
		if block, _ := value.([]any); len(block) == 1 {
			value = block[0]
		}
		members, _ := value.(map[string]any)
		value = members[name]
	}
	return value
}

// find follows a body path. Like the engine, it takes fooBar for foo_bar.
func find(document any, path []string) (value any, found bool) {
	for _, name := range path {
		if items, _ := document.([]any); name == shape.FirstElement && len(items) > 0 {
			document = items[0]
			continue
		}
		members, _ := document.(map[string]any)
		if _, exact := members[name]; !exact {
			names := slices.Sorted(maps.Keys(members))
			i := slices.IndexFunc(names, func(other string) bool { return shape.Fold(other) == shape.Fold(name) })
			if i < 0 {
				return nil, false
			}
			name = names[i]
		}
		document = members[name]
	}
	return document, true
}

func at(document any, path []string) any {
	value, _ := find(document, path)
	return value
}

// node is a value with its body path.
type node struct {
	path  []string
	value any
}

// nodes lists what lies below a document, through objects only, the shallowest first.
func nodes(document any) []node {
	all := []node{{nil, document}}
	for i := 0; i < len(all); i++ {
		members, _ := all[i].value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			all = append(all, node{append(slices.Clip(all[i].path), name), members[name]})
		}
	}
	return all[1:]
}

// eachScalar also enters arrays. A scalar has the name of the nearest property.
func eachScalar(document any, name string, see func(name string, scalar any)) {
	switch value := document.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			eachScalar(value[key], key, see)
		}
	case []any:
		for _, item := range value {
			eachScalar(item, name, see)
		}
	case nil:
	default:
		see(name, value)
	}
}

func isContainer(document any) bool {
	switch document.(type) {
	case map[string]any, []any:
		return true
	}
	return false
}

// isZero is true for what an API may leave out.
func isZero(document any) bool {
	zero := true
	eachScalar(document, "", func(_ string, scalar any) {
		zero = zero && slices.Contains([]string{"", "0", "false"}, fmt.Sprint(scalar))
	})
	return zero
}

// same ignores the order of arrays, and the ways to say nothing.
func same(a, b any) bool {
	contents := func(document any) (all []string) {
		eachScalar(document, "", func(name string, scalar any) {
			if !isZero(scalar) {
				all = append(all, name+"="+fmt.Sprint(scalar))
			}
		})
		slices.Sort(all)
		return all
	}
	return slices.Equal(contents(a), contents(b))
}

// has reports whether every scalar that was wanted is in what the server holds, in some spelling.
func has(held, wanted any) bool {
	if isZero(wanted) {
		return isZero(held) || isContainer(wanted) && isContainer(held)
	}
	spellings, all := map[string]bool{}, true
	eachScalar(held, "", func(_ string, scalar any) { spellings[spelling(scalar)] = true })
	eachScalar(wanted, "", func(_ string, scalar any) { all = all && (isZero(scalar) || spellings[spelling(scalar)]) })
	return all
}

func spelling(scalar any) string {
	text := fmt.Sprint(scalar)
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return moment.UTC().Format(time.RFC3339)
	}
	if duration, err := time.ParseDuration(text); err == nil {
		return strconv.FormatFloat(duration.Seconds(), 'g', -1, 64)
	}
	return cmp.Or(shape.Fold(text), text)
}
