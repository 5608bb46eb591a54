package verify_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// kind is a plain collection in a tiny spec. Its mapping is written out, so that infer cannot settle what a rule is to find.
type kind struct {
	// noun is thing, and required is name, unless they are given. Every kind has an id, a name and a note.
	noun, required string
	// properties and paths are further YAML for the spec.
	properties, paths string
	// keys replace those of the resource. An empty one is left out.
	keys keys
}

type keys = map[string]string

const (
	specHead = `openapi: 3.0.3
info: {title: Acme, version: "1"}
x-parts:
  - &id [{name: id, in: path, required: true, schema: {type: string}}]
  - &done {responses: {"204": {description: done}}}
paths:
`
	kindPaths = `  /NOUNs:
    post: &write
      requestBody: {content: &json {application/json: {schema: &schema {type: object, required: [%s], properties: {
        id: {type: string, readOnly: true}, name: {type: string}, note: {type: string}, %s}}}}}
      responses: &one {"200": {description: ok, content: *json}}
    get: {responses: {"200": {description: ok, content: {application/json: {schema: {type: array, items: *schema}}}}}}
  /NOUNs/{id}: {parameters: *id, get: {responses: *one}, put: *write, patch: *write, delete: *done}
  %s
`
)

func (k kind) spec() string {
	return strings.ReplaceAll(fmt.Sprintf(kindPaths, cmp.Or(k.required, "name"), k.properties, k.paths), "NOUN", cmp.Or(k.noun, "thing"))
}

func (k kind) mapping() string {
	all := keys{
		"create": "{path: /NOUNs, method: POST}", "list": "{path: /NOUNs, method: GET}", "read": `{path: "/NOUNs/{id}", method: GET}`,
		"update": `{path: "/NOUNs/{id}", method: PATCH}`, "delete": `{path: "/NOUNs/{id}", method: DELETE}`,
	}
	maps.Copy(all, k.keys)
	text := "  NOUN:\n"
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if all[key] != "" {
			text += "    " + key + ": " + all[key] + "\n"
		}
	}
	return strings.ReplaceAll(text, "NOUN", cmp.Or(k.noun, "thing"))
}

func worldOf(t *testing.T, kinds ...kind) *world {
	spec, mapping := specHead, "version: 1\nprovider:\n  name: acme\nresources:\n"
	for _, k := range kinds {
		spec, mapping = spec+k.spec(), mapping+k.mapping()
	}
	return newWorld(t, spec, mapping)
}
