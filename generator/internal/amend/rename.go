package amend

import (
	"fmt"
	"strings"
)

// Rename gives the key at a path another name.
func Rename(text []byte, name string, path ...string) ([]byte, error) {
	body := strings.TrimPrefix(string(text), byteOrderMark)
	d, err := parse(body)
	if err != nil {
		return nil, fmt.Errorf("the mapping cannot be edited: %w", err)
	}
	refusal := fmt.Errorf("cannot rename %s; write %s there yourself", strings.Join(path, "."), name)
	at := d.place(path)
	if len(at.rest) > 0 || at.key == nil {
		return nil, refusal
	}
	if taken, _ := child(at.parent, name); taken != nil {
		return nil, refusal
	}
	next, err := parse(d.splice(d.start(at.key), d.end(at.key), Quote(name)))
	at.key.Value = name
	if err != nil || !equal(expand(next.root), expand(d.root)) {
		return nil, refusal
	}
	return []byte(string(text[:len(text)-len(body)]) + next.text), nil
}
