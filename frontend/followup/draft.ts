import { call } from '../shared/core';
import { toastError } from '../shared/toasts.svelte';

/** Hands a follow-up's draft to the core as it is typed: one write at a time, the latest text winning. */
export class DraftWriter {
  #id: string;
  #written: string;
  #wanted: string;
  #writing: Promise<void> | undefined;

  constructor(id: string, stored: string) {
    this.#id = id;
    this.#written = this.#wanted = stored;
  }

  get text() {
    return this.#wanted;
  }

  write(text: string) {
    this.#wanted = text;
    this.#writing ??= this.#drain().finally(() => (this.#writing = undefined));
  }

  /** Resolves once no write is under way that could overtake a send. */
  async settled() {
    await this.#writing;
  }

  async #drain() {
    while (this.#written !== this.#wanted) {
      this.#written = this.#wanted;
      await call('followup.draft', { id: this.#id, text: this.#written }).catch(toastError);
    }
  }
}
