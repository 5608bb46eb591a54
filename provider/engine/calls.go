package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Decode reads the JSON answer to a call of the generated client.
//
//	shelf, err := engine.Decode[client.Shelf](api.GetShelf(ctx, id))
func Decode[T any](response *http.Response, err error) (T, error) {
	var decoded T
	a, err := transport.ReadAnswer(response, err)
	if err = errors.Join(err, a.Malformed); err != nil {
		return decoded, err
	}
	if a.Status >= http.StatusMultipleChoices { // the engine's own client has reported that
		return decoded, fmt.Errorf("%s %s answered %s", a.Method, a.URL.EscapedPath(), response.Status)
	}
	if err := jsonv.Into(a.Body, &decoded); err != nil {
		return decoded, fmt.Errorf("%s %s: the answer has an unexpected shape: %w", response.Request.Method, a.URL.EscapedPath(), err)
	}
	return decoded, nil
}

// ListAll reads a list to its end, with the engine's paging. request asks for the list, and is made once for each page.
//
//	shelves, err := engine.ListAll[client.Shelf](ctx, step, listing, func(ctx context.Context) (*http.Response, error) {
//		return api.ListShelves(ctx)
//	})
func ListAll[T any](ctx context.Context, step *Step, listing Listing, request Request) ([]T, error) {
	items, err := overlay.ListIn(ctx, step, listing, request)
	if err != nil {
		return nil, err
	}
	var decoded []T
	if err := jsonv.Into(items, &decoded); err != nil {
		return nil, fmt.Errorf("the list's items have an unexpected shape: %w", err)
	}
	return decoded, nil
}
