package engine

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"sync"
)

const concealed = "***"

// concealer keeps secrets out of logs and errors.
type concealer struct {
	mu sync.RWMutex
	// secrets has the longest first, so that one holding another goes whole.
	secrets []string
}

// shortestSecret spares texts such as "1", which would blank out half of a
// message. Requests are logged with such values masked by position.
const shortestSecret = 4

func (c *concealer) add(secret string) {
	if len(secret) < shortestSecret {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	quoted := jsonText(secret)
	for _, form := range []string{secret, quoted[1 : len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret)} {
		if !slices.Contains(c.secrets, form) {
			c.secrets = append(c.secrets, form)
		}
	}
	slices.SortFunc(c.secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// addAll adds every secret inside v.
func (c *concealer) addAll(root *node, v value) {
	visit(root, v, func(n *node, v value, _ place) {
		if !n.secret || !v.known() || n.Type == Bool || !n.isScalar() {
			return
		}
		c.add(v.text)
		if n.Type == JSON {
			document, _ := parseJSON([]byte(v.text))
			c.addStrings(document)
		}
	})
}

func (c *concealer) addStrings(document any) {
	switch typed := document.(type) {
	case string:
		c.add(typed)
	case []any:
		for _, member := range typed {
			c.addStrings(member)
		}
	case Document:
		for _, member := range typed {
			c.addStrings(member)
		}
	}
}

func (c *concealer) conceal(text string) string {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for _, secret := range c.secrets {
		text = strings.ReplaceAll(text, secret, concealed)
	}
	return text
}

// maskedBody copies a request body for the log, with every property that holds a secret masked.
func maskedBody(root *node, body any) any {
	secret := map[string]bool{}
	root.each(func(n *node) { secret[n.Wire] = secret[n.Wire] || n.secret || n.hidden() })
	if secret[""] && root.has(func(n *node) bool { return n.hidden() && n.Whole && slices.Contains(root.children, n) }) {
		return concealed
	}
	var mask func(any) any
	mask = func(document any) any {
		switch typed := document.(type) {
		case Document:
			members := make(Document, len(typed))
			for key, member := range typed {
				if members[key] = concealed; key == "" || !secret[key] {
					members[key] = mask(member)
				}
			}
			return members
		case []any:
			members := make([]any, len(typed))
			for i, member := range typed {
				members[i] = mask(member)
			}
			return members
		}
		return document
	}
	return mask(body)
}
