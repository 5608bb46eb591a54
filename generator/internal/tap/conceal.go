package tap

import (
	"bytes"
	"encoding/base64"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Concealed stands for a credential that a refusal has quoted.
const Concealed = "***"

var credentialName = regexp.MustCompile(`(?i)auth|token|secret|passw|cookie|api.?key|^key$`)

// concealed is the answer to a request without the credentials that it carried. Words of a refusal end up in mappings.
func (t *Tap) concealed(e Exchange) []byte {
	secrets := slices.Clone(t.Secrets)
	carried := e.URL.Query()
	maps.Copy(carried, e.Header)
	for name, values := range carried {
		words := strings.Fields(strings.Join(values, " "))
		if len(words) == 0 || !credentialName.MatchString(name) {
			continue
		}
		secrets = append(secrets, words[len(words)-1])
		if login, err := base64.StdEncoding.DecodeString(words[len(words)-1]); err == nil && words[0] == "Basic" {
			_, password, _ := strings.Cut(string(login), ":")
			secrets = append(secrets, password)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) }) // one may hold another
	const shortest = 4
	answer := e.Answer
	for _, secret := range slices.DeleteFunc(secrets, func(secret string) bool { return len(secret) < shortest }) {
		for _, form := range []string{secret, url.QueryEscape(secret), strings.ReplaceAll(secret, "/", `\/`)} {
			answer = bytes.ReplaceAll(answer, []byte(form), []byte(Concealed))
		}
	}
	return answer
}
