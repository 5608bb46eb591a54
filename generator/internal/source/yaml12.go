package source

import (
	"errors"
	"regexp"
	"strings"

	goccy "github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"go.yaml.in/yaml/v4"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
)

// This file has a second parser read what only YAML 1.2 allows. That one is no choice for
// other files: it takes {path: /a:b} for two keys, and drops the tabs inside a plain text.

// only12 matches the directive, the characters that were line breaks in YAML 1.1, and an escaped surrogate.
var only12 = regexp.MustCompile(`(?m)^%YAML[ \t]+1\.[2-9]|[\x{85}\x{2028}\x{2029}]|\\u[dD][89abAB]`)

func documentsOf12(file string, text []byte) (documents []*yaml.Node, err error) {
	tokens := lexer.Tokenize(string(text))
	if err := checkTokens(file, tokens); err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if fault, ok := errors.AsType[goccy.Error](err); ok && fault.GetToken() != nil {
		return nil, notYAML(posOf(file, fault.GetToken()), fault.GetMessage())
	} else if err != nil {
		return nil, notYAML(diag.Pos{File: file, Line: 1, Column: 1}, err.Error())
	}
	c := converter{file: file, anchors: map[string]*yaml.Node{}}
	for _, document := range parsed.Docs {
		if _, isDirective := document.Body.(*ast.DirectiveNode); document.Body != nil && !isDirective {
			documents = append(documents, c.node(document.Body, &yaml.Node{}))
		}
	}
	return documents, c.err
}

// checkTokens refuses what the parser would misread, or would need too much memory for.
func checkTokens(file string, tokens token.Tokens) error {
	depth := 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			if depth++; depth > MaxDepth {
				return tooDeep(posOf(file, t))
			}
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.MappingValueType:
			if depth > 0 && splitsPlainText(t) {
				return errorAt(posOf(file, t), "in a file that needs YAML 1.2, a text with a colon cannot stand bare inside braces; put it in quotes")
			}
		}
	}
	return nil
}

func splitsPlainText(colon *token.Token) bool {
	before, after := colon.Prev, colon.Next
	if before == nil || after == nil || before.Indicator != token.NotIndicator || after.Indicator == token.FlowCollectionIndicator {
		return false
	}
	return strings.TrimLeft(after.Origin, " \t\r\n") == after.Origin
}

func posOf(file string, t *token.Token) diag.Pos {
	return diag.Pos{File: file, Line: t.Position.Line, Column: t.Position.Column}
}

// converter makes the first parser's tree, so that both go through one reader.
type converter struct {
	file    string
	anchors map[string]*yaml.Node
	err     error
}

func (c *converter) node(from ast.Node, y *yaml.Node) *yaml.Node {
	at := from.GetToken()
	y.Kind, y.Line, y.Column = yaml.ScalarNode, at.Position.Line, at.Position.Column
	switch n := from.(type) {
	case *ast.AnchorNode:
		y.Anchor = n.Name.GetToken().Value
		c.anchors[y.Anchor] = y
		return c.node(n.Value, y)
	case *ast.AliasNode:
		y.Kind, y.Value = yaml.AliasNode, n.Value.GetToken().Value
		if y.Alias = c.anchors[y.Value]; y.Alias == nil {
			c.err = notYAML(posOf(c.file, at), "there is no anchor "+y.Value)
		}
	case *ast.TagNode:
		y.Tag = at.Value
		return c.node(n.Value, y)
	case *ast.MappingKeyNode:
		return c.node(n.Value, y)
	case *ast.MappingNode:
		c.members(n, y)
	case *ast.MappingValueNode:
		c.members(&ast.MappingNode{Values: []*ast.MappingValueNode{n}}, y)
	case *ast.SequenceNode:
		y.Kind = yaml.SequenceNode
		for _, item := range n.Values {
			y.Content = append(y.Content, c.node(item, &yaml.Node{}))
		}
	case *ast.LiteralNode:
		y.Value = n.Value.Value
	case *ast.MergeKeyNode:
		y.Value, y.Tag = at.Value, "!!merge"
	default:
		y.Value = at.Value
		if y.Tag == "" && at.Indicator != token.QuotedScalarIndicator {
			y.Tag = coreTag(y.Value)
		}
	}
	return y
}

func (c *converter) members(n *ast.MappingNode, y *yaml.Node) {
	y.Kind = yaml.MappingNode
	for _, member := range n.Values {
		y.Content = append(y.Content, c.node(member.Key, &yaml.Node{}), c.node(member.Value, &yaml.Node{}))
	}
	if !n.IsFlowStyle && len(y.Content) > 0 {
		y.Line, y.Column = y.Content[0].Line, y.Content[0].Column
	}
}

// coreScalar has a group for null, for a boolean and for a number, as section 10.3.2 of YAML 1.2.2 spells them.
var coreScalar = regexp.MustCompile(`^(?:(~|null|Null|NULL)|(true|True|TRUE|false|False|FALSE)|` +
	`(0o[0-7]+|0x[\da-fA-F]+|[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)))$`)

func coreTag(plain string) string {
	switch groups := coreScalar.FindStringSubmatch(plain); {
	case plain == "" || groups != nil && groups[1] != "":
		return "!!null"
	case groups == nil:
		return "!!str"
	case groups[2] != "":
		return "!!bool"
	}
	return "!!float"
}
