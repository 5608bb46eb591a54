package tfschema

import (
	"bytes"
	"fmt"
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Decode reads a value that has the type of n. It does without tftypes, which checks all of a value again at each level.
func Decode(n *tree.Node, encoded *tfprotov6.DynamicValue) (tree.Value, error) {
	if encoded == nil {
		return tree.Value{}, nil
	}
	d := msgpack.GetDecoder()
	defer msgpack.PutDecoder(d)
	d.Reset(bytes.NewReader(encoded.MsgPack))
	v, err := decoder{d}.value(n)
	if err != nil {
		return v, fmt.Errorf("a value from the CLI does not fit the provider's schema: %w", err)
	}
	return v, nil
}

type decoder struct{ *msgpack.Decoder }

func (d decoder) value(n *tree.Node) (tree.Value, error) {
	code, err := d.PeekCode()
	switch {
	case err != nil:
		return tree.Value{}, err
	case code == msgpcode.Nil:
		return tree.Value{}, d.Skip()
	case msgpcode.IsExt(code): // whatever else it says of the value
		return tree.Unknown, d.Skip()
	case n.Wrapped() || n.Type == decl.List || n.Type == decl.Set:
		return d.list(n)
	case !n.IsScalar():
		return d.object(n)
	}
	text, err := d.scalar(n, code)
	return tree.ScalarOf(text), err
}

// list takes no blocks for null, since users have no other way to leave them out.
func (d decoder) list(n *tree.Node) (tree.Value, error) {
	length, err := d.DecodeArrayLen()
	if err != nil {
		return tree.Value{}, err
	}
	element, items := elementOf(n), make([]tree.Value, length)
	for i := range items {
		if items[i], err = d.value(element); err != nil {
			return tree.Value{}, err
		}
	}
	switch {
	case length == 0 && n.IsBlock:
		return tree.Value{}, nil
	case !n.Wrapped():
		return tree.ListOf(items), nil
	case length == 0:
		return tree.NoBlocks, nil
	}
	object := items[0]
	if length > 1 && object.Known() {
		object.Items = make([]tree.Value, length)
	}
	return object, nil
}

// object reads a map too.
func (d decoder) object(n *tree.Node) (tree.Value, error) {
	length, err := d.DecodeMapLen()
	if err != nil {
		return tree.Value{}, err
	}
	fields := make(map[string]tree.Value, length)
	for range length {
		name, err := d.DecodeString()
		if err != nil {
			return tree.Value{}, err
		}
		member := n.Member(name)
		if member == nil {
			return tree.Value{}, fmt.Errorf("there is no attribute %s", name)
		}
		if fields[name], err = d.value(member); err != nil {
			return tree.Value{}, err
		}
	}
	return tree.ObjectOf(fields), nil
}

func (d decoder) scalar(n *tree.Node, code byte) (string, error) {
	switch {
	case n.Type == decl.Bool:
		flag, err := d.DecodeBool()
		return strconv.FormatBool(flag), err
	case n.Type != decl.Integer && n.Type != decl.Number:
		return d.DecodeString()
	case code == msgpcode.Float || code == msgpcode.Double:
		number, err := d.DecodeFloat64()
		return jsonv.FormatNumber(big.NewFloat(number)), err
	case code == msgpcode.Uint64:
		number, err := d.DecodeUint64()
		return strconv.FormatUint(number, 10), err
	case !msgpcode.IsString(code):
		number, err := d.DecodeInt64()
		return strconv.FormatInt(number, 10), err
	}
	text, err := d.DecodeString()
	if number, ok := jsonv.ParseNumber(text); ok {
		text = jsonv.FormatNumber(number)
	}
	return text, err
}
