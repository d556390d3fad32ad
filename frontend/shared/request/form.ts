import type { Remembered } from '../memo.svelte';
import type { Request } from '../types/attention';
import type { Answer } from '../types/dsh';

/** What RequestView gives the form for each kind of request. */
export interface FormProps {
  request: Request;
  /** What the person has entered so far. */
  draft: Remembered;
  /** False while an answer would be ignored. */
  ready: boolean;
  answer(answer: Answer): void;
}

/** Sends a letter or digit to the form's text field, so that someone who just starts to type sets off no shortcut. */
export function startWriting(event: KeyboardEvent, field?: { focus(): void }) {
  if (/^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
    field?.focus();
    event.stopPropagation();
  }
}
