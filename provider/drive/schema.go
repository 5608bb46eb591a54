package drive

import (
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// Schema describes one kind of block.
type Schema struct {
	// Declared is the schema as the provider gave it.
	Declared *tfprotov6.Schema
	root     field
}

// field is an attribute or a nested block. If it is nested, its value is an object of its children, or a list, set or map of such.
type field struct {
	name                                    string
	typ                                     cty.Type
	required, optional, computed, writeOnly bool
	nested, block                           bool
	// group marks a single block that is never null.
	group    bool
	children []field
}

// Type is the type of the block's values.
func (s *Schema) Type() cty.Type { return s.root.typ }

func newSchema(declared *tfprotov6.Schema) *Schema {
	if declared == nil || declared.Block == nil {
		declared = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{}}
	}
	return &Schema{Declared: declared, root: nest(field{block: true}, fieldsOf(declared.Block), nil)}
}

var (
	attributeNestings = map[tfprotov6.SchemaObjectNestingMode]func(cty.Type) cty.Type{
		tfprotov6.SchemaObjectNestingModeList: cty.List, tfprotov6.SchemaObjectNestingModeSet: cty.Set, tfprotov6.SchemaObjectNestingModeMap: cty.Map,
	}
	blockNestings = map[tfprotov6.SchemaNestedBlockNestingMode]func(cty.Type) cty.Type{
		tfprotov6.SchemaNestedBlockNestingModeList: cty.List, tfprotov6.SchemaNestedBlockNestingModeSet: cty.Set, tfprotov6.SchemaNestedBlockNestingModeMap: cty.Map,
	}
)

func fieldsOf(block *tfprotov6.SchemaBlock) (fields []field) {
	for _, a := range block.Attributes {
		f := field{name: a.Name, required: a.Required, optional: a.Optional, computed: a.Computed, writeOnly: a.WriteOnly}
		if a.NestedType == nil {
			f.typ = typeOf(a.Type)
		} else {
			f = nest(f, fieldsOf(&tfprotov6.SchemaBlock{Attributes: a.NestedType.Attributes}), attributeNestings[a.NestedType.Nesting])
		}
		fields = append(fields, f)
	}
	for _, b := range block.BlockTypes {
		f := field{name: b.TypeName, optional: true, block: true, group: b.Nesting == tfprotov6.SchemaNestedBlockNestingModeGroup}
		fields = append(fields, nest(f, fieldsOf(b.Block), blockNestings[b.Nesting]))
	}
	return fields
}

func nest(f field, children []field, collection func(cty.Type) cty.Type) field {
	types := map[string]cty.Type{}
	for _, child := range children {
		types[child.name] = child.typ
	}
	f.nested, f.children, f.typ = true, children, cty.Object(types)
	if collection != nil {
		f.typ = collection(f.typ)
	}
	return f
}

// typeOf goes by JSON, in which both libraries write a type alike. A type that does not survive that accepts any value.
func typeOf(t tftypes.Type) cty.Type {
	text, _ := json.Marshal(t) // no text is no type, below
	if converted, err := ctyjson.UnmarshalType(text); err == nil {
		return converted
	}
	return cty.DynamicPseudoType
}

func (f *field) single() bool { return f.typ.IsObjectType() }

// in gives the field's value in an object, or null if there is no object.
func (f *field) in(object cty.Value) cty.Value {
	if !present(object) {
		return cty.NullVal(f.typ)
	}
	return object.GetAttr(f.name)
}

// objects gives those that a nested field's value consists of.
func (f *field) objects(v cty.Value) []cty.Value {
	if f.single() {
		return []cty.Value{v}
	}
	return elements(v)
}

func (s *Schema) null() cty.Value { return cty.NullVal(s.Type()) }
