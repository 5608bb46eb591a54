package fake

import (
	"encoding/json"
	"maps"
	"strings"
)

// Object is a JSON object.
type Object = map[string]any

// Encode sorts keys.
func Encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Decode keeps numbers as text. It gives nil for anything but a JSON object.
func Decode(text string) Object {
	var decoded Object
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&decoded) != nil {
		return nil
	}
	return decoded
}

// Copy shares nothing with the object.
func Copy(object Object) Object { return Decode(Encode(object)) }

// Patched replaces the top-level properties that the patch has, and leaves out those that are null.
func Patched(held, patch Object) Object {
	result := Object{}
	maps.Copy(result, held)
	maps.Copy(result, patch)
	maps.DeleteFunc(result, func(_ string, value any) bool { return value == nil })
	return result
}

// Merged follows RFC 7386.
func Merged(held, patch Object) Object {
	result := Object{}
	maps.Copy(result, held)
	for key, change := range patch {
		switch change := change.(type) {
		case nil:
			delete(result, key)
		case Object:
			inner, _ := result[key].(Object)
			result[key] = Merged(inner, change)
		default:
			result[key] = change
		}
	}
	return result
}
