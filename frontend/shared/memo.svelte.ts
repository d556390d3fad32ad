import { call } from './core';
import { toastError } from './toasts.svelte';
import type { Memo } from './types/api';

/** Text that the core does not have yet, by key. What it refused stays, for as long as the window does. */
const unsaved = new Map<string, string>();
const writing = new Set<string>();

// One write per key is under way at a time, so writes keep their order and fast typing is coalesced.
async function put(key: string, text: string) {
  unsaved.set(key, text);
  if (writing.has(key)) return;
  writing.add(key);
  for (let written: string | undefined; unsaved.has(key) && written !== unsaved.get(key); ) {
    written = unsaved.get(key);
    try {
      await call('memo.put', { key, text: written } satisfies Memo);
      if (unsaved.get(key) === written) unsaved.delete(key);
    } catch (error) {
      toastError(error);
    }
  }
  writing.delete(key);
}

/** Text that outlives its window, such as a draft. With no key it is kept only in memory. */
export class Remembered {
  #key: string | undefined;
  #text = $state('');
  #touched = false;
  /** Resolves once the stored text is in. */
  readonly loaded: Promise<void>;

  constructor(key?: string) {
    this.#key = key;
    this.loaded = key === undefined ? Promise.resolve() : this.#load(key).catch(toastError);
  }

  async #load(key: string) {
    const stored = await (unsaved.get(key) ?? call<Memo>('memo.get', { key }).then((memo) => memo.text ?? ''));
    if (!this.#touched) this.#text = stored;
  }

  get text() {
    return this.#text;
  }

  set text(text: string) {
    this.#touched = true;
    this.#text = text;
    if (this.#key !== undefined) void put(this.#key, text);
  }
}
