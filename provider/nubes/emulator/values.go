package emulator

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// read gives a parameter's text the type that the catalogue declares.
func (s *Server) read(service Service, p Parameter, text string) (any, error) {
	value, valid := s.typed(service, p, text)
	if !valid {
		return nil, notAllowed(p, text)
	}
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		members, isObject := item.(object)
		if p.Members != nil && !isObject {
			return nil, notAllowed(p, text)
		}
		if err := s.readMembers(service, p, members); err != nil {
			return nil, err
		}
	}
	return value, nil
}

func notAllowed(p Parameter, text string) error {
	return fmt.Errorf("параметр %s: value &#39;%s&#39; is not allowed", p.Code, text)
}

// readMembers puts a member's default where it is left out, however useless that is.
func (s *Server) readMembers(service Service, p Parameter, members object) (err error) {
	for _, member := range p.Members {
		given, sent := members[member.Code]
		if !sent {
			given = member.Default
		}
		if given == nil || sent && !member.hasTypeOf(given) {
			return notAllowed(member, textOf(given))
		}
		if members[member.Code], err = s.read(service, member, textOf(given)); err != nil {
			return err
		}
		if member.DataType == "" {
			members[member.Code] = given
		}
	}
	return nil
}

// hasTypeOf refuses, inside a group, a number or an array that is written as text, and the reverse.
func (p Parameter) hasTypeOf(value any) bool {
	_, isText := value.(string)
	return p.DataType == "" || isText == (p.DataType == "string" || p.DataType == "uuid")
}

func textOf(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	text, _ := json.Marshal(value)
	return string(text)
}

func (s *Server) typed(service Service, p Parameter, text string) (value any, valid bool) {
	allowed := p.allows(service, text)
	if p.Refers != 0 {
		target := s.find(text)
		return text, target != nil && target.ServiceID == p.Refers && target.Status != Deleted
	}
	switch p.DataType {
	case positive, natural:
		number, err := strconv.Atoi(text)
		return number, allowed && err == nil && p.includes(number)
	case "boolean":
		return text == "true", text == "true" || text == "false"
	case "map", group:
		var members object
		err := json.Unmarshal([]byte(text), &members)
		return members, err == nil && members != nil
	case "json", "array", groups:
		var items []any
		err := json.Unmarshal([]byte(text), &items)
		return items, allowed && err == nil && items != nil
	}
	return text, allowed
}

func (p Parameter) includes(number int) bool {
	return (number > 0 || number == 0 && p.DataType == natural) && (p.Max == 0 || p.Min <= number && number <= p.Max)
}

func (p Parameter) allows(service Service, text string) bool {
	return (p.OneOf == nil || slices.Contains(p.OneOf, text)) && regexp.MustCompile(p.Pattern).MatchString(text) &&
		(!p.Realm || slices.Contains(service.Realms, text))
}

// conflict finds a value that the instances which exist rule out.
func (s *Server) conflict(instance *Instance, p Parameter, value any) error {
	for _, other := range s.instances {
		if p.unique && other.ServiceID == instance.ServiceID && other.Status != Deleted && other.Params[p.Code] == value {
			return fmt.Errorf("%s is not unique", p.Code)
		}
	}
	given, _ := value.(object)
	live, _ := instance.Params[p.Code].(object)
	for _, member := range p.Members {
		if member.fixed && live != nil && live[member.Code] != given[member.Code] {
			return fmt.Errorf("%s cannot be changed", member.Code)
		}
	}
	return nil
}

// The rest writes the catalogue's entries. The forms give every default as text.

func textField(code string, byDefault any, oneOf ...string) Parameter {
	return Parameter{Code: code, DataType: "string", Default: byDefault, OneOf: oneOf}
}

func numberField(code string, byDefault any, least, most int, oneOf ...string) Parameter {
	p := Parameter{Code: code, DataType: positive, Default: byDefault, Min: least, Max: most, OneOf: oneOf}
	if least == 0 {
		p.DataType = natural
	}
	return p
}

func flagField(code, byDefault string) Parameter {
	return Parameter{Code: code, DataType: "boolean", Default: byDefault}
}

func referenceField(code string, service int) Parameter {
	return Parameter{Code: code, DataType: "uuid", Refers: service}
}

func groupField(code string, members ...Parameter) Parameter {
	return Parameter{Code: code, DataType: group, Members: members}
}

func (p Parameter) optional(id int) Parameter {
	p.ID = id
	return p
}

func (p Parameter) required(id int) Parameter {
	p.ID, p.Required = id, true
	return p
}

// forModify empties the defaults of a group's members, as modify forms do.
func (p Parameter) forModify() Parameter {
	p.Members = slices.Clone(p.Members)
	for i := range p.Members {
		p.Members[i].Default = ""
	}
	return p
}
