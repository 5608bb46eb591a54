package tfschema

import (
	"bytes"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Encode gives a value the type of n. What is write-only becomes null.
func Encode(n *tree.Node, v tree.Value) *tfprotov6.DynamicValue {
	return encoded(func(e encoder) { e.value(n, v) })
}

func encoded(write func(encoder)) *tfprotov6.DynamicValue {
	var buffer bytes.Buffer
	e := msgpack.GetEncoder()
	defer msgpack.PutEncoder(e)
	e.Reset(&buffer)
	write(encoder{e})
	return &tfprotov6.DynamicValue{MsgPack: buffer.Bytes()}
}

// encoder writes to memory, which cannot fail.
type encoder struct{ *msgpack.Encoder }

// unknown is an extension of type 0 with one byte.
var unknown = msgpack.RawMessage{msgpcode.FixExt1, 0, 0}

func (e encoder) value(n *tree.Node, v tree.Value) {
	switch {
	case IsWriteOnly(n):
		_ = e.EncodeNil()
	case v.IsNoBlocks():
		_ = e.EncodeArrayLen(0)
	case v.Null():
		e.null(n)
	case v.Unknown():
		_ = unknown.EncodeMsgpack(e.Encoder)
	case n.Type == decl.Object:
		e.object(n, v)
	case n.Type == decl.Map:
		_ = e.EncodeMapLen(len(v.Fields))
		for _, key := range slices.Sorted(maps.Keys(v.Fields)) {
			_ = e.EncodeString(key)
			e.value(n.Elem, v.Fields[key])
		}
	case n.Streamed:
		e.stream(n, v)
	case n.Elem != nil:
		_ = e.EncodeArrayLen(len(v.Items))
		for _, item := range v.Items {
			e.value(n.Elem, item)
		}
	default:
		e.scalar(n, v.Text)
	}
}

func (e encoder) stream(n *tree.Node, v tree.Value) {
	count := 0
	members := encoded(func(e encoder) {
		for member := range v.Stream() {
			e.value(n.Elem, member)
			count++
		}
	})
	_ = e.EncodeArrayLen(count)
	_ = msgpack.RawMessage(members.MsgPack).EncodeMsgpack(e.Encoder)
}

func (e encoder) null(n *tree.Node) {
	if repeats(n) {
		_ = e.EncodeArrayLen(0)
	} else {
		_ = e.EncodeNil()
	}
}

func (e encoder) object(n *tree.Node, v tree.Value) {
	if n.Wrapped() {
		_ = e.EncodeArrayLen(1)
	}
	_ = e.EncodeMapLen(len(n.Children))
	for _, child := range n.Children {
		_ = e.EncodeString(child.Name)
		e.value(child, v.Fields[child.Name])
	}
}

func (e encoder) scalar(n *tree.Node, text string) {
	switch n.Type {
	case decl.Bool:
		_ = e.EncodeBool(text == "true")
	case decl.Integer, decl.Number:
		e.number(text)
	default:
		_ = e.EncodeString(text)
	}
}

// number uses text for what neither an int64 nor a float64 holds exactly.
func (e encoder) number(text string) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		_ = e.EncodeInt(whole)
		return
	}
	number, ok := jsonv.ParseNumber(text)
	if !ok {
		_ = e.EncodeNil()
	} else if fraction, accuracy := number.Float64(); accuracy == big.Exact && !number.IsInt() {
		_ = e.EncodeFloat64(fraction)
	} else {
		_ = e.EncodeString(jsonv.FormatNumber(number))
	}
}
