package transport

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// The properties under which APIs list what is wrong with a request, and those of one entry of such a list.
var (
	listKeys    = strings.Fields("errors error detail details exceptionDetail errorDetails message messages invalidParams invalidParameters invalidFields violations fieldViolations fieldErrors validationErrors causes fields issues")
	fieldKeys   = strings.Fields("field fieldName param parameter pointer")
	placeKeys   = slices.Concat(fieldKeys, strings.Fields("loc propertyPath property instancePath path location attr attribute argumentName name key"))
	messageKeys = strings.Fields("message msg defaultMessage detail description helpMessage reason error messages errors title code")
	// wholeRequest are the names that stand for no field.
	wholeRequest = strings.Fields("nonFieldErrors base all schema")
)

// complaints are a refusal's messages by field, each as "field: message".
type complaints struct {
	lines []string
	// named says that at least one has a field.
	named bool
}

// byField splits an error body into its general explanation and a line for each complaint. It gives none if no field is named.
func byField(document any) (general string, lines []string) {
	var c complaints
	if isFieldMap("", document) {
		c.takeMap("", document, false)
	}
	if !c.named {
		c = complaints{}
		general = MessageIn(c.take(document))
	}
	if !c.named {
		return "", nil
	}
	return general, c.lines
}

func among(key string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return jsonv.SameLetters(strings.ReplaceAll(key, "-", ""), name) })
}

func (c *complaints) add(field, message string) {
	if among(field, []string{"errors", "messages", "error"}) {
		field = ""
	}
	line := html.UnescapeString(message)
	if field != "" && !among(field, wholeRequest) {
		line = field + ": " + line
	}
	if message != "" && !slices.Contains(c.lines, line) {
		c.lines, c.named = append(c.lines, line), c.named || field != ""
	}
}

// take gathers the complaints in a value, and returns what is left of it.
func (c *complaints) take(value any) any {
	switch typed := value.(type) {
	case []any:
		var rest []any
		for _, item := range typed {
			if !c.takeEntry(item, placeKeys) {
				rest = append(rest, c.take(item))
			}
		}
		return rest
	case jsonv.Document:
		if c.takeEntry(typed, fieldKeys) {
			return nil
		}
		return c.takeLists(typed)
	}
	return value
}

func (c *complaints) takeLists(object jsonv.Document) any {
	rest := jsonv.Document{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		member := object[key]
		switch {
		case !among(key, listKeys):
			rest[key] = member
		case isFieldMap(key, member):
			c.takeMap("", member, true)
		default:
			rest[key] = c.take(member)
		}
	}
	return rest
}

// isFieldMap tells a map of fields to messages from a nested error. Only under a plural key may the messages be bare texts.
func isFieldMap(key string, value any) bool {
	object, isObject := value.(jsonv.Document)
	takesTexts := strings.HasSuffix(key, "s") && !among(key, []string{"details"})
	for name, member := range object {
		switch member.(type) {
		case []any, jsonv.Document:
			if among(name, listKeys) && !isTexts(member) {
				return false
			}
		case string:
			if !takesTexts || among(name, []string{"message", "msg", "detail"}) {
				return false
			}
		default:
			return false
		}
	}
	return isObject
}

func isTexts(value any) bool {
	items, _ := value.([]any)
	return len(items) > 0 && !slices.ContainsFunc(items, func(item any) bool {
		_, isText := item.(string)
		return !isText
	})
}

// takeMap reads messages that are nested as the request's fields are. Outside lists, a text is one only with bare.
func (c *complaints) takeMap(field string, value any, bare bool) {
	switch typed := value.(type) {
	case string:
		if bare {
			c.add(field, typed)
		}
	case []any:
		for i, item := range typed {
			if message := messageOf(item); message != "" {
				c.add(field, message)
			} else {
				c.takeMap(fmt.Sprintf("%s[%d]", field, i), item, bare)
			}
		}
	case jsonv.Document:
		if message := messageOf(typed); message != "" && field != "" && bare {
			c.add(field, message)
			return
		}
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			c.takeMap(strings.TrimPrefix(field+"."+key, "."), typed[key], bare)
		}
	}
}

// takeEntry reads an object that has a field's name under one of the keys, and a message.
func (c *complaints) takeEntry(value any, keys []string) bool {
	entry, _ := value.(jsonv.Document)
	field := ""
	for _, key := range keys {
		field = cmp.Or(field, fieldName(jsonv.Member(entry, key)), fieldName(jsonv.Member(entry["source"], key)))
	}
	message := messageOf(entry)
	for _, key := range []string{"messages", "errors"} {
		if isTexts(entry[key]) {
			message = strings.Join(jsonv.StringsIn(entry[key]), "; ")
		}
	}
	if field == "" || message == "" {
		return false
	}
	c.add(field, message)
	return true
}

func messageOf(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	for _, key := range messageKeys {
		if text, _ := jsonv.Member(value, key).(string); text != "" {
			return text
		}
	}
	return ""
}

// fieldName spells a name, a JSON pointer or a list of keys with dots.
func fieldName(place any) string {
	switch typed := place.(type) {
	case string:
		if pointer, isPointer := strings.CutPrefix(strings.TrimPrefix(typed, "#"), "/"); isPointer {
			return strings.NewReplacer("/", ".", "~1", "/", "~0", "~").Replace(pointer)
		}
		return typed
	case []any:
		var keys []string
		for i, key := range typed {
			if i > 0 || key != "body" || len(typed) == 1 {
				keys = append(keys, jsonv.PlainText(key))
			}
		}
		return strings.Join(keys, ".")
	}
	return ""
}
