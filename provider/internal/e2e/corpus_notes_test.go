//go:build corpus

package e2e

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// This file holds release notes against what Terraform and the specs say, and reads nothing that tfsmith has compared.

// release is a provider at one version of its spec.
type release struct {
	// schema has "KIND/NAME PATH" for each attribute that Terraform sees, and "KIND/NAME " for each block.
	schema     map[string]*tfjson.SchemaAttribute
	versions   map[string]uint64
	identities map[string][]string
	// operations says of each "METHOD /path" whether it is deprecated.
	operations map[string]bool
	spec       string
}

var pathParameter = regexp.MustCompile(`\{[^}]*\}`)

func releaseOf(name string, schema *tfjson.ProviderSchema, specPath string) release {
	r := release{map[string]*tfjson.SchemaAttribute{}, map[string]uint64{}, map[string][]string{}, map[string]bool{}, string(must(os.ReadFile(specPath)))}
	for kind, blocks := range map[string]map[string]*tfjson.Schema{"resource": schema.ResourceSchemas, "data-source": schema.DataSourceSchemas, "provider": {name: schema.ConfigSchema},
		"list-resource": schema.ListResourceSchemas, "ephemeral-resource": schema.EphemeralResourceSchemas} {
		for name, block := range blocks {
			r.versions[kind+"/"+name] = block.Version
			r.addBlock(kind+"/"+name+" ", block.Block)
		}
	}
	for name, identity := range schema.ResourceIdentitySchemas {
		r.identities["resource/"+name+" "] = slices.Sorted(maps.Keys(identity.Attributes))
	}
	for name, action := range schema.ActionSchemas {
		r.addBlock("action/"+name+" ", action.Block)
	}
	var spec struct{ Paths map[string]map[string]any }
	must(0, yaml.Unmarshal([]byte(r.spec), &spec))
	for path, item := range spec.Paths {
		for method, operation := range item {
			keys, _ := operation.(map[string]any)
			r.operations[strings.ToUpper(method)+" "+pathParameter.ReplaceAllString(path, "{}")] = keys["deprecated"] == true
		}
	}
	return r
}

func (r release) addBlock(name string, block *tfjson.SchemaBlock) {
	r.schema[name] = &tfjson.SchemaAttribute{Description: block.Description, Deprecated: block.Deprecated}
	r.add(name, block.Attributes)
}

func (r release) add(prefix string, attributes map[string]*tfjson.SchemaAttribute) {
	for name, a := range attributes {
		if r.schema[prefix+name] = a; a.AttributeNestedType != nil {
			r.add(prefix+name+".", a.AttributeNestedType.Attributes)
		}
	}
}

// side is an attribute or a block in one release.
type side struct {
	*tfjson.SchemaAttribute
	release
	path string
}

func (r release) at(path string) side { return side{r.schema[path], r, path} }

func (s side) exists() bool     { return s.SchemaAttribute != nil }
func (s side) isSettable() bool { return s.Required || s.Optional }
func (s side) replaces() bool   { return s.says(`forces replacement|cannot be changed after creation`) }

// says reads the description, to which the engine adds what it enforces.
func (s side) says(pattern string) bool {
	return regexp.MustCompile(pattern).MatchString(s.Description)
}

func (s side) demands() string {
	return strings.Join(regexp.MustCompile(`(Must|Each element must) (be|have|match|not) .*`).FindAllString(s.Description, -1), " ")
}

func (s side) hasChoices() bool { return regexp.MustCompile("ust be `").MatchString(s.demands()) }

// takes counts the listed values that are among the choices.
func (s side) takes(list string) (count int, all bool) {
	values := strings.Split(list, ", ")
	for _, value := range values {
		if strings.Contains(s.demands(), "`"+strings.Trim(value, "`\"")+"`") {
			count++
		}
	}
	return count, count == len(values)
}

// bound gives the value of a limit, such as "maximum length".
func (s side) bound(name string) string {
	const number = `(-?[\d.e+]*\d)`
	words := map[string]string{"minimum": `(?:at least|between|exactly) `, "maximum": `(?:at most|between \S+ and|exactly) `,
		"exclusive minimum": `greater than `, "exclusive maximum": `less than `}
	plain := strings.TrimSuffix(strings.TrimSuffix(name, " length"), " member")
	own, members, _ := strings.Cut(s.demands(), "Each element must")
	text := map[bool]string{true: members, false: own}[strings.Contains(name, "member")]
	if plain == name {
		text = own + members
	}
	if found := regexp.MustCompile(words[plain] + number).FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return map[bool]string{true: "1"}[plain == "minimum" && strings.Contains(text, "not be empty")]
}

func (s side) hasDefault(literal string) bool {
	if literal == "nothing" {
		return !s.says("(Defaults to|default is) `")
	}
	return s.says("(Defaults to|default is) `" + regexp.QuoteMeta(strings.Trim(literal, `"`)) + "`")
}

func (s side) hasPattern(pattern string) bool {
	return strings.Contains(s.demands(), "the pattern "+pattern) || s.says("pattern that is too long")
}

// typeName is the type as notes spell it, where Terraform can tell.
func (s side) typeName() string {
	if nested := s.AttributeNestedType; nested != nil {
		return strings.Replace(string(nested.NestingMode)+"(object)", "single(object)", "object", 1)
	}
	words := strings.Split(s.AttributeType.FriendlyName(), " of ")
	return strings.Join(words, "(") + strings.Repeat(")", len(words)-1)
}

var (
	asTerraformHasIt = strings.NewReplacer("integer", "number", "json", "string")
	operationName    = regexp.MustCompile("[A-Z]+ /[^\\s,`]*")
)

// has reports whether the spec has each operation in a text, or else none of them.
func (r release) has(text string, want bool) bool {
	return !slices.ContainsFunc(operationName.FindAllString(text, -1), func(name string) bool {
		_, has := r.operations[pathParameter.ReplaceAllString(name, "{}")]
		return has != want
	})
}

func (r release) deprecates(text string) bool {
	return !slices.ContainsFunc(operationName.FindAllString(text, -1), func(name string) bool { return !r.operations[pathParameter.ReplaceAllString(name, "{}")] })
}

// A truth judges one kind of sentence. said has the parts that its pattern has matched.
type truth func(was, is side, said []string) bool

// presenceTruths are about what only one of the releases has.
var presenceTruths = map[string]truth{
	`is new`:              func(was, is side, _ []string) bool { return !was.exists() && is.exists() && !is.Required },
	`is new and required`: func(was, is side, _ []string) bool { return !was.exists() && is.exists() && is.Required },
	`is removed(?:, since the API has dropped (.+))?`: func(was, is side, said []string) bool {
		return was.exists() && !is.exists() && was.has(said[1], true) && is.has(said[1], false)
	},
}

var changeTruths = map[string]truth{
	`is now required`:        func(was, is side, _ []string) bool { return !was.Required && is.Required },
	`is now optional`:        func(was, is side, _ []string) bool { return was.Required && is.Optional },
	`can now be set`:         func(was, is side, _ []string) bool { return !was.isSettable() && is.isSettable() },
	`can no longer be set`:   func(was, is side, _ []string) bool { return was.isSettable() && !is.isSettable() },
	`is now sensitive, .*`:   func(was, is side, _ []string) bool { return !was.Sensitive && is.Sensitive },
	`is no longer sensitive`: func(was, is side, _ []string) bool { return was.Sensitive && !is.Sensitive },
	`is deprecated: (.+)`: func(was, is side, said []string) bool {
		return !was.Deprecated && is.Deprecated && is.deprecates(said[1])
	},
	`now forces replacement`:  func(was, is side, _ []string) bool { return !was.replaces() && is.replaces() },
	`is now updated in place`: func(was, is side, _ []string) bool { return was.replaces() && !is.replaces() },
	`changes type from (\S+) to (\S+)`: func(was, is side, said []string) bool {
		return was.typeName() == asTerraformHasIt.Replace(said[1]) && is.typeName() == asTerraformHasIt.Replace(said[2])
	},
	`no longer takes (\S+(?:, \S+)*|.*".*)`: func(was, is side, said []string) bool { return gains(is, was, said[1]) },
	`now also takes (.+)`:                   func(was, is side, said []string) bool { return gains(was, is, said[1]) },
	`now takes only (.+)`:                   func(was, is side, said []string) bool { return !was.hasChoices() && gains(was, is, said[1]) },
	`now takes any value`:                   func(was, is side, _ []string) bool { return was.hasChoices() && !is.hasChoices() },
	`now has the ([a-z ]*imum[a-z ]*) (\S+)`: func(was, is side, said []string) bool {
		return was.bound(said[1]) == "" && is.bound(said[1]) == said[2]
	},
	`now has the ([a-z ]*imum[a-z ]*) (\S+), and not the ([a-z ]+) (\S+)`: func(was, is side, said []string) bool {
		return is.bound(said[1]) == said[2] && was.bound(said[3]) == said[4]
	},
	`no longer has a ([a-z ]*imum[a-z ]*)`: func(was, is side, said []string) bool {
		return was.bound(said[1])+was.bound("exclusive "+said[1]) != "" && is.bound(said[1]) == ""
	},
	"now has the pattern (`.+?`)(?:, and not (`.+`))?": func(was, is side, said []string) bool {
		return is.hasPattern(said[1]) && was.hasPattern(said[2]) == (said[2] != "")
	},
	`no longer has a pattern`:                   func(was, is side, _ []string) bool { return was.hasPattern("") && !is.hasPattern("") },
	`now defaults to (.+), and not to (.+)`:     func(was, is side, said []string) bool { return is.hasDefault(said[1]) && was.hasDefault(said[2]) },
	`now has the documented default (.+)`:       func(was, is side, said []string) bool { return is.hasDefault(said[1]) && was.hasDefault("nothing") },
	`no longer has the documented default (.+)`: func(was, is side, said []string) bool { return was.hasDefault(said[1]) && is.hasDefault("nothing") },
	`is now sent as (.+) while unset`: func(was, is side, said []string) bool {
		return was.says("default is") && is.says("Defaults to") && is.hasDefault(said[1])
	},
	`is (?:sent again and is )?no longer deprecated`: func(was, is side, _ []string) bool { return was.Deprecated && !is.Deprecated },
	`(?:makes fewer calls|no longer waits for its tasks), since the API has dropped (.+)`: func(was, is side, said []string) bool {
		return was.has(said[1], true) && is.has(said[1], false)
	},
	`now calls ([A-Z].+) in place of (.+)`:     func(was, is side, said []string) bool { return is.has(said[1], true) && was.has(said[2], true) },
	`calls (.+), which the API has deprecated`: func(was, is side, said []string) bool { return is.deprecates(said[1]) && !was.deprecates(said[1]) },
	`calls (\S+ \S+) on \w+.*`:                 func(_, is side, said []string) bool { return is.has(said[1], true) },
	`now calls "(.+)" by default, and not "(.+)"`: func(was, is side, said []string) bool {
		return strings.Contains(is.spec, said[1][strings.LastIndex(said[1], "/"):]) && strings.Contains(was.spec, said[2][strings.LastIndex(said[2], "/"):])
	},
}

// indirectTruths are about what no schema shows. They check only that what a sentence names is there.
var indirectTruths = map[string]truth{
	`is sent again`: func(was, is side, _ []string) bool { return was.says("has no effect") && !is.says("has no effect") },
	`calls the API, or reads its answers, in another way`: func(was, is side, _ []string) bool { return was.spec != is.spec },
	`no longer takes the same member twice`:               func(was, is side, _ []string) bool { return is.count("uniqueItems") > was.count("uniqueItems") },
	`now takes the same member twice`:                     func(was, is side, _ []string) bool { return is.count("uniqueItems") < was.count("uniqueItems") },
	`is no longer deleted on destroy`: func(was, is side, _ []string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(was.operations)), func(name string) bool { return strings.HasPrefix(name, "DELETE") && is.has(name, false) })
	},
	`has the new rule \w+: (.+)`: func(_, is side, said []string) bool {
		return is.countSettable(said[1]) == len(strings.Split(said[1], ", "))
	},
	`no longer has the rule \w+: (.+)`: func(was, _ side, said []string) bool {
		return was.countSettable(said[1]) == len(strings.Split(said[1], ", "))
	},
	`is now imported as (\S+), and not as (\S+)`: func(was, is side, said []string) bool { return is.importsAs(said[1]) && was.importsAs(said[2]) },
	`now sends (.+), and no longer (.+)`:         func(was, is side, said []string) bool { return is.hasLogin(said[1]) && was.hasLogin(said[2]) },
}

func (r release) count(word string) int { return strings.Count(r.spec, word) }

// countSettable takes paths in the block.
func (s side) countSettable(paths string) (count int) {
	for path := range strings.SplitSeq(paths, ", ") {
		if a := s.schema[s.path+path]; a != nil && (a.Required || a.Optional) {
			count++
		}
	}
	return count
}

func (s side) importsAs(form string) bool {
	return slices.Equal(slices.Sorted(strings.SplitSeq(strings.ToLower(form), "/")), s.identities[s.path])
}

// hasLogin takes each name in a text for an argument of the provider, or else for a word of the spec.
func (s side) hasLogin(text string) bool {
	return !slices.ContainsFunc(quoted(text, ""), func(name string) bool { return s.countSettable(name) == 0 && s.count(name) == 0 })
}

func gains(without, with side, values string) bool {
	had, _ := without.takes(values)
	_, hasAll := with.takes(values)
	return had == 0 && hasAll
}

// claim is one sentence about one path.
type claim struct{ path, message string }

var (
	noteLine   = regexp.MustCompile("^([\\w/, -]+): (?:In (`.*?`): )?(?:The (?:[a-z]+ )?(?:resource|source|provider|action)|(?:each of )?(`\\w+`(?:(?:, | and )`\\w+`)*)) (.+)\\.$")
	newBlock   = regexp.MustCompile("^\\*\\*New ([\\w ]+):\\*\\* `(\\w+)`$")
	inCode     = regexp.MustCompile("`([^`]+)`")
	upgradeOf  = regexp.MustCompile(`^The state of (.+) is upgraded`)
	notedLines = regexp.MustCompile(`(?m)^\* (.+)$`)
)

func quoted(text, suffix string) (all []string) {
	for _, match := range inCode.FindAllStringSubmatch(text, -1) {
		all = append(all, match[1]+suffix)
	}
	if all == nil {
		return []string{""}
	}
	return all
}

func claimsOf(line string) (claims []claim) {
	if block := newBlock.FindStringSubmatch(line); block != nil {
		return []claim{{strings.ToLower(strings.ReplaceAll(block[1], " ", "-")) + "/" + block[2] + " ", "is new"}}
	}
	parts := noteLine.FindStringSubmatch(line)
	if parts == nil {
		return nil
	}
	for block := range strings.SplitSeq(parts[1], ", ") {
		for _, object := range quoted(parts[2], ".") {
			for _, name := range quoted(parts[3], "") {
				claims = append(claims, claim{block + " " + object + name, regexp.MustCompile(`^are `).ReplaceAllString(parts[4], "is ")})
			}
		}
	}
	return claims
}

// judge fails on a kind of sentence that it does not know, so that none passes unread.
func (c claim) judge(before, after release) error {
	was, is := before.at(c.path), after.at(c.path)
	for i, truths := range []map[string]truth{presenceTruths, changeTruths, indirectTruths} {
		for pattern, holds := range truths {
			switch said := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(c.message); {
			case said == nil:
			case i > 0 && (!was.exists() || !is.exists()) || !holds(was, is, said):
				return fmt.Errorf("the notes say falsely that %s %s; it was %+v, and is %+v", c.path, c.message, was.SchemaAttribute, is.SchemaAttribute)
			default:
				return nil
			}
		}
	}
	return fmt.Errorf("this test has no way to judge that %s %s", c.path, c.message)
}

// checkNotes judges every line, and then looks for changes that no line has.
func checkNotes(t *testing.T, notes string, before, after release) {
	said, upgraded, count := map[string]string{}, "", 0
	for _, match := range notedLines.FindAllStringSubmatch(notes, -1) {
		claims := claimsOf(match[1])
		switch line := match[1]; {
		case upgradeOf.MatchString(line):
			upgraded = upgradeOf.FindStringSubmatch(line)[1]
		case line == "Descriptions have been updated.":
			acctest.Equal(t, "whether a description has changed", slices.ContainsFunc(slices.Collect(maps.Keys(before.schema)), func(path string) bool {
				return after.schema[path] != nil && after.schema[path].Description != before.schema[path].Description
			}), true)
		case claims == nil:
			t.Errorf("this test cannot read the line %s", line)
		}
		for _, c := range claims {
			said[c.path], count = said[c.path]+c.message+"\n", count+1
			if err := c.judge(before, after); err != nil {
				t.Error(err)
			}
		}
	}
	for block, version := range after.versions {
		earlier, existed := before.versions[block]
		if name, isResource := strings.CutPrefix(block, "resource/"); isResource {
			acctest.Equal(t, "whether the state of "+name+" is said to be upgraded", strings.Contains(upgraded, "`"+name+"`"), existed && version > earlier)
		}
	}
	checkNothingIsLeftOut(t, said, before, after)
	t.Logf("the notes have %d lines, with %d claims", strings.Count(notes, "\n"), count)
}

func checkNothingIsLeftOut(t *testing.T, said map[string]string, before, after release) {
	both := maps.Clone(before.schema)
	maps.Copy(both, after.schema)
	for path := range both {
		was, is := before.at(path), after.at(path)
		holder := strings.TrimSuffix(path[:strings.LastIndexAny(path, ". ")+1], ".")
		isInsideNews := holder != path && (before.schema[holder] == nil || after.schema[holder] == nil || strings.Contains(said[holder], "changes type"))
		if said[path] == "" && !isInsideNews && !reflect.DeepEqual(was.facts(), is.facts()) && !isInsideWhatIsKept(path, said) {
			t.Errorf("the notes leave out that %s has changed from %v to %v", path, was.facts(), is.facts())
		}
	}
}

// isInsideWhatIsKept reports a path below one whose deprecation says that it has no effect.
func isInsideWhatIsKept(path string, said map[string]string) bool {
	end := strings.LastIndex(path, ".")
	return end >= 0 && (strings.Contains(said[path[:end]], "is deprecated") || isInsideWhatIsKept(path[:end], said))
}

// facts are what users have to be told of.
func (s side) facts() []any {
	if !s.exists() {
		return nil
	}
	facts := []any{s.Required, s.isSettable(), s.Sensitive, s.Deprecated}
	if s.isSettable() || s.Computed {
		facts = append(facts, s.typeName(), regexp.MustCompile(` (Defaults to|The API's|Changing this).*`).ReplaceAllString(s.demands(), ""))
	}
	return facts
}
