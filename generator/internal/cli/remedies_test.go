package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
)

var (
	breakID     = regexp.MustCompile(`(?m)^  - \[(\w+)\] `)
	printedKeep = regexp.MustCompile(`list (.+?) under (\S+keep)`)
	printedSet  = regexp.MustCompile(`under (\S+), give (.+?) the setting (\w+): (.+?)(; |\. )`)
	separators  = regexp.MustCompile(`, | and `)
)

func breakIDs(report string) (ids []string) {
	for _, match := range breakID.FindAllStringSubmatch(report, -1) {
		ids = append(ids, match[1])
	}
	return ids
}

// follow does what a report's words say.
func (r repo) follow(report string) {
	var edits []amend.Edit
	report, _, _ = strings.Cut(report, "For users to take the new name") // and not also the other ways
	for _, match := range printedKeep.FindAllStringSubmatch(report, -1) {
		for _, name := range separators.Split(match[1], -1) {
			edits = append(edits, amend.Edit{Path: strings.Split(match[2], "."), Value: name, Append: true})
		}
	}
	for _, match := range printedSet.FindAllStringSubmatch(report, -1) {
		for _, name := range separators.Split(match[2], -1) {
			edits = append(edits, amend.Edit{Path: append(strings.Split(match[1], "."), name, match[3]), Value: match[4]})
		}
	}
	r.write(mappingFile, string(must(amend.Apply([]byte(r.read(mappingFile)), edits...))))
}

// TestEachRemedy changes a schema that has four places, or one that has one. Each change is one break, which its words and its flag both end.
func TestEachRemedy(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	first.edit(specFile, "tags: {", "pin: {type: string}\n        tags: {")
	first.edit(mappingFile, "    update:\n", "    schema: {attributes: {overrides: {pin: {write_only: true}}}}\n    update:\n")
	first.exits(0, "generate")
	for name, test := range map[string]struct {
		edits  []string
		remedy string
		isSure bool
	}{
		"removed argument":    {[]string{"colour: {", "# "}, "list colour under schemas.Lamp.keep", true},
		"removed output":      {[]string{"madeAt: {", "# "}, "list made_at under schemas.Lamp.keep", true},
		"removed objects":     {[]string{"bulbs: {", "# ", "maxWatts: {", "# "}, "list bulbs and max_watts under schemas.Lamp.keep", true},
		"removed secret":      {[]string{"pin: {", "# "}, "list pin, pin_wo and pin_wo_version under resources.bin.schema.attributes.keep", true},
		"removed from inline": {[]string{"hours: {type: integer}, ", ""}, "list bulbs.hours under schemas.Lamp.keep", true},
		"removed at the top":  {[]string{"size: {", "# "}, "list size under resources.bin.schema.attributes.keep", true},
		"no longer settable":  {[]string{"colour: {", "colour: {readOnly: true, "}, "list colour under schemas.Lamp.keep", true},
		"default":             {[]string{"default: 40", "default: 60"}, "under schemas.Lamp.overrides, give maxWatts the setting default: 40", true},
		"renamed":             {[]string{"colour: {", "color: {"}, "give color the setting name: colour", false},
		"required":            {[]string{"    Lamp:\n", "    Lamp:\n      required: [colour]\n"}, "give colour the setting mode: optional", false},
		"new and required":    {[]string{"    Bin:\n", "    Bin:\n      required: [row]\n", "size: {", "row: {type: string}\n        size: {"}, "give row the setting mode: optional", false},
		"type":                {[]string{"hours: {type: integer}", "hours: {type: string}"}, "give bulbs.hours the setting type: integer", false},
		"set":                 {[]string{"bulbs: {", "bulbs: {format: set, "}, "the setting type: list", false},
		"enum":                {[]string{`[e14, "no"]`, "[e14, e27]"}, `one_of: [e14, "no", e27]`, false},
		"new enum":            {[]string{"colour: {", "colour: {enum: [red], "}, "one_of: []", false},
		"minimum":             {[]string{"minimum: 5", "minimum: 6"}, "min: 5", false},
		"maximum":             {[]string{"maximum: 9", "maximum: 8"}, "under resources.bin.schema.attributes.overrides, give size the setting max: 9", false},
		"new maximum":         {[]string{"minimum: 5", "minimum: 5, maximum: 99"}, "max: none", false},
		"new length":          {[]string{"colour: {", "colour: {maxLength: 9, "}, "max_length: none", false},
		"new least length":    {[]string{"bulbs: {", "bulbs: {minItems: 1, "}, "min_length: none", false},
		"server":              {[]string{"127.0.0.1:1", "127.0.0.1:2"}, `under provider, give endpoint the setting default: "http://127.0.0.1:1"`, false},
		"pattern":             {[]string{"[a-z]+", "[a-f]+"}, `pattern: "^[a-z]+$"`, false},
		"new pattern":         {[]string{"colour: {", "colour: {pattern: a, "}, `pattern: ""`, false},
		"sensitive":           {[]string{"colour: {", "colour: {format: password, "}, "sensitive: false", false},
		"replacement": {[]string{"patch: {requestBody: *bin", "patch: {requestBody: {content: {application/json: {schema: {properties: {size: {type: integer}, pin: {type: string}}}}}}"},
			"give tags the setting send: both", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := first.copyFor(t)
			r.edit(specFile, test.edits...)
			report, mapping := r.exits(1, "diff"), r.read(mappingFile)
			r.has(report, test.remedy)
			ids := breakIDs(report)
			if len(ids) != 1 {
				t.Fatalf("want one break in:\n%s", report)
			}
			r.follow(report)
			r.exits(0, "diff")

			r.write(mappingFile, mapping)
			if test.isSure {
				r.exits(0, "generate", "--keep")
			} else {
				r.refuses("generate", "--keep")
				r.exits(0, "generate", "--remedy", ids[0])
			}
			r.exits(0, "generate", "--check")
		})
	}
}

func TestOnlyRemediesThatWorkAreOffered(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "spares: {type: array, items: {$ref: \"#/components/schemas/Lamp\"}}", "spares: {type: array, items: {type: string}}", "maximum: 9", "maximum: 8")
	report := r.exits(1, "diff")
	r.has(report, "spares changes type from list(object) to list(string)", "No line of the mapping avoids this", "max: 9")
	r.lacks(report, "type: list(object)")
	r.has(r.refuses("generate", "--remedy", breakIDs(report)[0]), "no line to write")
}

func TestBreaksAreAcceptedOneAtATime(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "colour: {", "# ", "maximum: 9", "maximum: 8", "tags: {", "# ")
	report := r.exits(1, "diff")
	ids := breakIDs(report)
	r.has(report, "["+ids[0]+"] schema Lamp: colour is removed (4 places", "["+ids[1]+"] resource acme_bin: tags is removed", "["+ids[2]+"] resource acme_bin: size")
	r.lacks(strings.Split(report, "Release notes")[0], "top_lamp")
	r.has(r.exits(1, "diff", "--full"), "data source acme_shelf: top_lamp.colour is removed")
	r.has(r.refuses("generate", "--accept", ids[0]), "2 breaking changes", "--accept "+ids[1]+","+ids[2])
	r.has(r.refuses("generate", "--allow-breaking", "--accept", "abcdef"), "no break has the id abcdef")
	r.exits(0, "generate", "--keep", "--accept", ids[0], "--accept", ids[2])
	r.has(r.read(mappingFile), "tags")
	r.lacks(r.read(mappingFile), "colour")

	r.edit(mappingFile, "tags", "tagz")
	r.has(r.refuses("generate"), "mapping.yaml:", "has no attribute tagz", "tags is removed")
}

func TestWhatIsKeptDoesNotHoldUpTheNextUpdate(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "colour: {", "# ")
	r.exits(0, "generate", "--keep")
	r.edit(specFile, `{$ref: "#/components/schemas/Lamp"}`, "{type: object, properties: {code: {type: string}}}")
	r.has(r.refuses("generate"), "warning: no object", "top_lamp.colour")
	r.exits(0, "generate", "--allow-breaking")
	r.exits(0, "generate", "--check")
}

func TestLabelsWithDefaultsAreKept(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(mappingFile, "{name: acme}", `{name: acme, arguments: {default_tags: {type: "set(string)"}}, fallbacks: [default_tags]}`)
	r.exits(0, "generate")
	r.edit(specFile, "tags: {", "# ")
	r.has(r.exits(0, "generate", "--keep"), "Remove it; tags_all is deprecated")
	r.has(r.read(mappingFile), "tags, tags_all")
}

func TestWhatIsKeptMayReturn(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	spec := r.read(specFile)
	r.edit(specFile, "colour: {", "# ", "madeAt: {", "# ")
	r.exits(0, "generate", "--keep")
	r.commit("v1.0.0")
	r.write(specFile, spec)
	r.has(r.exits(0, "generate"), "colour is sent again and is no longer deprecated", "made_at is no longer deprecated", "v1.1.0")
	r.has(r.read("CHANGELOG.md"), "`colour` is sent again and is no longer deprecated")
}

func TestAnOperationThatReturnsIsOfferedAgain(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	spec := r.read(specFile)
	r.edit(specFile, "/bins", "/tins")
	r.exits(0, "generate", "--allow-breaking")
	r.write(specFile, spec)
	r.has(r.exits(0, "generate"), "GET /bins/{bin_id}", "infer --missing")
	r.has(r.exits(0, "infer", "--missing"), `create: {path: "/shelves/{shelf_id}/bins"`)
}

func TestSafeChanges(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "[a-z]+", "[a-z0-9]*", ", default: 40", "", "maximum: 9", "maximum: 9, default: 3")
	r.has(r.exits(0, "diff"), "code now has the pattern", "max_watts no longer has the documented default 40", "size now has the documented default 3")
}

func TestATitleNamesOnlyPlacesThatHaveTheChange(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.edit(specFile, "name: {", "aisle: {type: string}\n        hint: {type: string, writeOnly: true}\n        name: {")
	r.has(r.exits(0, "diff"), "schema Shelf: aisle is new (2 places", "resource acme_shelf: hint is new")
}

func TestDroppedOperations(t *testing.T) {
	t.Parallel()
	first := newRepo(t)
	for name, test := range map[string]struct{ edits, says, stays, goes []string }{
		"an update": {[]string{"patch: {", "# "}, []string{"1 breaking change", "the API has dropped PATCH /bins/{bin_id}, so", "size and tags now forces replacement"},
			[]string{"  bin:"}, []string{"PATCH", "update:\n"}},
		"a list": {[]string{"/shelves:\n    get:", "/shelves:\n    #"}, []string{"the API has dropped GET /shelves"}, []string{"PUT"}, []string{"list:", "lookup:"}},
		"a version": {[]string{"/bins/{bin_id}", "/v2/bins/{bin_id}"}, []string{"If GET /v2/bins/{bin_id} has taken the place of GET /bins/{bin_id}"},
			[]string{"name}\n\ndata_sources:"}, []string{"Bins stand", "bin"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := first.copyFor(t)
			r.commit("v1.0.0")
			r.edit(specFile, test.edits...)
			r.has(r.refuses("generate", "--keep"), test.says...)
			r.has(r.exits(0, "generate", "--allow-breaking"), "v2.0.0")
			r.has(r.read(mappingFile), test.stays...)
			r.lacks(r.read(mappingFile), test.goes...)
			r.has(r.exits(0, "diff"), "v2.0.0", "the API has dropped")
		})
	}
	t.Run("an error keeps its line", func(t *testing.T) {
		r := first.copyFor(t)
		r.edit(specFile, "/bins/{bin_id}", "/tins/{tin_id}")
		r.write(mappingFile, r.read(mappingFile)+"    schema: {ignores: [nothing]}\n")
		r.has(r.refuses("diff"), "mapping.yaml:23:")
	})
}

func TestMissingOffersEachOperationOnce(t *testing.T) {
	t.Parallel()
	r := newRepo(t)
	r.write(specFile, r.edited(r.read(specFile), "  /labels:", "  /aisles:\n    get: {responses: {\"200\": *bin}}\n  /labels:"))
	r.exits(0, "generate")
	offer := r.exits(0, "infer", "--missing")
	r.has(offer, "path: /aisles", "--all")
	r.lacks(offer, "/labels")
	r.lacks(r.exits(0, "infer", "--missing"), "/aisles")
	r.has(r.exits(0, "infer", "--missing", "--all"), "/aisles", "/labels")
	r.edit("spec/offered.txt", "GET /labels\n", "")
	r.has(r.exits(0, "infer", "--missing"), "path: /labels")
}
