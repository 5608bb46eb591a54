package transport

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// Terraform does not tell a provider which values are sensitive or ephemeral. So the log
// has the outline of a request, which holds only what the provider's declarations say.

// log describes a request, which has either a response or an error.
func (c *Client) log(ctx context.Context, request *http.Request, state *Attempts, took time.Duration, response *http.Response, err error) {
	if c.Quiet {
		return
	}
	fields := map[string]any{"method": request.Method, "url": c.Secrets.Conceal(c.loggedURL(request, state)), "duration": took.Round(time.Millisecond).String()}
	if state.LoggedBody != "" {
		fields["body"] = state.LoggedBody
	}
	if err != nil {
		fields["error"] = c.Secrets.Conceal(err.Error())
		tflog.Debug(ctx, "API request failed", fields)
		return
	}
	fields["status"] = response.StatusCode
	tflog.Debug(ctx, "API request", fields)
}

func (c *Client) loggedURL(request *http.Request, state *Attempts) string {
	address := request.URL
	origin := address.Scheme + "://" + address.Host
	switch {
	case c.LogsValues:
		return address.Redacted()
	case request.Response != nil:
		return origin + "/" + Concealed // a redirect may repeat any value
	case state.Outline != "":
		return origin + state.Outline
	}
	return origin + address.EscapedPath() + QueryOutline(slices.Collect(maps.Keys(address.Query())))
}

// QueryOutline is a query with these parameters, and without their values.
func QueryOutline(names []string) string {
	var pairs []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		pairs = append(pairs, url.QueryEscape(name)+"="+Concealed)
	}
	return strings.TrimSuffix("?"+strings.Join(pairs, "&"), "?")
}

// BodyOutline copies a body without its values. Keys that are not declared, such as those of a map, are values too.
func BodyOutline(document any, declared map[string]bool) any {
	switch typed := document.(type) {
	case nil:
		return nil
	case jsonv.Document:
		members := jsonv.Document{}
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			shown := key
			if _, known := declared[key]; !known {
				shown = Concealed
			}
			members[shown] = BodyOutline(typed[key], declared)
		}
		return members
	case []any:
		members := make([]any, len(typed))
		for i, member := range typed {
			members[i] = BodyOutline(member, declared)
		}
		return members
	}
	return Concealed
}
