package cache

import (
	"bytes"
	"encoding/gob"
	"maps"
	"sync"
)

// Table is one entry that holds many results, each under a hash of all that it was made from. It is safe for concurrent use.
type Table struct {
	cache   Cache
	name    string
	earlier map[string][]byte

	mu   sync.Mutex
	kept map[string][]byte
}

// Table reads the results of the last run.
func (c Cache) Table(name string) *Table {
	t := &Table{cache: c, name: name, kept: map[string][]byte{}}
	if gob.NewDecoder(bytes.NewReader(c.Get(name))).Decode(&t.earlier) != nil {
		t.earlier = nil
	}
	return t
}

// Find is nil unless the last run kept a result under the hash.
func (t *Table) Find(sum []byte) []byte { return t.earlier[string(sum)] }

// Keep is for every result of this run, whether it was found or made.
func (t *Table) Keep(sum, result []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept[string(sum)] = result
}

// Save drops what this run has not kept.
func (t *Table) Save() {
	if t.cache.folder != "" && !maps.EqualFunc(t.earlier, t.kept, bytes.Equal) {
		var entry bytes.Buffer
		_ = gob.NewEncoder(&entry).Encode(t.kept) // strings and bytes always encode
		t.cache.Put(t.name, entry.Bytes())
	}
}
