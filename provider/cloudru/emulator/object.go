package emulator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Object is a JSON object with the API's camelCase property names. It is a map and not a struct
// because Options.Spec may add properties. In the objects that a Server hands out, nested objects
// are map[string]any and numbers are json.Number.
type Object map[string]any

// ID returns the object's id.
func (o Object) ID() string { return o.Text("id") }

// Status returns the object's status, such as SPARK_STATUS_RUNNING.
func (o Object) Status() string { return o.Text("status") }

// Get returns the value at a path of property names, or nil.
func (o Object) Get(path ...string) any {
	var value any = o
	for _, name := range path {
		value = asObject(value)[name]
	}
	return value
}

// Text returns the value at a path of property names as text, or "" if there is none.
func (o Object) Text(path ...string) string {
	if value := o.Get(path...); value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

func (o Object) integer(path ...string) int64 {
	number, _ := json.Number(o.Text(path...)).Float64() // absent counts as zero, as in protobuf
	return int64(number)
}

// asObject returns nil for anything but an object.
func asObject(value any) Object {
	switch value := value.(type) {
	case Object:
		return value
	case map[string]any:
		return value
	}
	return nil
}

// merge applies an RFC 7386 merge patch, and may keep references into it.
func (o Object) merge(patch Object) {
	for name, value := range patch {
		switch target, nested := asObject(o[name]), asObject(value); {
		case value == nil:
			delete(o, name)
		case target != nil && nested != nil:
			target.merge(nested)
		default:
			o[name] = value
		}
	}
}

// clone makes a deep copy that holds only the types that decoding JSON gives.
// It panics on a value that is not JSON, which only a mistake in a test can supply.
func (o Object) clone() Object {
	if o == nil {
		return Object{}
	}
	text, err := json.Marshal(o)
	if err == nil {
		o, err = decodeObject(text)
	}
	if err != nil {
		panic(fmt.Sprintf("emulator: an Object must hold JSON values: %v", err))
	}
	return o
}

func decodeObject(text []byte) (Object, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var object Object
	if err := decoder.Decode(&object); err != nil {
		return nil, err
	}
	if object == nil || decoder.InputOffset() != int64(len(bytes.TrimRight(text, " \t\r\n"))) {
		return nil, errors.New("expected exactly one object")
	}
	return object, nil
}
