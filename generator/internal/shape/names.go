// Package shape reads schemas, names and paths for what they plainly say.
//
// A folded name has lost its case and its separators. A template is a path
// without its parameters' names, and a noun is what a path calls its object.
package shape

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var symbolWords = map[rune]string{'@': "at", '$': "dollar", '+': "plus", '<': "lt", '>': "gt", '!': "not", '*': "star"}

// Snake spells a name for Terraform: "ipv4Address" is "ipv4_address". The
// result is always a valid name, and a valid name is its own spelling.
func Snake(name string) string {
	if IsSnake(name) {
		return name
	}
	snake := strings.Join(Words(name), "_")
	if len(name) > 1 && name[0] == '-' && isDigit(rune(name[1])) {
		return "minus_" + snake
	}
	if snake == "" {
		return "unnamed"
	}
	if name[0] == '_' || isDigit(rune(snake[0])) {
		return "_" + snake
	}
	return snake
}

// IsSnake reports whether Terraform takes name as an attribute's name.
func IsSnake(name string) bool {
	for i, r := range name {
		if !isLower(r) && r != '_' && (i == 0 || !isDigit(r)) {
			return false
		}
	}
	return name != ""
}

// Words splits a name in any style into lower-case ASCII words.
func Words(name string) []string {
	var words []string
	var word []byte
	flush := func() {
		if len(word) > 0 {
			words = append(words, string(word))
			word = word[:0]
		}
	}
	runes := []rune(norm.NFD.String(name))
	for i, r := range runes {
		switch {
		case isUpper(r):
			if startsWord(runes, i) {
				flush()
			}
			word = append(word, byte(unicode.ToLower(r)))
		case isLower(r) || isDigit(r):
			word = append(word, byte(r))
		case unicode.IsMark(r):
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			word = fmt.Appendf(word, "u%04x", unicode.ToLower(r))
		default:
			flush()
			if symbol, ok := symbolWords[r]; ok {
				words = append(words, symbol)
			}
		}
	}
	flush()
	return words
}

// startsWord reports whether the capital at i begins a word. The last capital
// of an acronym does, except in "IDs" and "IPv6".
func startsWord(runes []rune, i int) bool {
	at := func(i int) rune {
		if i < 0 || i >= len(runes) {
			return 0
		}
		return runes[i]
	}
	if !isUpper(at(i - 1)) {
		return true
	}
	plural := at(i+1) == 's' && !isLower(at(i+2))
	version := at(i+1) == 'v' && isDigit(at(i+2))
	return isLower(at(i+1)) && !plural && !version
}

func isLower(r rune) bool { return 'a' <= r && r <= 'z' }
func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }

var initialisms = strings.Fields("acl ai api cdn cve dns gc http iam id ip kms ldap nat oidc saml sql ssh ssl sso tls url vm vpc vpn")

// Spelled joins lower-case words for a reader, with initialisms in capitals.
func Spelled(words []string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if slices.Contains(initialisms, word) {
			words[i] = strings.ToUpper(word)
		}
	}
	return strings.Join(words, " ")
}

// Fold reduces a name to what all its spellings share: "pageToken" and
// "page_token" are both "pagetoken".
func Fold(name string) string { return string(appendFolded(make([]byte, 0, usualName), name)) }

// usualName is a length that keeps the folding of most names off the heap.
const usualName = 64

func appendFolded(folded []byte, name string) []byte {
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			folded = utf8.AppendRune(folded, unicode.ToLower(r))
		}
	}
	return folded
}

// Among reports whether a name, folded, is one of the words.
func Among(name string, words []string) bool {
	folded := appendFolded(make([]byte, 0, usualName), name)
	return slices.ContainsFunc(words, func(word string) bool { return word == string(folded) })
}

// AnyOf reports whether one of the words is among those wanted.
func AnyOf(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// Last is empty if there are no words.
func Last(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// Singular undoes the English plural of a lower-case name's last word.
func Singular(name string) string {
	for _, ending := range [][2]string{
		{"series", "series"}, {"ies", "y"}, {"sses", "ss"}, {"statuses", "status"}, {"aliases", "alias"},
		{"indices", "index"}, {"xes", "x"}, {"caches", "cache"}, {"ches", "ch"}, {"shes", "sh"}, {"lves", "lf"},
		{"ss", "ss"}, {"us", "us"}, {"sis", "sis"}, {"alias", "alias"}, {"dns", "dns"}, {"tls", "tls"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok && stem+ending[1] != "" {
			return stem + ending[1]
		}
	}
	return name
}

var (
	creationStamps = strings.Fields("created createdat createdon createdby createdtime createddate createtime creationtime " +
		"creationdate creationtimestamp createtimestamp datecreated timecreated")
	changeStamps = strings.Fields("updated updatedat updatedon updatedby updatetime modified modifiedat modifiedby lastupdated " +
		"lastmodified modificationdate lastupdatetimestamp etag resourceversion entityversion currententityversion lockversion")
)

// CreationStamp reports whether a name says when or by whom an object was made.
func CreationStamp(name string) bool { return Among(name, creationStamps) }

// ChangeStamp reports whether a name is that of a value which every write changes.
func ChangeStamp(name string) bool { return Among(name, changeStamps) }

// UpdateMask reports whether a name is that of the list of properties which an update changes.
func UpdateMask(name string) bool { return Among(name, []string{"updatemask", "fieldmask"}) }

// EndsIn reports whether a status, such as DISK_STATUS_READY, ends in one of the words.
func EndsIn(value string, words []string) bool {
	parts := Words(value)
	return len(parts) > 0 && slices.Contains(words, parts[len(parts)-1]) && !slices.Contains(parts, "not")
}

var readyWords = strings.Fields("ready active running available enabled online succeeded healthy created provisioned ok completed")

// ReadyStatus reports whether a status says that an object can be used.
func ReadyStatus(value string) bool { return EndsIn(value, readyWords) }

// StatusProperty reports whether a name is that of an object's status.
func StatusProperty(name string) bool {
	return Among(name, []string{"status", "state", "phase", "lifecyclestate", "provisioningstate"})
}

// NameWords are the folded properties by which people tell objects apart, the likeliest first.
var NameWords = strings.Fields("name username login slug key hostname email displayname title label")
