// Package memo spares repeated work. The blocks of a large API have the same few hundred names and texts, thousands of times.
package memo

import "sync"

// Of keeps each result of compute for as long as the process lasts.
func Of[K comparable, V any](compute func(K) V) func(K) V {
	var known sync.Map
	return func(key K) V {
		result, found := known.Load(key)
		if !found {
			result, _ = known.LoadOrStore(key, compute(key))
		}
		return result.(V)
	}
}
