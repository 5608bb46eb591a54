package engine

import (
	"cmp"
	"encoding/base64"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const concealed = "***"

// concealer keeps secrets out of logs and errors.
type concealer struct {
	mu sync.RWMutex
	// secrets has the longest first, so that one holding another goes whole.
	secrets []string
	known   map[string]bool
}

// shortestSecret spares texts such as "1", which would blank out half of a
// message. Requests are logged with such values masked by position.
const shortestSecret = 4

// add takes a secret in every form in which it may be sent, or quoted back.
func (c *concealer) add(secret string) {
	if len(secret) < shortestSecret {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.known[secret] {
		return
	}
	if c.known == nil {
		c.known = map[string]bool{}
	}
	c.known[secret] = true
	for _, form := range formsOf(secret) {
		i, _ := slices.BinarySearchFunc(c.secrets, form, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
		if len(form) >= shortestSecret && (i == len(c.secrets) || c.secrets[i] != form) {
			c.secrets = slices.Insert(c.secrets, i, form)
		}
	}
}

func formsOf(secret string) (forms []string) {
	for _, text := range []string{secret, strings.TrimSpace(secret)} {
		inJSON, inGo := jsonText(text), strconv.QuoteToASCII(text)
		forms = append(forms, text, inJSON[1:len(inJSON)-1], inGo[1:len(inGo)-1], url.QueryEscape(text), url.PathEscape(text),
			strings.ReplaceAll(url.QueryEscape(text), "+", "%20"), html.EscapeString(text), html.UnescapeString(text),
			base64.StdEncoding.EncodeToString([]byte(text)), strings.ToLower(text))
	}
	// An error may quote one line of a key.
	const shortestLine = 16
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= shortestLine {
			forms = append(forms, line)
		}
	}
	return forms
}

// addSigning adds the credentials that an overlay has put into a request.
func (c *concealer) addSigning(before, after *http.Request) {
	for name, texts := range after.Header {
		if words := strings.Fields(strings.Join(texts, " ")); len(words) > 0 && namesCredential(name) && !slices.Equal(texts, before.Header[name]) {
			c.add(words[len(words)-1])
		}
	}
	for name, texts := range after.URL.Query() {
		if namesCredential(name) && !before.URL.Query().Has(name) {
			c.add(texts[0])
		}
	}
}

func namesCredential(name string) bool {
	return secretName.MatchString(name) || strings.Contains(strings.ToLower(name), "auth")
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
			c.add(jsonText(document))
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
// It adds those secrets as they are sent, which an overlay may have changed.
func (c *concealer) maskedBody(root *node, body any) any {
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
				_, isText := member.(string)
				isSecret, declared := secret[key]
				if key != "" && (isSecret || !declared && isText && secretName.MatchString(key)) {
					members[key] = concealed
					c.addStrings(member)
				} else {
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
