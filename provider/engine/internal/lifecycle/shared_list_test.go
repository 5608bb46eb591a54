package lifecycle

import (
	"context"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/internal/rest"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

func TestSharedListReadsOnlyPagesThatPay(t *testing.T) {
	const onAPage = 50
	for _, c := range []struct{ objects, listed, mostRequests int }{
		{1, 5000, 1}, {2, 5000, 2}, {5, 5000, 15}, {100, 100_000, 120}, {500, 500, 25}, {5000, 5000, 250}, {2500, 5000, 250},
	} {
		requests, at := 0, 0
		list := &sharedList{turn: make(chan struct{}, 1),
			index: rest.Index{Operation: &decl.Operation{Match: []decl.Match{{At: decl.Path{"id"}, Attribute: "id"}}}, Root: tree.NewRoot([]decl.Attribute{{Name: "id"}}, true)},
			next: func(context.Context) (items []any, more bool) {
				for requests++; len(items) < onAPage; at++ {
					items = append(items, jsonv.Document{"id": strconv.Itoa(at)})
				}
				return items, at < c.listed
			}}
		for _, number := range rand.New(rand.NewPCG(1, 2)).Perm(c.listed)[:c.objects] {
			id := strconv.Itoa(number)
			if found := list.matching(t.Context(), tree.ObjectOf(nil).With("id", tree.ScalarOf(id))); found == nil {
				requests++
			} else if len(found) != 1 || jsonv.Member(found[0], "id") != id {
				t.Fatalf("found %v for %s", found, id)
			}
		}
		if requests > c.mostRequests {
			t.Errorf("%d objects among %d cost %d requests, want at most %d", c.objects, c.listed, requests, c.mostRequests)
		}
	}
}
