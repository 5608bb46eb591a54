package registry

import (
	"regexp"
	"slices"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	// A table's cells end code spans, so text must be harmless both with tables and without.
	dialects   = []parser.Parser{goldmark.New().Parser(), goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()}
	scriptLink = regexp.MustCompile(`(?i)^(javascript|data|vbscript):`)
	blanks     = regexp.MustCompile(`[\x00-\x20]`)
)

// harmless reports whether a part of a page has no HTML, heading or script's link, and leaves what follows it alone.
func harmless(part string) bool {
	page := []byte(part + "\n\n# next\n")
	for _, dialect := range dialects {
		context := parser.NewContext()
		document := dialect.Parse(text.NewReader(page), parser.WithContext(context))
		next := document.LastChild()
		definesScript := slices.ContainsFunc(context.References(), func(r parser.Reference) bool { return runsScript(r.Destination()) })
		if next.Kind() != ast.KindHeading || definesScript {
			return false
		}
		document.RemoveChild(document, next)
		if !harmlessNode(document, page) {
			return false
		}
	}
	return true
}

func harmlessNode(node ast.Node, page []byte) bool {
	var target []byte
	switch node := node.(type) {
	case *ast.Heading, *ast.HTMLBlock, *ast.RawHTML:
		return false
	case *ast.Link:
		target = node.Destination
	case *ast.Image:
		target = node.Destination
	case *ast.AutoLink:
		target = node.URL(page)
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if !harmlessNode(child, page) {
			return false
		}
	}
	return target == nil || !runsScript(target)
}

func runsScript(target []byte) bool {
	target = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(target)))
	return scriptLink.Match(blanks.ReplaceAll(target, nil))
}
