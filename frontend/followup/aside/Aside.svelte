<!-- The window in its read-only mode. With a seed, it began as a follow-up and makes its side question here. -->
<script lang="ts">
  import MessageCircleOff from '@lucide/svelte/icons/message-circle-off';
  import { untrack } from 'svelte';
  import { asidePrefix } from '../../shared/bridge/asides';
  import { call, subscribe } from '../../shared/core';
  import EmptyState from '../../shared/EmptyState.svelte';
  import { errorText, t } from '../../shared/i18n';
  import { ready } from '../../shared/native';
  import { toastError } from '../../shared/toasts.svelte';
  import type { NewAside } from '../../shared/types/api';
  import type { Thread, Update } from '../../shared/types/aside';
  import Frame from '../Frame.svelte';
  import type { Seed } from '../ModeSwitch.svelte';
  import Questions from './Questions.svelte';

  let { id: windowId, seed, onswitch }: { id: string; seed?: Seed; onswitch?(draft: string): void } = $props();

  let id = $state(untrack(() => (seed ? undefined : windowId.slice(asidePrefix.length))));
  let thread = $state.raw<Thread>();
  /** What has come of the last answer since `thread`. */
  let streamed = $state('');
  let error = $state.raw<unknown>();

  const fail = (failure: unknown) => (error = failure);

  function receive(update: Update) {
    if (update.thread) [thread, streamed] = [update.thread, ''];
    streamed += update.append ?? '';
  }

  function switchBack(draft: string) {
    call('aside.discard', { id }).catch(toastError);
    onswitch?.(draft);
  }

  $effect(() => {
    if (id) return subscribe('aside', { id }, receive, fail);
    if (seed) call<string>('aside.new', { ref: seed.parent, quote: seed.quote } satisfies NewAside).then((made) => (id = made), fail);
  });
  const settled = $derived(!!thread || !!error);
  $effect(() => {
    if (settled) void ready();
  });
</script>

<Frame name={t('aside.name')} title={thread?.summary.parentTitle} source={thread && { ref: thread.summary.parent }}>
  {#if error}
    <EmptyState icon={MessageCircleOff} title={t('aside.gone')} text={errorText(error)} />
  {:else if thread}
    <Questions {thread} {streamed} carried={seed?.draft} onswitch={onswitch && switchBack} />
  {/if}
</Frame>
