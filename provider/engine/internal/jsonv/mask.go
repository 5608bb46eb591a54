package jsonv

import (
	"maps"
	"regexp"
	"slices"
)

var (
	wholeMask = regexp.MustCompile(`^(?i:\*{3,}|•{3,}|[\[<*_(]+(redacted|hidden|masked|sensitive|filtered)[\]>*_)]+)$`)
	// partMask would match ordinary text too, so it counts only for secrets.
	partMask   = regexp.MustCompile(`\*{3}|•{3}|^\S{0,12}(\.{3}|…)\S{0,8}$|^(?i:redacted|hidden|masked|x{6,}|x{4,}[-\w]{0,5})$`)
	hashForm   = regexp.MustCompile(`^(\$[\w-]{1,13}\$|\{[A-Z0-9]+\})\S{8,}$`)
	secretName = regexp.MustCompile(`(?i)secret|passw|passphrase|token|credential|key$|^pin$`)
)

// IsMask reports whether an answer's text stands for a value that the API does not show.
func IsMask(text string, secret bool) bool {
	return wholeMask.MatchString(text) || secret && partMask.MatchString(text)
}

// Hides reports whether a member of an answer is a mask, or the hash of a secret.
func Hides(member any, secret bool) bool {
	text, isText := member.(string)
	return isText && (IsMask(text, secret) || secret && hashForm.MatchString(text))
}

// Unmasked copies their JSON with our member in place of each mask, and without the masks that we have no member for.
func Unmasked(theirs, ours any, secret bool) (document any, shown bool) {
	switch typed := theirs.(type) {
	case Document:
		members := maps.Clone(typed)
		for key, member := range typed {
			members[key], shown = Unmasked(member, MembersOf(ours)[key], secret || secretName.MatchString(key))
			if !shown {
				delete(members, key)
			}
		}
		return members, true
	case []any:
		ourItems, _ := ours.([]any)
		if len(ourItems) != len(typed) {
			ourItems = make([]any, len(typed))
		}
		items := slices.Clone(typed)
		for i, item := range typed {
			items[i], shown = Unmasked(item, ourItems[i], secret)
			if !shown {
				return ours, ours != nil
			}
		}
		return items, true
	}
	if Hides(theirs, secret) && !Hides(ours, secret) {
		return ours, ours != nil
	}
	return theirs, true
}

// NamesSecret reports whether a property that no schema describes looks like a secret.
func NamesSecret(property string) bool { return secretName.MatchString(property) }

// DropMaskedSecrets removes the secret properties that hold a mask or a hash, and names them. secret has the declared properties.
func DropMaskedSecrets(document any, secret map[string]bool, inSecret bool) (dropped []string) {
	members, isObject := document.(Document)
	for key, member := range MembersOf(document) {
		isSecret, declared := secret[key]
		isSecret = isSecret || inSecret || !declared && NamesSecret(key)
		items, _ := member.([]any)
		masked := Hides(member, true) || slices.ContainsFunc(items, func(item any) bool { return Hides(item, true) })
		if isObject && isSecret && masked {
			delete(members, key)
			dropped = append(dropped, key)
		} else {
			dropped = append(dropped, DropMaskedSecrets(member, secret, isSecret)...)
		}
	}
	return dropped
}

// DropCopiedMasks removes from ours the masks that it has from a read, as after an import.
func DropCopiedMasks(ours, theirs any, secret bool) {
	members, _ := ours.(Document)
	for key, member := range MembersOf(ours) {
		other, secret := MembersOf(theirs)[key], secret || NamesSecret(key)
		if text, isText := member.(string); isText && other == member && IsMask(text, secret) {
			delete(members, key)
		}
		DropCopiedMasks(member, other, secret)
	}
}
