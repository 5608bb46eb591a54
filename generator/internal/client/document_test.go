package client

import (
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

func TestNoOperationKeepsASharedID(t *testing.T) {
	ops := []*api.Operation{{ID: "delete", Method: "DELETE", Path: "/shelves/{id}"}, {ID: "delete", Method: "DELETE", Path: "/disks/{id}"}, {ID: "get", Method: "GET", Path: "/disks/{id}"}}
	d, _ := newDocument(ops)
	for i, want := range []string{"DeleteShelvesId", "DeleteDisksId", "Get"} {
		if got := d.methods[ops[i]]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
