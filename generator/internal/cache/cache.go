// Package cache keeps the results of slow steps between runs, outside the repository.
// Whatever goes wrong with it only costs time: a damaged entry counts as a missing one.
package cache

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// variable names the cache's folder, or is "off".
const variable = "TFSMITH_CACHE"

const (
	prefix = "tfsmith-entry-"
	// capacity is in bytes. A large provider takes a tenth of it.
	capacity = 512 << 20
)

// Cache is a folder of entries. The zero value keeps nothing.
type Cache struct {
	folder    string
	capacity  int64
	writeOnly bool
}

// Open returns the user's cache.
func Open() Cache {
	folder := os.Getenv(variable)
	if folder == "off" {
		return Cache{}
	}
	if folder == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return Cache{}
		}
		folder = filepath.Join(home, "tfsmith")
	}
	return Cache{folder: folder, capacity: capacity}
}

// WriteOnly returns a cache that finds nothing, and so has every entry made anew.
func (c Cache) WriteOnly() Cache {
	c.writeOnly = true
	return c
}

func (c Cache) path(name string) string {
	return filepath.Join(c.folder, fmt.Sprintf("%s%x", prefix, sha256.Sum256([]byte(name))))
}

// Sum is a hash that tells the parts apart.
func Sum(parts ...[]byte) []byte {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(fmt.Appendf(nil, "%d:", len(part)))
		hash.Write(part)
	}
	return hash.Sum(nil)
}

// Get returns what was last put under name, or nil.
func (c Cache) Get(name string) []byte {
	if c.folder == "" || c.writeOnly {
		return nil
	}
	entry, err := os.ReadFile(c.path(name))
	if err != nil || len(entry) < sha256.Size {
		return nil
	}
	sum, content := entry[:sha256.Size], entry[sha256.Size:]
	if !bytes.Equal(sum, Sum([]byte(name), content)) {
		return nil
	}
	_ = os.Chtimes(c.path(name), time.Time{}, time.Now()) // the time only decides what is dropped first
	return content
}

// Put stores content if it can, and drops the entries that have been unused for longest to make room.
func (c Cache) Put(name string, content []byte) {
	if c.folder == "" || os.MkdirAll(c.folder, 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(c.folder, prefix)
	if err != nil {
		return
	}
	// Get notices a write that fell short.
	_, _ = file.Write(Sum([]byte(name), content))
	_, _ = file.Write(content)
	if file.Close() != nil || os.Rename(file.Name(), c.path(name)) != nil {
		_ = os.Remove(file.Name())
	}
	c.trim()
}

func (c Cache) trim() {
	all, _ := os.ReadDir(c.folder)
	var entries []fs.FileInfo
	for _, entry := range all {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), prefix) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, entry := range entries {
		size += entry.Size()
		if size > c.capacity {
			_ = os.Remove(filepath.Join(c.folder, entry.Name())) // the next Put tries again
		}
	}
}
