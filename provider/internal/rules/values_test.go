package rules

import (
	"encoding/json"
	"math/big"
	"strings"

	"github.com/tfsmith/tfsmith/provider/drive/jsonform"
)

type object = map[string]any

// unknown stands for a value that is known only after apply.
const unknown = "?"

var form = jsonform.Form{Unknown: unknown, Number: func(n *big.Float) any { return json.Number(n.Text('f', -1)) }}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// parse gives nil for an empty text.
func parse(text string) (v any) {
	if text == "" {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&v)
	return must(v, err)
}

func show(v any) string { return string(must(json.Marshal(v))) }

func members(v any) object {
	m, _ := v.(object)
	return m
}

func elements(v any) []any {
	list, _ := v.([]any)
	return list
}
