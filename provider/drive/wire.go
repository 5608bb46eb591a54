package drive

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// encoder keeps the first error of the values of one request.
type encoder struct{ err error }

func (e *encoder) encode(s *Schema, v cty.Value) *tfprotov6.DynamicValue {
	if v.IsNull() {
		v = s.null()
	}
	data, err := msgpack.Marshal(v, s.Type())
	if e.err == nil && err != nil {
		e.err = fmt.Errorf("a value does not fit the schema: %w", err)
	}
	return &tfprotov6.DynamicValue{MsgPack: data}
}

// send makes a call, unless its request could not be encoded.
func send[Request, Response any](ctx context.Context, e *encoder, call func(context.Context, *Request) (*Response, error), request *Request) (response *Response, err error) {
	if e.err != nil {
		return nil, e.err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the provider panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	response, err = call(ctx, request)
	if err == nil && response == nil {
		err = errors.New("the provider gave no answer")
	}
	return response, err
}

// decode gives null for a value that is missing or broken.
func (s *Schema) decode(given *tfprotov6.DynamicValue) (v cty.Value, ds Diagnostics) {
	var err error
	switch {
	case given == nil:
		return s.null(), nil
	case len(given.JSON) > 0:
		v, err = ctyjson.Unmarshal(given.JSON, s.Type())
	default:
		v, err = msgpack.Unmarshal(given.MsgPack, s.Type())
	}
	if err != nil {
		return s.null(), ValidObject.check(err)
	}
	return v, nil
}

// encodeKnown takes a loose configuration, in which nothing may be unknown.
func (e *encoder) encodeKnown(s *Schema, loose cty.Value) *tfprotov6.DynamicValue {
	config, err := s.Conform(loose)
	if err == nil && !config.IsWhollyKnown() {
		err = firstUnknown(config)
	}
	if err != nil {
		e.err = err
		return nil
	}
	return e.encode(s, config)
}
