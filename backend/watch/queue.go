package watch

import (
	"context"
	"iter"
	"sync"
)

// Queue carries every item, in order, to one reader. Push never blocks. The zero Queue is ready to use.
type Queue[T any] struct {
	mu     sync.Mutex
	items  []T
	pushed Value[struct{}]
}

// Push adds an item.
func (q *Queue[T]) Push(item T) {
	q.mu.Lock()
	q.items = append(q.items, item)
	q.mu.Unlock()
	q.pushed.Set(struct{}{})
}

// Batches yields whatever has been pushed since the last batch, until ctx ends.
func (q *Queue[T]) Batches(ctx context.Context) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for range q.pushed.All(ctx) {
			q.mu.Lock()
			batch := q.items
			q.items = nil
			q.mu.Unlock()
			if len(batch) > 0 && !yield(batch) {
				return
			}
		}
	}
}

// All yields the items one by one, until ctx ends.
func (q *Queue[T]) All(ctx context.Context) iter.Seq[T] {
	return func(yield func(T) bool) {
		for batch := range q.Batches(ctx) {
			for _, item := range batch {
				if !yield(item) {
					return
				}
			}
		}
	}
}
