import { call } from '../../shared/core';
import type { Ref } from '../../shared/types/dsh';

// Calls may overtake each other, and the last word must be the one that counts.
let last = Promise.resolve();

function tell(ref: Partial<Ref>) {
  last = last.then(() => call('session.focus', ref)).catch(() => {});
}

/** Keeps notifications off a session while its window has the keyboard. Returns the function that ends this. */
export function reportFocus(ref: Ref): () => void {
  const done = new AbortController();
  addEventListener('focus', () => tell(ref), { signal: done.signal });
  addEventListener('blur', () => tell({}), { signal: done.signal });
  if (document.hasFocus()) tell(ref);
  return () => {
    done.abort();
    tell({});
  };
}
