package tree

import (
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

// Docs is the attribute's description with everything that the engine enforces.
func (n *Node) Docs() string {
	sentences := []string{AsSentence(n.Description)}
	if n.Type == decl.JSON {
		sentences = append(sentences, "JSON text, compared by meaning.")
	}
	if n.Variant != nil && n.Mode != decl.Computed {
		sentences = append(sentences, "One of several alternatives, of which exactly one must be set.")
	}
	if n.Reference != nil {
		sentences = append(sentences, "Takes an id or a name.")
	}
	sentences = append(sentences, n.limitDocs()...)
	if n.Elem != nil && n.Elem.IsScalar() {
		for _, sentence := range n.Elem.limitDocs() {
			sentences = append(sentences, "For each member: "+strings.ToLower(sentence[:1])+sentence[1:])
		}
	}
	if n.Mode != decl.Computed {
		if n.Fallback != "" {
			sentences = append(sentences, "Defaults to the provider's "+Code(n.Fallback)+".")
		} else if n.Default != "" {
			sentences = append(sentences, "Defaults to "+Code(n.Default)+".")
		} else if n.APIDefault != "" && !n.Secret {
			sentences = append(sentences, "The API's default is "+Code(n.APIDefault)+".")
		}
		if n.Replace {
			sentences = append(sentences, n.ReplaceDocs)
		}
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

func (n *Node) limitDocs() []string {
	var sentences []string
	limits := n.Limits
	if len(limits.OneOf) > 0 {
		sentences = append(sentences, "One of "+codeList(limits.OneOf)+".")
	}
	if n.Mode == decl.Computed {
		return sentences
	}
	bounds := func(subject string, parts ...string) {
		var given []string
		for i := 0; i < len(parts); i += 2 {
			if parts[i+1] != "" {
				given = append(given, parts[i]+" "+parts[i+1])
			}
		}
		if given != nil {
			sentences = append(sentences, subject+" "+strings.Join(given, " and ")+".")
		}
	}
	bounds("Must be", "at least", limits.Min, "above", limits.Above, "at most", limits.Max, "below", limits.Below)
	bounds("Its length must be", "at least", limits.MinLength, "at most", limits.MaxLength)
	if limits.Pattern != "" {
		sentences = append(sentences, "Must match "+Code(limits.Pattern)+".")
	}
	return sentences
}

func AsSentence(text string) string {
	text = strings.TrimSpace(text)
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".!?:") || strings.HasSuffix(text, "。") || strings.HasSuffix(text, "```") {
		return text
	}
	return text + "."
}

// Code makes a Markdown code span of any text.
func Code(text string) string {
	text = strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(text)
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

func codeList(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = Code(text)
	}
	return strings.Join(spans, ", ")
}
