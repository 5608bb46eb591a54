package emulator

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const defaultPageSize = 1000

// position is an item's place in a list. A page token holds one, not an offset, so that
// deleting an item between two pages does not make the client miss another.
type position struct {
	time     int64
	sequence int64
}

func (p position) reversed() position { return position{-p.time, -p.sequence} }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.time, q.time), cmp.Compare(p.sequence, q.sequence))
}

func (p position) token() string {
	return base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%d,%d", p.time, p.sequence))
}

func parsePageToken(token string) (position, error) {
	var p position
	text, err := base64.StdEncoding.DecodeString(token)
	if err == nil {
		_, err = fmt.Sscanf(string(text), "%d,%d", &p.time, &p.sequence)
	}
	if err != nil {
		return p, invalidArgument("pageToken is not a token from this list")
	}
	return p, nil
}

type listItem struct {
	at       position
	document Object
}

// page filters and sorts items, and answers with those that the call asks for under key.
func (s *Server) page(c call, key string, items []listItem) (Object, error) {
	if filter := c.query.Get("filter"); filter != "" {
		name, ok := strings.CutPrefix(filter, "name=")
		if !ok {
			return nil, invalidArgument("filter must have the form name=<value>")
		}
		items = slices.DeleteFunc(items, func(item listItem) bool { return item.document.Text("name") != name })
	}
	if token := c.query.Get("pageToken"); token != "" {
		first, err := parsePageToken(token)
		if err != nil {
			return nil, err
		}
		items = slices.DeleteFunc(items, func(item listItem) bool { return item.at.compare(first) < 0 })
	}
	slices.SortFunc(items, func(a, b listItem) int { return a.at.compare(b.at) })

	size, err := strconv.Atoi(cmp.Or(c.query.Get("pageSize"), "0"))
	if err != nil || size < 0 {
		return nil, invalidArgument("pageSize must be a whole number, and not negative")
	}
	size = cmp.Or(size, defaultPageSize)
	if s.options.MaxPageSize > 0 {
		size = min(size, s.options.MaxPageSize)
	}

	answer := Object{}
	if len(items) > size {
		answer["nextPageToken"] = items[size].at.token()
		items = items[:size]
	}
	documents := make([]any, len(items))
	for i, item := range items {
		documents[i] = item.document
	}
	answer[key] = documents
	return answer, nil
}
