package shape

import (
	"regexp"
	"slices"
	"strings"
)

// These signs of a secret are weaker than Secret, which decides a schema. They only lead to lines of a mapping, and to warnings.

var (
	// factWords end the name of a fact about a secret.
	factWords = strings.Fields("id ids uid uuid name names type types kind ref reference path file arn at time date ttl duration mode format " +
		"status state version prefix hint fingerprint accessor policy policies method algorithm description scope scopes cidrs endpoint eight four")
	secretPairs = []string{"auth header", "auth headers", "auth string", "auth pass", "connection string", "recovery code", "recovery codes",
		"backup codes", "unlock key", "unseal key", "unseal keys", "hmac key", "integration key"}
	// subjectEnd is where the subject of a description ends: "Private key" in "Private key of the client".
	subjectEnd = regexp.MustCompile(`(?i)[.,;:(\n]|\s(of|for|to|used|that|which|with|in|as|from|on|by|if|when|is|will|must)\s`)
	notSubject = strings.Fields("whether if true not no public page pagination next cursor type name id number")
	warnsOfIt  = regexp.MustCompile(`(?i)\b((shown|returned|displayed|visible) (only )?once|only (be )?(shown|returned|displayed|visible) once|` +
		`keep (it|this)( value)? (secret|confidential)|(value|field|this|it) is (sensitive|confidential|a secret))\b`)
	aboutPages = regexp.MustCompile(`(?i)\b(pages?|pagination|paging|idempoten\w+)\b`)
	// connectionWords may stand before "url" in the name of an address with a login in it.
	connectionWords = strings.Fields("connection connect database db jdbc private internal external service primary replica broker amqp")
	linkWords       = strings.Fields("redirect callback logout jwks issuer self resource logo icon avatar")
)

func lastWord(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// SecretByWords reports whether a name is the plural of a secret's, or a less usual name for one.
func SecretByWords(name string) bool {
	words := Words(name)
	pair := strings.Join(words[max(0, len(words)-2):], " ")
	return Secret(Singular(strings.Join(words, "_"))) || slices.Contains(secretPairs, pair) || lastWord(words) == "dsn"
}

// SecretByDescription reports whether a description calls the value a secret, and the name does not deny it.
func SecretByDescription(name, description string) bool {
	words := Words(name)
	if slices.Contains(factWords, lastWord(words)) || slices.Contains(words, "public") || PagingProperty(name) || aboutPages.MatchString(description) {
		return false
	}
	subject := Words(subjectEnd.Split(strings.TrimSpace(description), 2)[0])
	isNounPhrase := len(subject) <= 6 && !slices.ContainsFunc(subject, func(word string) bool { return slices.Contains(notSubject, word) })
	// "Authorization" alone is as often a setting as a header's value.
	return isNounPhrase && lastWord(subject) != "authorization" && Secret(strings.Join(subject, "_")) || warnsOfIt.MatchString(description)
}

// ConnectionURI reports whether a name is that of an address to connect to, which may have a login in it.
func ConnectionURI(name string) bool {
	words := Words(name)
	if lastWord(words) == "params" {
		words = words[:len(words)-1]
	}
	has := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	switch lastWord(words) {
	case "uri", "uris":
		return !has(linkWords)
	case "url", "urls":
		return has(connectionWords) && !has(linkWords)
	}
	return false
}
