package tfschema

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
)

func everyShape() *tree.Node {
	inner := []decl.Attribute{{Name: "n", Type: decl.Number, Mode: decl.Optional}}
	object := &decl.Attribute{Type: decl.Object, Attributes: inner}
	all := []decl.Attribute{
		{Name: "text"}, {Name: "flag", Type: decl.Bool}, {Name: "numbers", Type: decl.List, Element: &decl.Attribute{Type: decl.Number}},
		{Name: "set", Type: decl.Set, Element: object}, {Name: "map", Type: decl.Map, Element: object}, {Name: "one", Type: decl.Object, Attributes: inner},
		{Name: "block", Type: decl.Object, Block: decl.ListBlock, Attributes: inner}, {Name: "blocks", Type: decl.List, Block: decl.ListBlock, Element: object},
		{Name: "plain", Type: decl.Object, Block: decl.AttributeBlock, Attributes: inner},
	}
	for i := range all {
		all[i].Mode = decl.Optional
	}
	return tree.NewRoot(all, false)
}

// HashiCorp's own reader is the judge of each conversion.
func TestValuesSurviveTheProtocol(t *testing.T) {
	root := everyShape()
	kind := Block(root, "", "").ValueType()
	for _, text := range []string{
		`{"block": [], "blocks": []}`,
		`{"text": "", "flag": false, "numbers": [], "set": [], "map": {}, "one": {}, "block": [], "blocks": [], "plain": []}`,
		`{"text": "ü\u0000", "flag": true, "set": [{"n": 1}, {}], "map": {"": {"n": 2}, "a.b": null}, "block": [{"n": 3}], "blocks": [{}, {"n": 4}], "plain": [{"n": 5}]}`,
		`{"numbers": [0, -1, 255, -129, 4294967296, 9223372036854775807, -9223372036854775808, 18446744073709551615, 1e30, 0.5, 0.1, -1e-30, 1.0, null], "block": [], "blocks": []}`,
	} {
		want, err := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(kind)
		if err != nil {
			t.Fatal(err)
		}
		expect := func(what string, encoded *tfprotov6.DynamicValue, err error) {
			t.Helper()
			if err != nil {
				t.Fatalf("%s of %s: %v", what, text, err)
			}
			if got, err := encoded.Unmarshal(kind); err != nil || !got.Equal(want) {
				t.Errorf("%s of %s is %v, %v", what, text, got, err)
			}
		}
		stored, err := FromStored(root, []byte(text))
		expect("the stored form", stored, err)
		sent, _ := tfprotov6.NewDynamicValue(kind, want)
		decoded, err := Decode(root, &sent)
		expect("the round trip", Encode(root, decoded), err)
	}
}

func TestRefinedUnknownIsUnknown(t *testing.T) {
	root := tree.NewRoot([]decl.Attribute{{Name: "a"}, {Name: "b"}}, false)
	sent := cty.ObjectVal(map[string]cty.Value{"a": cty.UnknownVal(cty.String).Refine().NotNull().StringPrefix("https://").NewValue(), "b": cty.StringVal("next")})
	encoded, _ := ctymsgpack.Marshal(sent, sent.Type())
	v, err := Decode(root, &tfprotov6.DynamicValue{MsgPack: encoded})
	if err != nil || !v.At("a").Unknown() || v.At("b").Text != "next" {
		t.Fatalf("got %v, %v", v, err)
	}
	back, err := Encode(root.Child("a"), v.At("a")).Unmarshal(tftypes.String)
	if err != nil || back.IsKnown() {
		t.Errorf("got back %v, %v", back, err)
	}
}

func TestStoredStateLosesNothingThatTheSchemaHas(t *testing.T) {
	root := everyShape()
	stored, err := FromStored(root, []byte(`{"gone": 1, "text": 7, "flag": "true", "numbers": ["1"], "block": [{"n": 1}, {"n": 2}]}`))
	if err != nil {
		t.Fatal(err)
	}
	kind := Block(root, "", "").ValueType()
	want, _ := tfprotov6.RawState{JSON: []byte(`{"text": "7", "flag": true, "numbers": [1], "block": [{"n": 1}, {"n": 2}], "blocks": []}`)}.Unmarshal(kind)
	if got, err := stored.Unmarshal(kind); err != nil || !got.Equal(want) {
		t.Errorf("got %v, %v", got, err)
	}
	for text, place := range map[string]string{`{"one": {"n": "secret"}}`: "one.n", `{"text": {}}`: "text", `{"set": {}}`: "set", `{"map": []}`: "map", `{"flag": "secret"}`: "flag"} {
		if _, err := FromStored(root, []byte(text)); err == nil || !strings.HasPrefix(err.Error(), place+" ") || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gives the error %v", text, err)
		}
	}
}
