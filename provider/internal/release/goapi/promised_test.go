package goapi

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// promisedLine is about a package that the docs show. A client's interface grows with its API.
	promisedLine = regexp.MustCompile(`^(provider/(engine|cloudru|nubes)|generated/\w+(/client)?)\.`)
	withdrawn    = regexp.MustCompile(`^provider/engine\.(Call |Operation field Send |Upgrade field Steps .*\.Step$)|/client\.ClientInterface `)
	// movedToDecl has the names that the docs never showed, and that only package decl has now. CHANGELOG.md says so.
	movedToDecl = regexp.MustCompile(`provider/engine\.(` +
		`Absence|Auth|AuthKind|BlockForm|BodyPart|Condition|Match|Refusal|Credential|Doer|Endpoint|Env|FormField|File|Lifecycle|Location|` +
		`Mode|PagingStyle|Parent|Reference|RuleKind|Run|Style|Type|UpdateMask|UpdateStyle|Variant|OnEveryUpdate|OnCall|ListBlock|SetBlock|` +
		`SingleBlock|AttributeBlock|InServer|InCookie|Usual|Label|Matrix|DeepObject|AsJSON|Unescaped|Bearer|APIKey|Basic|ClientCredentials|` +
		`TokenExchange` + `)\b`)
)

// promised gives the lines of a release's listing that have to stay true, in today's names.
func promised(listing string) (lines []string) {
	for line := range strings.SplitSeq(listing, "\n") {
		if promisedLine.MatchString(line) && !withdrawn.MatchString(line) {
			lines = append(lines, movedToDecl.ReplaceAllString(line, "provider/engine/decl.$1"))
		}
	}
	return lines
}

func TestEveryNameOfTheEngineIsDocumented(t *testing.T) {
	var words []string
	for _, page := range []string{"overlays.md", "mixing.md"} {
		text, err := os.ReadFile(*module + "/docs/" + page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile("(?:`|engine\\.)(\\w+)").FindAllStringSubmatch(strings.ReplaceAll(string(text), "`engine.", "`"), -1) {
			words = append(words, match[1])
		}
	}
	for name := range load(t, *module).objects {
		if short, isEngines := strings.CutPrefix(name, "provider/engine."); isEngines && !slices.Contains(words, short) {
			t.Errorf("engine.%s is in neither page; describe it, or do not export it", short)
		}
	}
}
