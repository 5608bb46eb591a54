package lifecycle

import (
	"iter"
	"sync"

	"github.com/tfsmith/tfsmith/provider/engine/internal/overlay"
)

// Types has a provider's types of one kind, and compiles each on its first use.
type Types[T any] struct {
	// fresh compiles each type anew.
	fresh   []func() *T
	inOrder []func() *T
	byName  map[string]func() *T
}

func typesOf[D, T any](p *overlay.Provider, declared []D, nameOf func(D) string, compile func(D) *T) Types[T] {
	types := Types[T]{byName: make(map[string]func() *T, len(declared))}
	for _, d := range declared {
		fresh := func() *T { return compile(d) }
		kept := sync.OnceValue(fresh)
		types.fresh, types.inOrder, types.byName[p.Name+"_"+nameOf(d)] = append(types.fresh, fresh), append(types.inOrder, kept), kept
	}
	return types
}

// Find takes the name that users write. It is nil if there is no such type.
func (t Types[T]) Find(typeName string) *T {
	if compiled := t.byName[typeName]; compiled != nil {
		return compiled()
	}
	return nil
}

func (t Types[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, compiled := range t.inOrder {
			if !yield(compiled()) {
				return
			}
		}
	}
}
