// Package watch hands state and events to readers without ever blocking the writer.
package watch

import (
	"context"
	"iter"
	"sync"
)

// Value holds the latest of something. A slow reader skips values but always gets the last one.
// The zero Value is ready to use. What it holds must not be changed after Set.
type Value[T any] struct {
	mu      sync.Mutex
	value   T
	changed chan struct{}
}

// Set replaces the value and wakes its readers.
func (v *Value[T]) Set(value T) {
	v.Update(func(T) T { return value })
}

// Update replaces the value with one made from it, atomically.
func (v *Value[T]) Update(change func(T) T) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.value = change(v.value)
	if v.changed != nil {
		close(v.changed)
		v.changed = nil
	}
}

// Get returns the present value.
func (v *Value[T]) Get() T {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.value
}

// Next returns the present value and a channel that closes when it is replaced.
func (v *Value[T]) Next() (T, <-chan struct{}) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.changed == nil {
		v.changed = make(chan struct{})
	}
	return v.value, v.changed
}

// All yields the present value and then each later one, until ctx ends.
func (v *Value[T]) All(ctx context.Context) iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			value, changed := v.Next()
			if !yield(value) {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
				return
			}
		}
	}
}
