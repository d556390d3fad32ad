<!-- The shown request of a queue with the means to answer it, for the card and for the workbench. -->
<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import { untrack } from 'svelte';
  import Button from '../Button.svelte';
  import { errorText, t } from '../i18n';
  import { composing } from '../keys';
  import { Remembered } from '../memo.svelte';
  import type { Request } from '../types/attention';
  import type { Answer } from '../types/dsh';
  import ApprovalForm from './ApprovalForm.svelte';
  import { InputGuard } from './guard.svelte';
  import PlanForm from './PlanForm.svelte';
  import QuestionForm from './QuestionForm.svelte';
  import type { RequestQueue } from './queue.svelte';
  import UnknownForm from './UnknownForm.svelte';

  let { queue, request }: { queue: RequestQueue; request: Request } = $props();

  const linger = 4000;
  const forms = { approval: ApprovalForm, question: QuestionForm, plan: PlanForm };
  const Form = $derived(forms[request.kind as keyof typeof forms] ?? UnknownForm);
  const key = $derived(request.key);
  const draft = $derived(new Remembered(`request/${key}`));
  const guard = new InputGuard();
  let root: HTMLElement;
  let sending = $state(false);
  let failure = $state<{ key: string; error: unknown }>();
  const ready = $derived(guard.ready && !sending && !queue.settled);

  // A new title changes nothing that the person decides on.
  const substance = $derived(JSON.stringify({ ...request, title: '', handle: '', since: 0, settled: queue.settled }));
  $effect.pre(() => {
    void substance;
    untrack(() => {
      guard.restart();
      // The control that has the keyboard may be about to go.
      if (root?.contains(document.activeElement) && document.activeElement?.matches('button')) root.focus();
    });
  });

  // A request that ended elsewhere must not hide the next one, but it stays for someone who is at it.
  $effect(() => {
    if (!queue.settled) return;
    const attended = () => root.matches(':hover') || (document.hasFocus() && root.contains(document.activeElement));
    const timer = setInterval(() => attended() || queue.giveWay(), linger);
    return () => clearInterval(timer);
  });

  export const focus = () => root.focus();

  /** Ignores input again, for when the window has come to the front. */
  export const appeared = guard.restart;

  async function answer(answer: Answer) {
    if (!ready) return;
    const [asked, entered] = [request, draft];
    const refocus = root.contains(document.activeElement);
    sending = true;
    failure = undefined;
    try {
      await queue.answer(asked, answer);
      if (entered.text) entered.text = '';
      if (refocus) root?.focus();
    } catch (error) {
      failure = { key: asked.key, error };
    } finally {
      sending = false;
    }
  }

  function moveOn() {
    root.focus();
    queue.step(1);
  }

  let form = $state<{ onkey?(event: KeyboardEvent): void }>();

  function onkeydown(event: KeyboardEvent) {
    if (composing(event)) return event.stopPropagation();
    if (!queue.settled) form?.onkey?.(event);
    else if (event.key === 'Enter' && event.target === root && !event.repeat) moveOn();
    if (event.defaultPrevented || event.target !== root) return;
    const page = root.clientHeight / 2;
    const distance = { ArrowDown: 40, ArrowUp: -40, PageDown: page, PageUp: -page, End: 1e9, Home: -1e9 }[event.key];
    if (!distance) return;
    event.preventDefault();
    root.querySelector('[data-scroller]')?.scrollBy(0, distance);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (the shortcuts hold anywhere inside) -->
<section bind:this={root} class={{ settled: queue.settled }} tabindex="-1" aria-label={t(`request.kind.${request.kind}`)} aria-busy={!guard.ready || sending} {@attach guard.watch} {onkeydown}>
  {#key key}<Form bind:this={form} {request} {draft} {ready} {answer} />{/key}
  {#if queue.settled}
    <div class="notice" role="alert">
      <Info size={16} />
      <p><strong>{t('request.settled')}</strong> {t('request.settledText')}</p>
      <Button keys="Enter" onclick={moveOn}>{t(queue.waiting.length > 0 ? 'request.next' : 'common.close')}</Button>
    </div>
  {:else if failure?.key === key}
    <p class="failure" role="alert">{errorText(failure.error)}</p>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-height: 0;
    outline: none;
  }
  .settled :global([data-answers]) {
    display: none;
  }
  .notice {
    display: flex;
    gap: 10px;
    align-items: center;
    padding: 10px 16px;
    color: var(--text-2);
    background: var(--sunken);
    border-top: 1px solid var(--border);
  }
  .notice p {
    flex: 1;
  }
  strong {
    font-weight: 600;
    color: var(--text);
  }
  .failure {
    margin: 0 16px 12px;
  }
</style>
