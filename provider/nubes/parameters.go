package nubes

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generated/nubes/client"
	"github.com/tfsmith/tfsmith/provider/engine"
)

// asText is how the API takes every value: a string, with JSON for anything nested.
func asText(value any) string {
	if text, isText := value.(string); isText || value == nil {
		return text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}

func asTexts(values map[string]any) engine.Document {
	texts := engine.Document{}
	for key, value := range values {
		texts[key] = asText(value)
	}
	return texts
}

// parsed reads JSON that has been serialised into a string.
func parsed(value any) any {
	var document any
	if text, isText := value.(string); isText && json.Valid([]byte(text)) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if decoder.Decode(&document) == nil {
			return document
		}
	}
	return value
}

func groupOf(a engine.Attribute) (group, member string) {
	group, member, _ = strings.Cut(a.Settings["group"], ".")
	return group, member
}

// liveValue finds an attribute among an instance's parameters, in either form of the catalogue.
func liveValue(a engine.Attribute, params map[string]any) any {
	value := params[a.Wire]
	group, member := groupOf(a)
	if members, grouped := parsed(params[group]).(engine.Document); grouped {
		value = members[member]
	}
	if a.Type == engine.JSON {
		return parsed(value)
	}
	return value
}

var passwordInURL = regexp.MustCompile(`(://)[^/@\s"]+@`)

// withoutSecrets hides what users may have marked as sensitive, which Terraform cannot follow into state_params:
// the values of free-form parameters, such as an application's environment, and the credentials in a URL.
func (s *service) withoutSecrets(params map[string]any) map[string]any {
	shown := make(map[string]any, len(params))
	for code, value := range params {
		shown[code] = passwordInURL.ReplaceAllString(asText(value), "${1}***@")
	}
	for _, a := range s.parameters {
		if a.Type != engine.JSON || params[a.Wire] == nil {
			continue
		}
		variables, _ := parsed(params[a.Wire]).(engine.Document)
		hidden := engine.Document{}
		for name := range variables {
			hidden[name] = "***"
		}
		shown[a.Wire] = hidden
	}
	return shown
}

// placeOf finds the parameter of a form that takes an attribute, and whether that is a group.
func placeOf(a engine.Attribute, form []client.Parameter) (index int, grouped bool) {
	group, _ := groupOf(a)
	if i := slices.IndexFunc(form, func(p client.Parameter) bool { return p.SvcOperationCfsParam == group }); i >= 0 {
		return i, true
	}
	return slices.IndexFunc(form, func(p client.Parameter) bool { return p.SvcOperationCfsParam == a.Wire }), false
}

// filled gives the text for each parameter of a form that has one. A form's own
// values are only defaults, so the live ones come first: echoing it would reset them.
func (v visit) filled(form []client.Parameter, live map[string]any) map[json.Number]string {
	values := make([]any, len(form))
	for i, p := range form {
		values[i] = live[p.SvcOperationCfsParam]
		if values[i] == nil && (live != nil || p.IsRequired) {
			values[i] = defaultOf(p, live == nil)
		}
	}
	for _, a := range v.parameters {
		i, grouped := placeOf(a, form)
		given := v.Body[a.Wire]
		switch {
		case i < 0 || given == nil && (grouped || !v.Changed(a.Name)):
		case grouped:
			members := memberDefaults(form[i])
			current, _ := parsed(values[i]).(engine.Document)
			maps.Copy(members, current)
			_, member := groupOf(a)
			members[member], values[i] = given, members
		case given == nil:
			values[i] = defaultOf(form[i], false) // the argument was removed
		default:
			values[i] = given
		}
	}
	texts := map[json.Number]string{}
	for i, value := range values {
		if value != nil {
			texts[form[i].SvcOperationCfsParamId] = asText(value)
		}
	}
	return texts
}

func defaultOf(p client.Parameter, orEmpty bool) any {
	switch value := cmp.Or(asText(p.ParamValue), asText(p.DefaultValue)); {
	case value != "":
		return value
	case !orEmpty:
		return nil
	case strings.HasPrefix(p.DataType, "map"):
		return memberDefaults(p)
	}
	return map[string]string{"boolean": "false", "integer": "0", "array": "[]"}[strings.Split(p.DataType, " ")[0]]
}

func memberDefaults(p client.Parameter) engine.Document {
	members := engine.Document{}
	for key, member := range p.DataDescriptor {
		if member.DefaultValue != nil {
			members[key] = member.DefaultValue
		}
	}
	return members
}

// scrubbed takes the values of the parameters out of one of the API's messages.
func (v visit) scrubbed(message string) string {
	var values []string
	var collect func(any)
	collect = func(value any) {
		if members, nested := value.(engine.Document); nested {
			for _, member := range members {
				collect(member)
			}
		} else if items, nested := value.([]any); nested {
			for _, item := range items {
				collect(item)
			}
		} else if text := asText(value); text != "" {
			values = append(values, text, strings.Trim(asText([]any{text}), `["]`))
		}
	}
	for _, a := range v.parameters {
		collect(v.Body[a.Wire])
		collect(v.Current[a.Wire])
	}
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	for _, value := range values {
		// A short value goes only where it is a word of its own, or "1" would spoil every id.
		if pattern, err := regexp.Compile(`(^|[^\pL\pN])` + regexp.QuoteMeta(value) + `($|[^\pL\pN])`); err == nil && value != "" {
			message = pattern.ReplaceAllString(message, "${1}***${2}")
		}
	}
	return message
}
