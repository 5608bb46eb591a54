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

// liveValue finds an argument among an instance's parameters, in either form of the catalogue.
func liveValue(a parameter, params map[string]any) any {
	value := params[a.Wire]
	if members, grouped := parsed(params[a.group]).(engine.Document); grouped {
		value = members[a.member]
	}
	if a.Type == engine.JSON {
		return parsed(value)
	}
	return a.spelt(value)
}

// spelt gives a reference in lower case, as ids are; the API answers in either.
func (p parameter) spelt(value any) any {
	if id, isText := value.(string); isText && p.Reference != nil {
		return strings.ToLower(id)
	}
	return value
}

// asWritten takes the API's default out of the items that we have without it. Otherwise an import or an adoption,
// which has not seen the API add it, would take it for a difference.
func (p parameter) asWritten(live any, values engine.Values) any {
	key, byDefault, _ := strings.Cut(p.Settings["item_default"], "=")
	ours, _ := parsed(p.list.Of(values)).([]any)
	items, isList := live.([]any)
	if !isList {
		return live
	}
	items = slices.Clone(items)
	for i, item := range items {
		members, _ := item.(engine.Document)
		short := maps.Clone(members)
		delete(short, key)
		if members[key] == byDefault && slices.ContainsFunc(ours, func(our any) bool { return sameAsText(our, short) }) {
			items[i] = short
		}
	}
	return items
}

var passwordInURL = regexp.MustCompile(`(://)[^/@\s"]+@`)

// withoutSecrets hides what is sensitive or what users may have marked so, which Terraform cannot follow into
// state_params: the values of free-form parameters, such as an application's environment, and the credentials in a URL.
func (s *service) withoutSecrets(params map[string]any) map[string]any {
	shown := make(map[string]any, len(params))
	for code, value := range params {
		shown[code] = passwordInURL.ReplaceAllString(asText(value), "${1}***@")
	}
	for _, a := range s.parameters {
		members, grouped := parsed(shown[a.group]).(engine.Document)
		freeForm := a.Type == engine.JSON && a.Settings["form"] == ""
		switch {
		case asText(liveValue(a, params)) == "":
		case a.Sensitive && grouped:
			members[a.member], shown[a.group] = "***", members
		case a.Sensitive:
			shown[a.Wire] = "***"
		case freeForm:
			variables, _ := parsed(params[a.Wire]).(engine.Document)
			hidden := engine.Document{}
			for name := range variables {
				hidden[name] = "***"
			}
			shown[a.Wire] = hidden
		}
	}
	return shown
}

// placeOf finds the parameter of a form that takes an argument, and whether that is a group.
func placeOf(a parameter, form []client.Parameter) (index int, grouped bool) {
	if i := slices.IndexFunc(form, func(p client.Parameter) bool { return p.SvcOperationCfsParam == a.group }); i >= 0 {
		return i, true
	}
	return slices.IndexFunc(form, func(p client.Parameter) bool { return p.SvcOperationCfsParam == a.Wire }), false
}

// given is what the configuration says of an argument in one operation.
func (v visit) given(a parameter, operation string) any {
	if a.Settings["only_in"] == operation {
		return a.flag.Of(v.Values) && (!a.Trigger || v.Changed(a.path))
	}
	return a.spelt(a.in(v.Body))
}

// filled gives the value for each parameter of a form, or nil. A form's own
// values are only defaults, so the live ones come first: echoing it would reset them.
func (v visit) filled(operation string, form []client.Parameter, live map[string]any) []any {
	values := make([]any, len(form))
	for i, p := range form {
		values[i] = live[p.SvcOperationCfsParam]
		if values[i] == nil && (live != nil || p.IsRequired) {
			values[i] = defaultOf(p, live == nil)
		}
	}
	for _, a := range v.parameters {
		i, grouped := placeOf(a, form)
		given := v.given(a, operation)
		switch {
		case i < 0 || given == nil && (grouped || !v.Changed(a.path)):
		case grouped:
			members := memberDefaults(form[i])
			current, _ := parsed(values[i]).(engine.Document)
			maps.Copy(members, current)
			members[a.member], values[i] = given, members
		case given == nil:
			// The argument was removed. Without a default the live value goes again, since leaving it out might destroy a disk.
			if byDefault := defaultOf(form[i], false); byDefault != nil {
				values[i] = byDefault
			}
		default:
			values[i] = given
		}
	}
	return values
}

var notText = regexp.MustCompile(`^(integer|boolean|json|array|map)`)

// typed gives a value the type that the form declares, since defaults and live values may be text.
// It is nil for what the API shows in place of no value, and would not take back.
func typed(dataType string, members map[string]client.Member, value any) any {
	switch text := asText(value); {
	case value != nil && dataType == "string":
		return text
	case !notText.MatchString(dataType):
		return value
	case text == "" || text == "0" && dataType == "integer &gt; 0":
		return nil
	case text == "[{}]":
		return []any{}
	}
	group, isGroup := parsed(value).(engine.Document)
	if !isGroup {
		return parsed(value)
	}
	sent := engine.Document{}
	for key, member := range group {
		if declared := members[key].DataType; declared == nil {
			sent[key] = member
		} else if member = typed(*declared, nil, member); member != nil {
			sent[key] = member
		}
	}
	return sent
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
	return map[string]string{"boolean": "false", "integer": "0", "array": "[]", "array-map-fixed": "[]"}[strings.Split(p.DataType, " ")[0]]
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
		collect(a.in(v.Body))
		collect(a.in(v.Current))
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
