package mock

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// standIn checks a request by tfsmith's own reading of the spec, where kin-openapi cannot. It returns the first fault, or "".
func (c *call) standIn(styled []string) string {
	for i, p := range c.operation.Params {
		values := c.given(i, styled)
		// The argument for a cookie is optional, since a login may set it.
		if p.Required && len(values) == 0 && p.In != "cookie" {
			return fmt.Sprintf("the %s parameter %s is required", p.In, p.Name)
		}
		if len(values) > 0 && shape.Scalar(p.Schema) && p.Schema.Kind != api.Union {
			if problem := (checker{}).check(p.Schema, fromContent(p.Schema, values[0], p.Style == api.AsJSON), "the "+p.In+" parameter "+p.Name); problem != "" {
				return problem
			}
		}
	}
	if body := c.operation.Body; body != nil && (c.body != nil || body.Required) {
		return checker{patch: c.isMergePatch()}.check(body.Schema, c.body, "body")
	}
	return ""
}

// checker finds where a value breaks a schema.
type checker struct {
	// patch allows what a merge patch needs: null for a property that may be absent.
	patch bool
}

// check returns the first fault, or "".
func (c checker) check(s *api.Schema, value any, at string) string {
	fault := func(format string, arguments ...any) string { return at + " " + fmt.Sprintf(format, arguments...) }
	switch {
	case s == nil || s.Kind == api.Any || value == nil && s.Nullable:
		return ""
	case value == nil:
		return fault("must not be null")
	case s.Kind == api.Union:
		return c.checkVariants(s, value, at)
	case !hasKind(s, value):
		return fault("must be of type %s", kindNames[s.Kind])
	case outsideEnum(s, value):
		return fault("must be one of %s", s.Enum)
	}
	return c.checkLimits(s, value, at)
}

// checkLimits is check for a value of the right type.
func (c checker) checkLimits(s *api.Schema, value any, at string) string {
	fault := func(format string, arguments ...any) string { return at + " " + fmt.Sprintf(format, arguments...) }
	length := 0
	switch typed := value.(type) {
	case json.Number:
		return checkRange(s, typed, at)
	case string:
		if pattern, err := regexp.Compile(s.Pattern); err == nil && !pattern.MatchString(typed) {
			return fault("must match %s", s.Pattern)
		}
		length = utf8.RuneCountInString(typed)
	case []any:
		for i, item := range typed {
			if problem := (checker{}).check(s.Items, item, at+"["+strconv.Itoa(i)+"]"); problem != "" {
				return problem
			}
		}
		length = len(typed)
	case object:
		if problem := c.checkObject(s, typed, at); problem != "" {
			return problem
		}
		length = len(typed)
	}
	if jsonv.CompareNumbers(strconv.Itoa(length), s.MinLength) < 0 {
		return fault("must have a length of at least %s", s.MinLength)
	}
	if jsonv.CompareNumbers(strconv.Itoa(length), s.MaxLength) > 0 {
		return fault("must have a length of at most %s", s.MaxLength)
	}
	return ""
}

func checkRange(s *api.Schema, number json.Number, at string) string {
	for _, bound := range []struct {
		limit, words string
		refused      []int
	}{{s.Min, "at least", []int{-1}}, {s.Max, "at most", []int{1}}, {s.Above, "above", []int{-1, 0}}, {s.Below, "below", []int{0, 1}}} {
		if bound.limit != "" && slices.Contains(bound.refused, jsonv.CompareNumbers(string(number), bound.limit)) {
			return at + " must be " + bound.words + " " + bound.limit
		}
	}
	return ""
}

func (c checker) checkObject(s *api.Schema, members object, at string) string {
	for _, p := range s.Properties {
		switch member, given := members[p.Name]; {
		case !given && p.Required && !p.Schema.ReadOnly:
			return at + "." + p.Name + " is required"
		case given && p.Schema.ReadOnly && len(s.Variants) == 0:
			return at + "." + p.Name + " is read-only"
		case given && (member != nil || !c.patch || p.Required):
			if problem := c.check(p.Schema, member, at+"."+p.Name); problem != "" {
				return problem
			}
		}
	}
	if len(s.Variants) > 0 {
		return c.checkVariants(s, members, at)
	}
	return c.checkUndeclared(s, members, at)
}

func (c checker) checkUndeclared(s *api.Schema, members object, at string) string {
	for _, name := range slices.Sorted(maps.Keys(members)) {
		switch {
		case s.Property(name) != nil || members[name] == nil && c.patch:
		case s.Closed:
			return at + "." + name + " is not in the spec"
		default:
			if problem := c.check(s.Values, members[name], at+"."+name); problem != "" {
				return problem
			}
		}
	}
	return ""
}

func (c checker) checkVariants(s *api.Schema, value any, at string) string {
	if c.variantOf(s, value) != nil {
		return ""
	}
	var reasons []string
	for _, v := range s.Variants {
		reasons = append(reasons, c.check(v.Schema, value, at))
	}
	return at + " fits none of its alternatives: " + strings.Join(reasons, "; ")
}

// variantOf finds the alternative that accepts a value and declares most of its properties.
func (c checker) variantOf(s *api.Schema, value any) *api.Schema {
	members, _ := value.(object)
	var best *api.Schema
	most := -1
	for _, v := range s.Variants {
		if tag, tagged := members[s.Discriminator]; tagged && v.Tag != "" && tag != v.Tag {
			continue
		}
		open := *v.Schema
		open.Closed = open.Closed && len(s.Properties) == 0 // the shared properties are not its own
		declared := 0
		for _, p := range shape.Properties(v.Schema) {
			if members[p.Name] != nil {
				declared++
			}
		}
		if declared > most && c.check(&open, value, "") == "" {
			best, most = v.Schema, declared
		}
	}
	return best
}

var kindNames = map[api.Kind]string{api.String: "string", api.Integer: "integer", api.Number: "number", api.Boolean: "boolean", api.Array: "array", api.Object: "object"}

func hasKind(s *api.Schema, value any) bool {
	switch typed := value.(type) {
	case string:
		return s.Kind == api.String
	case bool:
		return s.Kind == api.Boolean
	case json.Number:
		return s.Kind == api.Number || s.Kind == api.Integer && !strings.Contains(string(typed), ".")
	case []any:
		return s.Kind == api.Array
	}
	return s.Kind == api.Object
}

// fromText reads a parameter or a form's field as the type that the spec gives it.
func fromText(s *api.Schema, given string) any {
	if s != nil && s.Kind != api.String && json.Valid([]byte(given)) {
		if value := jsonv.Of([]byte(given)); hasKind(s, value) && value != nil {
			return value
		}
	}
	return given
}
