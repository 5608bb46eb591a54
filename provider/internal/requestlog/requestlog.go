// Package requestlog remembers the requests that an emulator answered, for tests to inspect.
package requestlog

import (
	"net/http"
	"net/url"
	"slices"
	"sync"
)

// Entry is one answered request.
type Entry struct {
	Method      string
	Path        string // as sent, so still escaped
	Query       url.Values
	Header      http.Header
	Body        string
	OperationID string // the OpenAPI operation that matched, if any
	Status      int
}

// Log is a list of entries that is safe for concurrent use. Its zero value is empty.
type Log struct {
	mu      sync.Mutex
	entries []Entry
}

// Add records that r, whose body has already been read, was answered with status.
func (l *Log) Add(r *http.Request, body []byte, operationID string, status int) {
	entry := Entry{
		Method:      r.Method,
		Path:        r.URL.EscapedPath(),
		Query:       r.URL.Query(),
		Header:      r.Header.Clone(),
		Body:        string(body),
		OperationID: operationID,
		Status:      status,
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, entry)
}

// Entries returns, oldest first, the requests for the given operations, or all if none is given.
func (l *Log) Entries(operationIDs ...string) []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	var entries []Entry
	for _, entry := range l.entries {
		if len(operationIDs) == 0 || slices.Contains(operationIDs, entry.OperationID) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Reset empties the log.
func (l *Log) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = nil
}
