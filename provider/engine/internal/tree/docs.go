package tree

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Docs is the attribute's description with everything that the engine enforces.
func (n *Node) Docs() string {
	sentences := append(make([]string, 0, 12), n.jsonDocs())
	if n.Mode == decl.Computed {
		sentences = append(sentences, n.outcomeDocs())
	} else {
		sentences = n.withArgumentDocs(sentences)
	}
	added := strings.Join(slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" }), " ")
	if text := strings.TrimSpace(n.Description); strings.Contains(text, "\n") && endsInBlock.MatchString(text) {
		return strings.TrimSpace(text + "\n\n" + added)
	}
	return strings.TrimSpace(capitalised(AsSentence(n.Description)) + " " + added)
}

// opening matches the first words that cannot be a name or a value, whose case would matter.
var opening = regexp.MustCompile(`^(the|an?|this|if|when|whether|how|number|list|specif(y|ies)|indicates?) `)

func capitalised(text string) string {
	if text != "" && text[0] >= 'a' && opening.MatchString(text) {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// endsInBlock matches text whose last line belongs to a list, a table or code, which a further sentence must not join.
var endsInBlock = regexp.MustCompile("\n[ \t]*([-*+] |[0-9]+\\. |\\||```).*$")

func (n *Node) jsonDocs() string {
	if n.innermost().Type != decl.JSON {
		return ""
	}
	subject := "The value"
	if n.Elem != nil {
		subject = "Each element"
	}
	if n.Mode == decl.Computed {
		return subject + " is a JSON document. Read it with `jsondecode`."
	}
	return subject + " is a JSON document. Write it with `jsonencode`; spacing and the order of keys make no difference."
}

func (n *Node) outcomeDocs() string {
	values := n.innermost().Limits.OneOf
	switch {
	case len(values) == 0:
		return ""
	case n.Elem != nil:
		return "Each element is " + choiceDocs(values) + "."
	}
	return "The value is " + choiceDocs(values) + "."
}

func (n *Node) withArgumentDocs(sentences []string) []string {
	sentences = append(sentences, n.variantDocs())
	if n.Reference != nil {
		sentences = append(sentences, "Takes an id or a name.")
	}
	sentences = append(sentences, n.formDocs()...)
	if demands := n.limitDocs(); demands != nil {
		sentences = append(sentences, "Must "+strings.Join(demands, " and ")+".")
	}
	if n.Elem != nil && n.Elem.IsScalar() {
		if demands := n.Elem.limitDocs(); demands != nil {
			sentences = append(sentences, "Each element must "+strings.Join(demands, " and ")+".")
		}
	}
	if n.Limits.OnlyGrows {
		sentences = append(sentences, "It can only grow: a smaller value is an error at plan.")
	}
	if n.Position {
		sentences = append(sentences, "Each apply leaves the objects that it writes at their positions, in whatever order it writes them.")
	}
	if n.Unclearable {
		sentences = append(sentences, "The API cannot clear it: removing it is an error at plan.")
	}
	sentences = append(sentences, n.defaultDocs())
	if n.Replace {
		sentences = append(sentences, n.ReplaceDocs)
	}
	return sentences
}

func (n *Node) variantDocs() string {
	var sentences, names []string
	if n.Variant != nil {
		sentences = append(sentences, "This is one of several alternatives, of which exactly one must be set.")
	}
	for _, child := range n.innermost().Children {
		if child.Variant != nil && child.Mode != decl.Computed {
			names = append(names, child.Name)
		}
	}
	place := "it"
	if n.Elem != nil {
		place = "each element"
	}
	if len(names) > 1 && len(names) <= mostChoices {
		sentences = append(sentences, "Set exactly one of "+codeList(names, "and")+" in "+place+".")
	}
	return strings.Join(sentences, " ")
}

func (n *Node) formDocs() []string {
	switch zeroIsUnset := n.standsForUnset(zeroOf(n)); {
	case n.Plain && n.Wrapped():
		return []string{"Write it as one block."}
	case n.Plain && n.Block != decl.NoBlock:
		return []string{"Write a block for each element."}
	case zeroIsUnset && (n.Type == decl.Integer || n.Type == decl.Number):
		return []string{"Zero is the same as leaving it out."}
	case zeroIsUnset:
		return []string{"An empty value is the same as leaving it out."}
	}
	return nil
}

func (n *Node) defaultDocs() string {
	switch {
	case n.Fallback != "" && n.Elem != nil:
		return "The provider's " + Code(n.Fallback) + " are added to these."
	case n.Fallback != "":
		return "Defaults to the provider's " + Code(n.Fallback) + "."
	case n.Default != "":
		return "Defaults to " + n.literalDocs(n.Default) + "."
	case n.Unset == "null" || n.Unset == `""`:
		return "Without it, the object has none."
	case n.Unset != "":
		return "Defaults to " + n.literalDocs(n.Unset) + "."
	case n.APIDefault != "" && n.APIDefault != "null" && !n.Secret:
		return "The API's default is " + n.literalDocs(n.APIDefault) + "."
	}
	return ""
}

// literalDocs shows a string without its quotes, as the allowed values are shown.
func (n *Node) literalDocs(literal string) string {
	var text string
	if n.Type == decl.String && json.Unmarshal([]byte(literal), &text) == nil && text == strings.TrimSpace(text) {
		return Code(text)
	}
	return Code(literal)
}

func AsSentence(text string) string {
	text = strings.TrimSpace(text)
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".!?:") || strings.HasSuffix(text, "。") || strings.HasSuffix(text, "```") {
		return text
	}
	return text + "."
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`)

// Code makes a Markdown code span of any text.
func Code(text string) string {
	text = lineBreaks.Replace(text)
	if text == "" {
		text = `""`
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

func codeList(texts []string, conjunction string) string {
	var list strings.Builder
	for i, text := range texts {
		if i > 0 && i == len(texts)-1 {
			list.WriteString(" " + conjunction + " ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(Code(text))
	}
	return list.String()
}
