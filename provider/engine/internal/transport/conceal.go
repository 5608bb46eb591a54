package transport

import (
	"cmp"
	"encoding/base64"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

const Concealed = "***"

// Concealer keeps secrets out of logs and errors.
type Concealer struct {
	mu    sync.Mutex
	known map[string]bool
	// fresh has the secrets whose forms are not made yet. Most runs conceal nothing.
	fresh []string
	// forms has the longest first, so that one holding another goes whole. It is replaced, and never changed.
	forms []string
}

// shortestPart is the length from which a secret is masked inside other words too. A shorter one, such as "1", would blank out half of a message.
const shortestPart = 4

// Add takes secrets in every form in which they may be sent, or quoted back.
func (c *Concealer) Add(secrets ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.known == nil {
		c.known = map[string]bool{"": true}
	}
	for _, secret := range secrets {
		if !c.known[secret] {
			c.known[secret], c.fresh = true, append(c.fresh, secret)
		}
	}
}

func (c *Concealer) allForms() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fresh != nil {
		forms := slices.Clone(c.forms)
		for _, secret := range c.fresh {
			forms = append(forms, formsOf(secret)...)
		}
		slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
		c.forms, c.fresh = slices.Compact(forms), nil
	}
	return c.forms
}

func formsOf(secret string) (forms []string) {
	for _, text := range []string{secret, strings.TrimSpace(secret)} {
		inJSON, inGo := jsonv.Text(text), strconv.QuoteToASCII(text)
		forms = append(forms, text, inJSON[1:len(inJSON)-1], inGo[1:len(inGo)-1], url.QueryEscape(text), url.PathEscape(text),
			strings.ReplaceAll(url.QueryEscape(text), "+", "%20"), html.EscapeString(text), html.UnescapeString(text),
			base64.StdEncoding.EncodeToString([]byte(text)), strings.ToLower(text))
	}
	// An error may quote one line of a key.
	const shortestLine = 16
	for line := range strings.Lines(secret) {
		line = strings.TrimSpace(line)
		if len(line) >= shortestLine {
			forms = append(forms, line)
		}
	}
	return forms
}

// AddSigning adds the credentials that an overlay has put into a request.
func (c *Concealer) AddSigning(before, after *http.Request) {
	for name, texts := range after.Header {
		if words := strings.Fields(strings.Join(texts, " ")); len(words) > 0 && namesCredential(name) && !slices.Equal(texts, before.Header[name]) {
			c.Add(words[len(words)-1])
		}
	}
	for name, texts := range after.URL.Query() {
		if namesCredential(name) && !before.URL.Query().Has(name) {
			c.Add(texts[0])
		}
	}
}

func namesCredential(name string) bool {
	return jsonv.NamesSecret(name) || strings.Contains(strings.ToLower(name), "auth")
}

var percentEscapes = regexp.MustCompile(`(%[0-9A-Fa-f]{2})+`)

// Conceal gives a text unescaped if that reveals a secret: a parameter's style may escape only some of its characters.
func (c *Concealer) Conceal(text string) string { return c.conceal(text, 1) }

// conceal masks the secrets of at least that length.
func (c *Concealer) conceal(text string, shortest int) string {
	text = c.replace(text, shortest)
	plain := percentEscapes.ReplaceAllStringFunc(text, func(escaped string) string {
		decoded, _ := url.PathUnescape(escaped) // the pattern matches only what is valid
		return decoded
	})
	if plain == text {
		return text
	}
	if concealed := c.replace(plain, shortest); concealed != plain {
		return strings.ToValidUTF8(concealed, "?")
	}
	return text
}

func (c *Concealer) replace(text string, shortest int) string {
	for _, secret := range c.allForms() {
		if len(secret) >= shortestPart {
			text = strings.ReplaceAll(text, secret, Concealed)
		} else if len(secret) >= shortest {
			text = replaceWord(text, secret)
		}
	}
	return text
}

// A word goes on across a dot or a hyphen, as an address or a date does.
var wordEnd, wordStart = regexp.MustCompile(`[\w*][.-]?$`), regexp.MustCompile(`^[.-]?[\w*]`)

// replaceWord masks a secret where it stands by itself.
func replaceWord(text, secret string) string {
	var result strings.Builder
	for at := 0; ; {
		i := strings.Index(text[at:], secret)
		if i < 0 {
			return result.String() + text[at:]
		}
		start, end := at+i, at+i+len(secret)
		if wordEnd.MatchString(text[max(0, start-2):start]) || wordStart.MatchString(text[end:]) {
			result.WriteString(text[at : start+1])
			at = start + 1
		} else {
			result.WriteString(text[at:start] + Concealed)
			at = end
		}
	}
}

// MaskedBody copies a request body for the log, with every property that holds a secret masked.
// It adds those secrets as they are sent, which an overlay may have changed.
func (c *Concealer) MaskedBody(document any, secret map[string]bool) any {
	switch typed := document.(type) {
	case jsonv.Document:
		members := make(jsonv.Document, len(typed))
		for key, member := range typed {
			if isSecret, declared := secret[key]; isSecret || !declared && jsonv.NamesSecret(key) {
				members[key] = Concealed
				c.Add(jsonv.StringsIn(member)...)
			} else {
				members[key] = c.MaskedBody(member, secret)
			}
		}
		return members
	case []any:
		members := make([]any, len(typed))
		for i, member := range typed {
			members[i] = c.MaskedBody(member, secret)
		}
		return members
	}
	return document
}
