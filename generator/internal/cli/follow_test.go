package cli

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

const binUpdate = "    update:\n"

// withLines gives the resource bin further lines, and generates.
func withLines(t *testing.T, first repo, lines, atEnd string) repo {
	r := first.copyFor(t)
	r.write(mappingFile, r.edited(r.read(mappingFile), binUpdate, "    "+lines+"\n"+binUpdate)+atEnd)
	r.exits(0, "generate", "--allow-breaking")
	r.commit("v1.0.0")
	return r
}

func TestLinesAboutADroppedPropertyGoWithIt(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	for name, test := range map[string]struct{ lines, atEnd, property, place string }{
		"an override":         {"schema: {attributes: {overrides: {size: {sensitive: true}}}}", "", "size", "resources.bin.schema.attributes.overrides.size"},
		"an ignore":           {"schema: {ignores: [size]}", "", "size", "size in resources.bin.schema.ignores"},
		"a rule":              {"rules: [{at_most_one_of: [size, tags]}]", "", "size", "an entry of resources.bin.rules"},
		"a schema's override": {"", "schemas: {Lamp: {overrides: {colour: {name: hue}}}}\n", "colour", "schemas.Lamp.overrides.colour"},
	} {
		t.Run(name, func(t *testing.T) {
			r := withLines(t, first, test.lines, test.atEnd)
			r.edit(specFile, test.property+": {", "# ", "name: {", "aisle: {type: boolean}\n        name: {")
			r.has(r.refuses("generate", "--skip-docs"), "mapping.yaml:")
			r.has(r.exits(0, "generate", "--keep"), "Lines that go out of the mapping", test.place, "aisle is new", "v1.1.0")
			r.lacks(r.read("CHANGELOG.md"), "mapping")
			r.exits(0, "generate", "--check")
		})
	}
}

func TestALineThatTellsHowToWorkNeedsADecision(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.edit(specFile, "tags: {", "state: {type: string, readOnly: true}\n        tags: {")
	for name, test := range map[string]struct {
		lines string
		edits []string
		place string
	}{
		"a status":                     {"status: {attribute: state, ready: [up]}", []string{"state: {", "# "}, "resources.bin.status"},
		"a setting for another type":   {"schema: {attributes: {overrides: {size: {min: 1}}}}", []string{"size: {type: integer, maximum: 9}", "size: {type: string}"}, "overrides.size.min"},
		"an ignore of a new name":      {"schema: {ignores: [size]}", []string{"size: {", "volume: {"}, "size in resources.bin.schema.ignores"},
		"a name for the search by one": {"", []string{"name: {", "# ", "required: [name]", ""}, "resources.shelf.lookup"},
	} {
		t.Run(name, func(t *testing.T) {
			r := withLines(t, first, test.lines, "")
			r.edit(specFile, append(test.edits, "colour: {", "tint: {type: number}\n        colour: {")...)
			r.has(r.refuses("generate", "--keep"), "mapping.yaml:", "the mapping is without", test.place, "tint is new")
			var report diffOutput
			must(0, json.NewDecoder(strings.NewReader(r.exits(1, "diff", "--json"))).Decode(&report))
			var ids, removes []string
			for _, cause := range report.Causes {
				if removes = append(removes, cause.Removes...); cause.Breaking {
					ids = append(ids, cause.ID)
				}
			}
			r.has(strings.Join(removes, " "), test.place)
			r.exits(0, "generate", "--accept", strings.Join(ids, ","))
			r.exits(0, "generate", "--check")
		})
	}
}

func TestAMistakeIsNotTakenForAChangeOfTheAPI(t *testing.T) {
	t.Parallel()
	r := withLines(t, newRepo(t), "schema: {attributes: {overrides: {size: {min: 1}}}}", "")
	mapping := r.read(mappingFile)
	r.edit(mappingFile, "min: 1", "min: 1, type: string")
	r.has(r.refuses("generate", "--allow-breaking"), "error: min has no effect")
	r.write(mappingFile, r.edited(mapping, "size: {min", "sise: {min"))
	r.edit(specFile, "maximum: 9", "maximum: 10")
	r.has(r.refuses("generate", "--allow-breaking"), "error: resource bin has no property sise")
}

func TestTheRemedyOfARenameKeepsTheLinesAboutTheProperty(t *testing.T) {
	t.Parallel()
	r := withLines(t, newRepo(t), "rules: [{at_most_one_of: [size, tags]}]\n    schema: {attributes: {overrides: {size: {type: string, sensitive: true}}}}", "")
	r.edit(specFile, "size: {", "volume: {")
	report := r.refuses("generate", "--keep")
	r.has(report, "1 breaking change", "size looks renamed to volume", "If it is simply gone, list size under resources.bin.schema.attributes.keep")
	r.has(r.exits(0, "generate", "--remedy", breakIDs(report)[0]), "size is now called volume in the API", "v1.0.1")
	r.has(r.read("CHANGELOG.md"), "resource/acme_bin: The resource calls the API, or reads its answers, in another way.")
	r.lacks(r.read("CHANGELOG.md"), "volume")
	r.has(r.read(mappingFile), "at_most_one_of: [volume, tags]", "volume: {type: string, sensitive: true, name: size}")
}

func TestARenameMayHideAnotherBreak(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "size: {type: integer, maximum: 9", "volume: {type: integer, maximum: 8")
	rename := breakIDs(r.refuses("generate"))[0]
	hidden := r.refuses("generate", "--remedy", rename)
	r.has(hidden, "size now has the maximum 8")
	r.exits(0, "generate", "--remedy", rename+","+breakIDs(hidden)[0])
}

func TestDroppedCallsThatOthersNeed(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.edit(specFile, "  /labels:", "  /tasks/{id}:\n    get: {responses: {\"200\": *bin}}\n  /named/{name}:\n    get: {responses: {\"200\": *shelf}}\n  /labels:")
	first.edit(mappingFile, "lookup: {attribute: name}", `lookup: {attribute: name, read: {path: "/named/{name}", method: GET}}`)
	first = withLines(t, first, `task: {id: id, poll: {path: "/tasks/{id}", method: GET}}`, "operations: [{path: /labels, method: GET}]\n")
	for path, says := range map[string]string{"/tasks/{id}": "acme_bin no longer waits for its tasks", "/named/{name}": "acme_shelf makes fewer calls", "/labels": "lists for overlays"} {
		t.Run(path, func(t *testing.T) {
			r := first.copyFor(t)
			r.edit(specFile, path+":", "/other"+path+":", "maximum: 9", "maximum: 10")
			report := r.refuses("generate", "--keep")
			r.has(report, "1 breaking change", "the API has dropped GET "+path, says, "size now has the maximum 10")
			r.has(r.exits(1, "diff", "--json"), says)
			r.exits(0, "generate", "--accept", breakIDs(report)[0])
			r.lacks(r.read(mappingFile), path)
			r.exits(0, "generate", "--check")
		})
	}
}

func TestAFurtherCallGoesWithThePropertyThatItDependsOn(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "    patch:", "    delete: {responses: {\"204\": {description: Gone}}}\n    patch:", "  /labels:", "  /bins/{bin_id}/empty:\n    post: {responses: {\"204\": {description: Done}}}\n  /labels:")
	r = withLines(t, r, `delete: [{path: "/bins/{bin_id}/empty", method: POST, when: size}, {path: "/bins/{bin_id}", method: DELETE}]`, "")
	r.edit(specFile, "size: {", "# ")
	report := r.refuses("generate", "--keep")
	r.has(report, "1 breaking change", "without an entry of resources.bin.delete", "no longer has the call POST /bins/{bin_id}/empty")
	r.exits(0, "generate", "--keep", "--accept", breakIDs(report)[0])
	r.has(r.read(mappingFile), "method: DELETE}]")
	r.lacks(r.read(mappingFile), "empty")
}

func TestOperationsThatHaveMoved(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.commit("v1.0.0")
	for name, test := range map[string]struct{ edits, writes []string }{
		"every path":    {[]string{"\n  /", "\n  /v2/"}, []string{`"/v2/bins/{bin_id}", method: PATCH`, "lookup:"}},
		"PUT for PATCH": {[]string{"patch:", "put:"}, []string{`- {path: "/bins/{bin_id}", method: PUT}`}},
	} {
		t.Run(name, func(t *testing.T) {
			r := first.copyFor(t)
			r.edit(specFile, append(test.edits, "colour: {", "# ")...)
			report := r.refuses("generate")
			r.lacks(report, "No line of the mapping")
			r.has(r.exits(0, "generate", "--keep", "--remedy", strings.Join(breakIDs(report), ",")), " in place of ", "colour is deprecated", "v1.1.0")
			r.has(r.read(mappingFile), test.writes...)
			r.exits(0, "generate", "--check")
		})
	}
	t.Run("no provider is left", func(t *testing.T) {
		r := first.copyFor(t)
		r.edit(specFile, "\n  /", "\n  /other/")
		r.has(r.refuses("generate", "--allow-breaking"), "acme_bin", "the API has dropped all that")
	})
}

func TestARenamedPathParameterChangesNothing(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "  /labels:", "  /shelves/{shelf_id}/notes:\n    get: {responses: {\"200\": *bin}}\n  /labels:")
	r.exits(0, "generate")
	r.exits(0, "infer", "--missing")
	r.edit(specFile, "{shelf_id}", "{rack}", "  /shelves/{rack}:\n", "  /shelves/{rack}:\n    parameters: [{name: rack, in: path, required: true, schema: {type: string}}]\n")
	report := r.exits(0, "diff")
	r.has(report, "No changes for the provider's users.")
	r.lacks(report, "notes")
	r.lacks(r.exits(0, "infer", "--missing"), "notes")
	r.exits(0, "generate")
	r.lacks(r.exits(0, "verify"), "is not in the path")
}

func TestAnotherLoginNeedsARelease(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "components:", "security: [{key: []}]\ncomponents:\n  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}")
	r.exits(0, "generate")
	r.commit("v1.0.0")
	r.edit(specFile, "X-Key", "X-Token")
	r.has(r.exits(0, "diff"), "now sends `api_key` in the header `X-Token`", "v1.0.1")
	r.edit(specFile, "type: apiKey, in: header, name: X-Token", "type: http, scheme: bearer")
	r.has(r.exits(1, "diff"), "api_key is removed", "list it under provider.auth with type: api_key")
	r.edit(mappingFile, "{name: acme}", "{name: acme, auth: [{type: bearer}, {type: api_key, header: X-Key}]}")
	r.has(r.exits(0, "diff"), "token is new", "v1.1.0")
}

const (
	binRead    = "get: {responses: {\"200\": *bin}}"
	wrappedBin = `get: {responses: {"200": {description: OK, content: {application/json: {schema: {properties: {data: {$ref: "#/components/schemas/Bin"}}}}}}}}`
)

func TestWhatNoSchemaShowsNeedsARelease(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.commit("v1.0.0")
	t.Run("an envelope", func(t *testing.T) {
		r := first.copyFor(t)
		r.edit(specFile, binRead, wrappedBin)
		r.has(r.exits(0, "generate"), "resource acme_bin calls the API, or reads its answers, in another way", "v1.0.1")
		r.has(r.read("CHANGELOG.md"), "## 1.0.1", "resource/acme_bin: The resource calls the API")
		r.lacks(r.read("CHANGELOG.md"), "shelf")
	})
	t.Run("a header of the provider", func(t *testing.T) {
		r := first.copyFor(t)
		r.edit(mappingFile, "{name: acme}", "{name: acme, headers: {X-Version: two}}")
		r.has(r.exits(0, "diff"), "provider acme calls the API", "v1.0.1")
	})
	t.Run("not the order of properties, or their descriptions", func(t *testing.T) {
		r := first.copyFor(t)
		r.edit(specFile, "        colour: {type: string}\n", "", "        code: {", "        colour: {type: string, description: Any.}\n        code: {")
		r.lacks(r.exits(0, "diff"), "another way")
	})
}

func TestALineThatCanNoLongerWorkIsABreak(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.edit(specFile, "tags: {", "state: {type: string, readOnly: true, enum: [new, up, warm]}\n        tags: {", binRead, wrappedBin)
	first.edit(mappingFile, `"/bins/{bin_id}", method: GET`, `"/bins/{bin_id}", method: GET, response_envelope: data`)
	first = withLines(t, first, "status: {attribute: state, ready: [up, warm], gone: [unlisted]}", "")
	for name, test := range map[string]struct {
		edits, correction []string
		says              string
	}{
		"no ready value": {[]string{"up, warm", "running"}, []string{"up, warm", "running"}, "state has no value up"},
		"an envelope":    {[]string{wrappedBin, binRead}, []string{", response_envelope: data", ""}, "the spec has no property data"},
	} {
		t.Run(name, func(t *testing.T) {
			r := first.copyFor(t)
			r.edit(specFile, test.edits...)
			report, mapping := r.refuses("generate"), r.read(mappingFile)
			r.has(report[strings.Index(report, "Breaking changes"):], test.says, "Correct that line")
			r.lacks(report[strings.Index(report, "Breaking changes"):], "unlisted")
			r.edit(mappingFile, test.correction...)
			r.has(r.exits(0, "diff"), "v1.0.1")

			r.write(mappingFile, mapping)
			r.exits(0, "generate", "--allow-breaking")
			r.has(r.read(mappingFile), mapping)
			r.exits(0, "generate", "--check")
			r.edit(specFile, "title: Shelves", "title: Shelves, x-note: accepted")
			r.has(r.exits(0, "diff"), "warning: "+test.says)
		})
	}
	t.Run("one ready value is enough", func(t *testing.T) {
		r := first.copyFor(t)
		r.edit(specFile, "up, warm", "up")
		r.has(r.exits(0, "diff"), "warning: state has no value warm")
	})
}

func TestASearchThatCannotFindARenamedIDStaysABreak(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write(mappingFile, r.read(mappingFile)+"    list: {path: /shelves, method: GET}\n    lookup: {attribute: name}\n")
	r.exits(0, "generate", "--allow-breaking")
	r.edit(specFile, "id: {type: string, readOnly: true}\n        name", "uuid: {type: string, readOnly: true}\n        name")
	var remedies []string
	for _, match := range regexp.MustCompile(`--remedy (\w+) does`).FindAllStringSubmatch(r.refuses("generate"), -1) {
		remedies = append(remedies, match[1])
	}
	r.has(r.refuses("generate", "--remedy", strings.Join(remedies, ",")), "1 breaking change", "mapping.yaml:23:", "give that as its read_at")
	r.write(mappingFile, r.read(mappingFile)+"    schema: {attributes: {overrides: {shelf_id: {name: id, read_at: uuid}}}}\n")
	r.lacks(r.exits(0, "generate", "--remedy", breakIDs(r.refuses("generate"))[0]), "mapping.yaml:")
}

func TestTheMappingFollowsARenamedSchema(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.edit(specFile, "colour: {", "# ")
	for name, entry := range map[string]string{"keep alone": "", "overrides": ", overrides: {code: {name: label}, madeAt: {description: When.}}"} {
		t.Run(name, func(t *testing.T) {
			r := withLines(t, first, "", "schemas: {Lamp: {keep: [colour]"+entry+"}}\n")
			r.edit(specFile, "Lamp", "Light")
			report := r.exits(0, "diff")
			r.has(report, "No changes for the provider's users", "schemas.Lamp becomes schemas.Light")
			r.lacks(report, "mapping.yaml:")
			r.edit(specFile, "madeAt: {", "# ")
			r.has(r.exits(0, "generate", "--keep"), "made_at is deprecated", "v1.1.0")
			r.has(r.read(mappingFile), "Light: {keep: [colour, made_at]")
			r.exits(0, "generate", "--check")
		})
	}
}

func TestTheLinesOfASchemaMoveWithItsOperations(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.edit(specFile, "size: {", "# ")
	for name, entry := range map[string]string{"keep alone": "", "overrides": ", overrides: {tags: {name: labels}}"} {
		t.Run(name, func(t *testing.T) {
			r := withLines(t, first, "", "schemas: {Bin: {keep: [size]"+entry+"}}\n")
			r.edit(specFile, "/bins/{bin_id}", "/v2/bins/{bin_id}")
			report := r.refuses("generate")
			r.has(report, "1 breaking change")
			r.lacks(report+r.exits(0, "generate", "--remedy", breakIDs(report)[0]), "correct the name")
			r.has(r.read(mappingFile), "Bin: {keep: [size]"+entry)
		})
	}
}

func TestAFaultOfTheSpecIsNotBlamedOnTheMapping(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "#/components/schemas/Shelf", "lost.yaml")
	for _, flag := range []string{"--keep", "--skip-docs"} {
		report := r.refuses("generate", flag)
		r.has(report, "lost.yaml")
		r.lacks(report, "mapping.yaml:")
	}
	r.edit(mappingFile, binUpdate, "    schema: {ignores: [sise]}\n"+binUpdate)
	r.has(r.refuses("generate"), "lost.yaml", "no property sise")
}
