package faults

import (
	"testing"

	"github.com/tfsmith/tfsmith/provider/fake"
)

// The cases use these names on most lines.
type (
	object  = fake.Object
	request = fake.Request
	answer  = fake.Answer
	hook    = fake.Hook
)

const writes = fake.Writes

var success, failure, encode, decode, patched = fake.Success, fake.Failure, fake.Encode, fake.Decode, fake.Patched

// server has the habits that cases share as its methods.
type server struct{ *fake.Server }

func newServer(t *testing.T) *server { return &server{fake.Start(t)} }
