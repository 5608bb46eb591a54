package upstream

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/source"
)

const fetchTimeout = 2 * time.Minute

// web finds further files beside the place to which the main file's URL leads.
func web(ctx context.Context, address string) (place, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("url is no http or https URL")
	}
	client := &http.Client{Timeout: fetchTimeout}
	return func(path string) ([]byte, error) {
		target := base.ResolveReference(&url.URL{Path: path})
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
		if err != nil {
			return nil, err
		}
		response, err := client.Do(request)
		if err != nil {
			return nil, err
		}
		defer func() { _ = response.Body.Close() }() // it has been read, or is not wanted
		switch {
		case response.StatusCode == http.StatusNotFound:
			return nil, fmt.Errorf("%s answered %s: %w", target.Redacted(), response.Status, fs.ErrNotExist)
		case response.StatusCode != http.StatusOK:
			return nil, fmt.Errorf("%s answered %s", target.Redacted(), response.Status)
		case path == "":
			base = response.Request.URL
		}
		return source.ReadAll(response.Body, response.ContentLength)
	}, nil
}
