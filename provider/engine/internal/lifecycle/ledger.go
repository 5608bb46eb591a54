package lifecycle

import (
	"sync"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// ledger is what one provider process knows of objects across their entries in state. Terraform
// shows a provider one entry at a time, and two of them may stand for the same object.
type ledger struct {
	mu      sync.Mutex
	objects map[string]*record
	// firstWait is when a refresh first waited for other entries to be read.
	firstWait time.Time
}

type record struct {
	// claimed says that this process made or adopted the object.
	claimed bool
	// deleted says that this process has deleted it.
	deleted bool
	// state is the entry that a destroy removed without deleting the object. Under a name,
	// it is the entry that a destroy would remove so.
	state tree.Value
	// adoptedAt is the latest adoption among the entries that were read.
	adoptedAt int64
	// written is, under the key of a read, what the latest write has changed in its answer.
	written jsonv.Change
	// respelt is, under an address as users spell it, the private state that has the API's spelling.
	respelt *PrivateState
	// kept and destroyed say what this plan does with the object's entries.
	kept, destroyed bool
}

func (l *ledger) edit(address string, change func(*record)) (after record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.objects == nil {
		l.objects = map[string]*record{}
	}
	if l.objects[address] == nil {
		l.objects[address] = &record{}
	}
	change(l.objects[address])
	return *l.objects[address]
}

func (l *ledger) get(address string) record { return l.edit(address, func(*record) {}) }

// claim reports whether the object was not claimed before.
func (l *ledger) claim(address string) (first bool) {
	l.edit(address, func(r *record) { first, r.claimed = !r.claimed, true })
	return first
}

func (l *ledger) claimed(address string) bool { return l.get(address).claimed }

func (l *ledger) leaveBehind(address string, state tree.Value) {
	l.edit(address, func(r *record) { r.state = state })
}

func (l *ledger) leftBehind(address string) tree.Value { return l.get(address).state }

func (l *ledger) noteAdoption(address string, at int64) {
	l.edit(address, func(r *record) { r.adoptedAt = max(r.adoptedAt, at) })
}

// notePlan reports whether the plan both keeps the object and destroys it.
func (l *ledger) notePlan(address string, destroys bool) (contradicts bool) {
	r := l.edit(address, func(r *record) { r.kept, r.destroyed = r.kept || !destroys, r.destroyed || destroys })
	return r.kept && r.destroyed
}

// remainingWait shares one wait among all refreshes.
func (l *ledger) remainingWait(length time.Duration) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.firstWait.IsZero() {
		l.firstWait = time.Now()
	}
	return length - time.Since(l.firstWait)
}
