package jsonv

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	wholeMask = regexp.MustCompile(`^(?i:\*{3,}|•{3,}|[\[<*_(]+(redacted|hidden|masked|sensitive|filtered)[\]>*_)]+)$`)
	// partMask would match ordinary text too, so it counts only for secrets.
	partMask = regexp.MustCompile(`\*{3}|•{3}|^\S{0,12}(\.{3}|…)\S{0,8}$|^(?i:redacted|hidden|masked|x{6,}|x{4,}[-\w]{0,5})$|` +
		`^([#●○·∗]{4,}|<[\pL -]+>|\[[\pL -]+\]|\$\pL+\$)$`)
	// emphasis is words between stars.
	emphasis = regexp.MustCompile(`\*{2,} ?\pL[\pL\d ,.!'-]*\*{2,}`)
	// innerMask finds a masked part of a longer text, such as the password in a URL.
	innerMask = regexp.MustCompile(`(?i)^\S*(\*{4}|•{3})\S*$|([:=/]|bearer )\s?["']?[\w-]{0,8}(\*{3}|(\*{4,}|•{3,})\w{0,6})($|[@&;,/\s"'])|` +
		`:x{5,}@|[\[<](redacted|hidden|masked|filtered)[\]>]|[:=]redacted\b`)
	hashForm   = regexp.MustCompile(`^(\$[\w-]{1,13}\$|\{[A-Z0-9]+\}|(?i:enc|encrypted|sealed|vault:v\d+)[:(\[])\S{8,}$`)
	secretName = regexp.MustCompile(`(?i)secret|passw|passphrase|token|credential|key$|^pin$`)
)

// IsMask reports whether an answer's text stands for a value that the API does not show.
func IsMask(text string, secret bool) bool {
	return wholeMask.MatchString(text) || secret && partMask.MatchString(text)
}

// Hides reports whether a member of an answer is a mask, or the hash or the sealed form of a secret.
func Hides(member any, secret bool) bool {
	text, isText := member.(string)
	return isText && (IsMask(text, secret) || secret && hashForm.MatchString(text))
}

// HoldsMask reports whether a member of an answer hides a value, or a part of one.
func HoldsMask(member any, secret bool) bool {
	text, _ := member.(string)
	return Hides(member, secret) || strings.ContainsAny(text, "*•[<@:=") && innerMask.MatchString(emphasis.ReplaceAllString(text, " "))
}

// Unmasked copies their JSON with our member in place of each mask, and without the masks that we have no member for.
func Unmasked(theirs, ours any, secret bool) (document any, shown bool) {
	return (&Unmasker{}).Unmasked("", theirs, ours, secret)
}

// Unmasker takes the masks out of an answer.
type Unmasker struct {
	// ForWrite also takes out a text with a mask inside, which can be compared but not sent.
	ForWrite bool
	// Declared says of the properties that a schema describes whether they are secret. Others go by their names.
	Declared map[string]bool
	// Dropped names the properties that were left out.
	Dropped []string
}

// Unmasked is the function of that name, for the value of a property.
func (u *Unmasker) Unmasked(name string, theirs, ours any, secret bool) (document any, shown bool) {
	switch typed := theirs.(type) {
	case Document:
		members, ourMembers := maps.Clone(typed), MembersOf(ours)
		for key, member := range typed {
			isSecret, declared := u.Declared[key]
			members[key], shown = u.Unmasked(key, member, ourMembers[key], secret || isSecret || !declared && NamesSecret(key))
			if !shown {
				delete(members, key)
			}
		}
		return members, true
	case []any:
		return u.items(name, typed, ours, secret)
	}
	if !u.hides(theirs, secret) || u.hides(ours, secret) {
		return theirs, true
	}
	if ours == nil {
		u.Dropped = append(u.Dropped, name)
	}
	return ours, ours != nil
}

func (u *Unmasker) items(name string, theirs []any, ours any, secret bool) (document any, shown bool) {
	ourItems, _ := ours.([]any)
	if len(ourItems) != len(theirs) {
		ourItems = make([]any, len(theirs))
	}
	items, earlier := slices.Clone(theirs), len(u.Dropped)
	for i, item := range theirs {
		if items[i], shown = u.Unmasked(name, item, ourItems[i], secret); shown {
			continue
		}
		if ours != nil {
			u.Dropped = u.Dropped[:earlier]
		}
		return ours, ours != nil
	}
	return items, true
}

func (u *Unmasker) hides(member any, secret bool) bool {
	return Hides(member, secret) || u.ForWrite && HoldsMask(member, secret)
}

// DropCopiedMasks removes from ours the masks that it has from a read, as after an import. With inner, a mask inside a text counts too.
func DropCopiedMasks(ours, theirs any, secret, inner bool) {
	members, _ := ours.(Document)
	theirMembers := MembersOf(theirs)
	for key, member := range MembersOf(ours) {
		other, secret := theirMembers[key], secret || NamesSecret(key)
		if text, isText := member.(string); isText && other == member && (IsMask(text, secret) || inner && HoldsMask(text, false)) {
			delete(members, key)
		}
		DropCopiedMasks(member, other, secret, inner)
	}
}

// Lacks reports whether some object on a path lacks its last property. Arrays add no part, and "*" is every key.
func Lacks(document any, path []string) bool {
	if items, isList := document.([]any); isList {
		return slices.ContainsFunc(items, func(item any) bool { return Lacks(item, path) })
	}
	members, isObject := document.(Document)
	if path[0] == "*" {
		return slices.ContainsFunc(slices.Collect(maps.Values(members)), func(member any) bool { return len(path) > 1 && Lacks(member, path[1:]) })
	}
	if len(path) > 1 {
		return Lacks(Member(document, path[0]), path[1:])
	}
	return isObject && IsEmpty(Member(document, path[0]))
}

// NamesSecret reports whether a property that no schema describes looks like a secret.
func NamesSecret(property string) bool { return secretName.MatchString(property) }
