package mock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// slot is one part of an address.
type slot struct {
	api.Param
	// attribute may be nil for a part of the read's path.
	attribute *model.Attribute
}

func (s slot) inPath() bool { return s.In == "path" }

// slotsOf lists the parameters of the read's path, and what else the read needs. The object's own id comes last.
func slotsOf(r *model.Resource) []slot {
	var path, others []slot
	for i, p := range r.Read.API.PathParams() {
		path = append(path, slot{p, r.Read.Params[i].Attribute.Attribute})
	}
	parts := slices.DeleteFunc(slices.Clone(r.Identity), func(part model.Ref) bool { return !sends(r.Read, part.Attribute) })
	for _, m := range r.Read.Match {
		parts = append(parts, m.Attribute)
	}
	for _, part := range parts {
		if part.Attribute != nil && slotFor(slices.Concat(path, others), part.Attribute) < 0 {
			others = append(others, slot{api.Param{Name: part.Name, Schema: part.Schema}, part.Attribute})
		}
	}
	if len(parts) > 0 && slotFor(others, parts[len(parts)-1].Attribute) < 0 {
		return append(others, path...)
	}
	return append(path, others...)
}

func sends(op *model.Operation, a *model.Attribute) bool {
	return inBody(op, a) || slices.ContainsFunc(op.Params, func(p model.Param) bool { return p.Attribute.Attribute == a })
}

func inBody(op *model.Operation, a *model.Attribute) bool {
	return slices.ContainsFunc(op.Body, func(part model.BodyPart) bool { return part.Attribute.Attribute == a })
}

// slotFor is -1 if the attribute is no part of the address.
func slotFor(slots []slot, a *model.Attribute) int {
	return slices.IndexFunc(slots, func(s slot) bool { return s.attribute != nil && s.attribute.Path() == a.Path() })
}

// addressIn gives the address, as far as a request to op has it in its parameters and parts.
func (st *store) addressIn(op *model.Operation, c *call) []string {
	address := make([]string, len(st.slots))
	for _, given := range c.sentBy(op) {
		if i := slotFor(st.slots, given.Attribute); i >= 0 && address[i] == "" {
			address[i] = jsonv.PlainText(given.value)
		}
	}
	for i, wanted := range st.slots {
		for j, p := range op.Params[:len(c.path)] {
			if wanted.inPath() && !st.namesOther(p, wanted) && shape.Prefix(op.Path, p.Name) == shape.Prefix(st.Read.Path, wanted.Name) {
				address[i] = c.path[j]
			}
		}
	}
	return address
}

// namesOther reports a parameter that stands where the read has a part of the address, and that the spec calls after another property.
func (st *store) namesOther(p model.Param, wanted slot) bool {
	a := p.Attribute.Attribute
	return a != nil && slotFor(st.slots, a) < 0 && p.Name != wanted.Name && shape.Fold(p.Name) == shape.Fold(a.Wire)
}

// within reports whether the object has each part of an address that is given.
func (o *stored) within(address []string) bool {
	return slices.EqualFunc(address, o.address, func(part, own string) bool { return part == "" || part == own })
}

func (st *store) find(address []string) *stored {
	for _, o := range st.objects {
		if slices.Equal(o.address, address) {
			return o
		}
	}
	return nil
}

// locate finds the object of a request. One that lacks the object's id may have another of its values, or a member, in its place.
func (st *store) locate(op *model.Operation, c *call) (*stored, []string) {
	address := st.addressIn(op, c)
	last := len(address) - 1
	if last >= 0 && address[last] == "" && st.idPath != nil {
		address[last] = jsonv.PlainText(jsonv.At(st.objectIn(op, c), st.idPath))
	}
	if !slices.Contains(address, "") {
		return st.find(address), address
	}
	for _, o := range st.objects {
		hasOther := slices.ContainsFunc(c.sentBy(op), func(given sent) bool {
			return given.Type.Scalar() && slotFor(st.slots, given.Attribute) < 0 && !isMemberOf(op, given.Attribute) && jsonv.PlainText(o.get(given.Attribute)) == jsonv.PlainText(given.value)
		})
		if o.within(address) && (address[last] != "" || hasOther || st.isNamed(o, st.objectIn(op, c)) || st.Singleton || o.hasMember(op, c)) {
			return o, o.address
		}
	}
	return nil, address
}

// isNamed reports a body that has the name by which the object is looked up.
func (st *store) isNamed(o *stored, body any) bool {
	if st.Lookup == nil {
		return false
	}
	name := jsonv.PlainText(jsonv.At(body, st.Lookup.Attribute.PropertyPath()))
	return name != "" && name == jsonv.PlainText(o.get(st.Lookup.Attribute.Attribute))
}

// propertyFor finds the property that repeats a part of the address, if there is one.
func (st *store) propertyFor(index int) []string {
	s := st.slots[index]
	switch {
	case !s.inPath() && s.attribute.Wire != "":
		return s.attribute.PropertyPath()
	case index == len(st.slots)-1 && !st.Singleton:
		return st.idPath
	case shape.Generic(s.Name) && !st.Singleton || st.picks():
		return nil
	}
	found := guess.Namesakes("", s.Param, st.read, st.written[0]).Best()
	if slices.Equal(found, st.idPath) {
		return nil // a parent's id is not the object's
	}
	return found
}

// identify completes an address from a new object, or with new ids, and puts its parts into the object.
func (st *store) identify(address []string, value any) {
	_, isObject := value.(object)
	for i, s := range st.slots {
		var property []string
		if isObject {
			property = st.propertyFor(i)
		}
		if address[i] == "" && property != nil {
			address[i] = jsonv.PlainText(jsonv.At(value, property))
		}
		if address[i] == "" && (s.inPath() || i == len(address)-1 || !s.attribute.Input()) {
			id := st.newID(s.Schema, property)
			address[i] = strings.NewReplacer("**", id, "*", id).Replace(cmp.Or(s.Segments, "*"))
		}
		if property != nil && jsonv.At(value, property) == nil && address[i] != "" {
			jsonv.Put(value, property, fromText(cmp.Or(shape.At(st.read, property), s.Schema), address[i]))
		}
	}
}

func (st *store) newID(schema *api.Schema, property []string) string {
	st.server.sequence++
	if own := shape.At(st.read, property); property != nil && own != nil && saysMore(own, schema) {
		schema = own
	}
	return jsonv.PlainText(newID(schema, st.server.sequence))
}

// saysMore reports whether an id's property limits it further than its path parameter, which is often just text.
func saysMore(property, param *api.Schema) bool {
	return param == nil || param.Kind == api.String && (param.Format+param.Pattern == "" || property.Kind == api.Integer || property.Pattern != "")
}

func (o *stored) id(st *store) any {
	if len(o.address) == 0 {
		return nil
	}
	return fromText(st.slots[len(o.address)-1].Schema, o.address[len(o.address)-1])
}
