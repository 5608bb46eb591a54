package client

import (
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// scope hands out Go identifiers that differ from one another.
type scope map[string]int

func newScope(reserved ...string) scope {
	s := scope{}
	for _, name := range reserved {
		s[name] = 1
	}
	return s
}

// claim returns name, with a number after it if it is taken.
func (s scope) claim(name string) string {
	unique := name
	for s[unique] > 0 {
		s[name]++
		unique = name + strconv.Itoa(s[name])
	}
	s[unique] = 1
	return unique
}

// exported spells any text as an exported ASCII identifier, in a way that
// oapi-codegen leaves alone.
func exported(text string) string {
	var name strings.Builder
	for _, word := range shape.Words(text) {
		name.WriteString(strings.ToUpper(word[:1]))
		name.WriteString(word[1:])
	}
	if name.Len() == 0 || name.String()[0] <= '9' {
		return "N" + name.String()
	}
	return name.String()
}

// notBody keeps a name clear of those that oapi-codegen derives from an
// operation's, all but one of which end in "Body".
func notBody(name, suffix string) string {
	if strings.HasSuffix(name, "Body") {
		return name + suffix
	}
	return name
}
