package verify

import (
	"cmp"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfsmith/tfsmith/generator/internal/sample"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// A form is an example of a name, in which the label takes the place of the first word.
var (
	usualForms = []string{"my-name.example.com", "my-name.example.com.", "my-name@example.com", "/my-name", "my_name"}
	formWord   = regexp.MustCompile(`my[-_]name`)
	firstWord  = regexp.MustCompile(`[\pL\pN_-]+`)
)

func inForm(form, label string) string {
	place := firstWord.FindStringIndex(form)
	if place == nil || strings.Contains(form, " ") {
		return label
	}
	if word := form[place[0]:place[1]]; strings.Contains(word, "_") && !strings.Contains(word, "-") {
		label = strings.ReplaceAll(label, "-", "_")
	}
	return form[:place[0]] + label + form[place[1]:]
}

// nameGuesses are forms and, last, the mapping's own example, which is used as it stands.
func nameGuesses(a *description.Attribute) (literals []string) {
	example, _ := parse(a.Example).(string)
	for _, form := range slices.Insert(slices.Clone(usualForms), 0, inForm(example, "my-name")) {
		if form != "my-name" {
			literals = append(literals, jsonv.Text(form))
		}
	}
	if a.Chosen && !formWord.MatchString(example) {
		literals = append(literals, jsonv.Text(example))
	}
	return literals
}

// isName reports an argument that tells a resource's objects apart, and so can carry the label.
func isName(r *description.Resource, path string) bool {
	if path == ownIDOf(r) || slices.Contains([]string{"name", "display_name", "resource_name", "title", "username", "metadata.name", "spec.name"}, path) {
		return true
	}
	a, noun := r.Attributes.Find(path), shape.Last(shape.Words(r.Name))
	isText := a != nil && a.Type == description.String && a.Limits.OneOf == nil && !a.Sensitive && !slices.Contains(r.ParentAttributes, path) && !r.Singleton
	return isText && (path == noun+"_name" || path == noun+"_title" || a.Mode == description.Required && (path == noun || path == "slug"))
}

// unusualNumbers are ids that are unlikely to be taken, the largest first.
func unusualNumbers(label string, a *description.Attribute, real bool) []string {
	sum := int(crc32.ChecksumIEEE([]byte(label)) % 1_000_000)
	numbers := []string{strconv.Itoa(sum + 1)}
	if most, err := strconv.Atoi(a.Limits.Max); err == nil && most > 1 && real && !a.Chosen {
		numbers = append(numbers, strconv.Itoa(most-sum%(most/2)))
	}
	return numbers
}

// spellings are the ways to write a label, the best first.
func spellings(label, form string) []string {
	bare := strings.ReplaceAll(label, "-", "")
	all := []string{label, strings.ReplaceAll(label, "-", "_"), bare, strings.ToUpper(bare), abridged(bare), "tfv" + bare[max(0, len(bare)-7):]}
	if text, isText := parse(form).(string); isText {
		return slices.Insert(all, 0, inForm(text, label))
	}
	return all
}

// standsAsItIs holds for the user's own example within a pattern, which may be all that the server takes. What --fix writes is a form.
func standsAsItIs(a *description.Attribute) bool {
	return a.Chosen && a.Limits.Pattern != "" && !formWord.Match(a.Example)
}

// name gives an object a name by which it can be recognised, as far as the limits allow. form is JSON, or empty.
func (w writer) name(b block, path string, a *description.Attribute, seed int, form string) hclwrite.Tokens {
	isEmail := w.Real && path == "email" && !a.Chosen // servers take each only once
	if isEmail {
		form = cmp.Or(form, `"my-name@example.com"`)
	}
	if path == ownIDOf(b.Resource) && path != b.ownID || !isName(b.Resource, path) && !strings.HasSuffix(path, "alias") && !isEmail || w.Real && standsAsItIs(a) {
		return nil
	}
	label := w.label + string(rune('a'+seed))
	if !isName(b.Resource, path) {
		label += "x" // an alias must not be the name of another object
	}
	if form == "" && a.Chosen && w.Real {
		form = string(a.Example)
	}
	return w.fittingName(a, label, form, path == b.ownID)
}

func (w writer) fittingName(a *description.Attribute, label, form string, isOwnID bool) hclwrite.Tokens {
	if a.Type == description.Object { // a person's name, in its parts
		return nil
	}
	candidates := spellings(label, form)
	if a.Type == description.Integer && isOwnID {
		candidates = unusualNumbers(label, a, w.Real)
	} else if strings.HasPrefix(a.Format, "uuid") {
		candidates = []string{uuid.NewSHA1(uuid.Nil, []byte(label)).String()}
	}
	for _, candidate := range candidates {
		if value, ok := sample.Fitting(a, candidate); ok {
			return hclwrite.TokensForValue(value)
		}
	}
	return nil
}

func abridged(folded string) string { return strings.Replace(folded, "tfsmithverify", "tfv", 1) }
