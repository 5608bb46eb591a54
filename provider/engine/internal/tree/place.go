package tree

import (
	"regexp"
	"strconv"
	"strings"
)

// Place locates a value, as in rules[0].labels["team"].
type Place string

func (p Place) Child(name string) Place {
	if p == "" {
		return Place(name)
	}
	return p + "." + Place(name)
}

func (p Place) index(i int) Place    { return p + "[" + Place(strconv.Itoa(i)) + "]" }
func (p Place) key(key string) Place { return p + "[" + Place(strconv.Quote(key)) + "]" }

func ListPlaces(places []Place) string {
	names := make([]string, len(places))
	for i, at := range places {
		names[i] = string(at)
	}
	return strings.Join(names, ", ")
}

var memberPart = regexp.MustCompile(`\[(?:"(?:[^"\\]|\\.)*"|[^\]]*)\]`)

// Attribute is the place without its indexes and keys, as a mapping names it.
func (p Place) Attribute() string { return memberPart.ReplaceAllString(string(p), "") }
