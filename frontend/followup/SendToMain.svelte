<!-- Puts an answer, as the person edits it, into the parent session. -->
<script lang="ts">
  import Button from '../shared/Button.svelte';
  import { call, uuid } from '../shared/core';
  import Dialog from '../shared/Dialog.svelte';
  import { errorText, t } from '../shared/i18n';
  import { toast } from '../shared/toasts.svelte';
  import type { SendParams } from '../shared/types/api';
  import type { Ref } from '../shared/types/dsh';

  let { parent, text = $bindable(), onclose }: { parent: Ref; text: string; onclose(): void } = $props();

  let busy = $state(false);
  /** The same text keeps its id after a failure, so that it cannot arrive twice. */
  let failed = $state.raw<{ id: string; text: string; error: unknown }>();
  const disabled = $derived(busy || text.trim() === '');

  async function send(steer: boolean) {
    const message = { id: failed?.text === text ? failed.id : uuid(), text };
    busy = true;
    try {
      await call('session.send', { ref: parent, ...message, steer } satisfies SendParams);
      toast({ text: t('followup.main.sent') });
      onclose();
    } catch (error) {
      failed = { ...message, error };
    } finally {
      busy = false;
    }
  }
</script>

<Dialog title={t('followup.main')} {onclose}>
  <textarea class="field" bind:value={text} dir="auto" aria-label={t('followup.main.text')} data-autofocus></textarea>
  {#if failed}<p class="failure" role="alert">{errorText(failed.error)}</p>{:else}<p class="hint muted">{t('followup.main.hint')}</p>{/if}
  {#snippet actions()}
    <Button variant="ghost" onclick={onclose}>{t('common.cancel')}</Button>
    <Button {disabled} onclick={() => send(true)}>{t('followup.main.steer')}</Button>
    <Button variant="primary" {disabled} onclick={() => send(false)}>{t('followup.main.queue')}</Button>
  {/snippet}
</Dialog>

<style>
  textarea {
    display: block;
    width: 100%;
    height: clamp(48px, 80vh - 180px, 220px);
    resize: none;
  }
  .hint {
    font-size: var(--small);
    line-height: 17px;
  }
  @media (height < 300px) {
    .hint {
      display: none;
    }
  }
</style>
