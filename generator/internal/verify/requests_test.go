package verify

import (
	"net/url"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/tap"
	"github.com/tfsmith/tfsmith/provider/engine/decl"
)

func TestOwnListsFollowLinksThatTheSpecLacks(t *testing.T) {
	for body, want := range map[string]string{
		`{"_links":{"next":{"href":"/things?p=2"}}}`: "/things?p=2",
		`{"@odata.nextLink":"things?$skip=2"}`:       "/things?$skip=2",
		`{"links":{"next":null}}`:                    "",
	} {
		request := tap.Exchange{URL: url.URL{Path: "/things"}}
		more := turnPage(&request, tap.Exchange{Answer: []byte(body)}, &decl.Listing{}, 1, []any{"a"})
		if more != (want != "") || more && request.URL.String() != want {
			t.Errorf("%s leads to %s (%v), want %q", body, &request.URL, more, want)
		}
	}
}
