<!-- A message box. Enter sends and Shift+Enter breaks the line. The text stays until `onsend` has succeeded. -->
<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { onMount, type Snippet } from 'svelte';
  import Button from './Button.svelte';
  import { uuid } from './core';
  import { errorText, t } from './i18n';
  import { composing, mod } from './keys';
  import { Remembered } from './memo.svelte';
  import TextArea from './TextArea.svelte';

  interface Props {
    /** The key under which the draft is kept across windows and restarts. */
    memo?: string;
    /** Also the field's name for screen readers. */
    placeholder: string;
    /** `id` stays the same when the same text is sent again after a failure. `alternate` means Mod+Enter. */
    onsend(text: string, how: { id: string; alternate: boolean }): Promise<unknown>;
    onescape?(): void;
    /** For a caller that keeps the draft itself. */
    onchange?(text: string): void;
    /** Sending is off, but the person can still type. */
    disabled?: boolean;
    autofocus?: boolean;
    /** Further controls, beside the send button. */
    children?: Snippet;
  }

  let { memo, placeholder, onsend, onescape, onchange, disabled = false, autofocus = false, children }: Props = $props();

  const key = $derived(memo);
  const draft = $derived(new Remembered(key));
  let field: TextArea;
  let sending = $state.raw<Remembered>();
  let failed = $state.raw<{ draft: Remembered; text: string; id: string; error: unknown }>();
  const ready = $derived(!disabled && sending !== draft && draft.text.trim() !== '');

  export const focus = () => field.focus();

  export function setText(text: string) {
    draft.text = text;
  }

  export async function send(alternate = false) {
    if (!ready) return;
    const from = draft;
    const { text } = from;
    const id = failed?.draft === from && failed.text === text ? failed.id : uuid();
    sending = from;
    failed = undefined;
    try {
      await onsend(text, { id, alternate });
      // What was typed meanwhile stays.
      if (from.text.startsWith(text)) from.text = from.text.slice(text.length);
    } catch (error) {
      failed = { draft: from, text, id, error };
    } finally {
      sending = undefined;
    }
  }

  function onkeydown(event: KeyboardEvent) {
    if (composing(event)) {
      event.stopPropagation();
    } else if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      if (!event.repeat) void send(mod(event));
    } else if (event.key === 'Escape' && onescape) {
      event.preventDefault();
      onescape();
    }
  }

  $effect(() => onchange?.(draft.text));

  onMount(() => {
    if (autofocus) focus();
  });
</script>

<div class="composer">
  {#if failed?.draft === draft}<p class="failure" role="alert">{errorText(failed.error)}</p>{/if}
  <div class="field">
    <div class="text">
      <TextArea bind:this={field} bind:value={draft.text} {placeholder} aria-label={placeholder} data-autofocus {onkeydown} />
    </div>
    {@render children?.()}
    <Button small variant={ready ? 'primary' : 'ghost'} icon={ArrowUp} label={t('common.send')} keys="Enter" disabled={!ready} onclick={() => send()} />
  </div>
</div>

<style>
  .composer {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }
  .field {
    display: flex;
    gap: 4px;
    align-items: flex-end;
    padding: 7px 7px 7px 12px;
    border-radius: var(--radius-large);
  }
  .text {
    flex: 1;
    min-width: 0;
    padding: 2px 0;
  }
</style>
