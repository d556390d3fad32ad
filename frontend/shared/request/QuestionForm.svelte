<!-- Asks a request's questions one at a time, and sends the replies together. -->
<script lang="ts">
  import Button from '../Button.svelte';
  import { t } from '../i18n';
  import Kbd from '../Kbd.svelte';
  import { typing } from '../keys';
  import TextArea from '../TextArea.svelte';
  import type { Reply } from '../types/dsh';
  import { type FormProps, startWriting } from './form';
  import Layout from './Layout.svelte';
  import Prose from './Prose.svelte';

  let { request, draft, ready, answer }: FormProps = $props();

  const id = $props.id();
  const questions = $derived(request.questions ?? []);
  const replies: Reply[] = $derived(JSON.parse(draft.text || '[]'));
  let at = $state(0);
  let field = $state<TextArea>();
  let choices = $state<HTMLElement>();
  const question = $derived(questions[at]);
  const options = $derived(question?.options ?? []);
  const selected = $derived(replies[at]?.selected ?? []);
  const custom = $derived(replies[at]?.custom ?? '');
  const answered = $derived(selected.length > 0 || custom.trim() !== '');
  const last = $derived(at === questions.length - 1);

  function keep(reply: Reply) {
    draft.text = JSON.stringify(questions.map((_, index) => (index === at ? reply : (replies[index] ?? {}))));
  }

  function choose(option: number) {
    const others = question?.multiple ? selected.filter((index) => index !== option) : [];
    const off = question?.multiple && selected.includes(option);
    keep({ custom, selected: off ? others : [...others, option].sort((a, b) => a - b) });
  }

  function go(to: number) {
    choices?.closest('section')?.focus();
    at = to;
  }

  function proceed() {
    if (!last) return go(at + 1);
    // Text stays in its field after a single option is chosen instead, but is not sent.
    const sent = questions.map(({ multiple }, index) => {
      const reply = replies[index] ?? {};
      return !multiple && reply.selected?.length ? { selected: reply.selected } : reply;
    });
    answer({ replies: sent });
  }

  function skip() {
    keep({});
    proceed();
  }

  export function onkey(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.shiftKey && !(event.target as Element).matches('button, a')) {
      event.preventDefault();
      if (answered && !event.repeat) proceed();
    }
    if (typing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const inputs = [...(choices?.querySelectorAll('input') ?? [])];
    const from = inputs.indexOf(event.target as HTMLInputElement);
    const digit = options.length > 0 && /^[1-9]$/.test(event.key) ? Number(event.key) - 1 : undefined;
    const to = digit ?? { ArrowDown: from + 1, ArrowUp: Math.max(from - 1, 0) }[event.key];
    if (to === undefined || to > options.length) return startWriting(event, field);
    event.preventDefault();
    (inputs[to] ?? field)?.focus();
    if (to < options.length && (digit !== undefined || !question?.multiple)) choose(to);
  }
</script>

{#if question}
  <Layout>
    <div>
      {#if question.header}<p class="muted header">{question.header}</p>{/if}
      <h3 id="{id}-text" aria-live="polite">{question.text}</h3>
      {#if question.multiple}<p class="muted header">{t('request.chooseAny')}</p>{/if}
    </div>
    {#if question.detail}<Prose text={question.detail} />{/if}
    <div class="choices" bind:this={choices} role="group" aria-labelledby="{id}-text">
      {#each options as option, index (`${at}/${index}`)}
        <label class={['choice', { chosen: selected.includes(index) }]}>
          <input type={question.multiple ? 'checkbox' : 'radio'} name={id} checked={selected.includes(index)} onchange={() => choose(index)} />
          <span class="words">{option.label}{#if option.description}<small>{option.description}</small>{/if}</span>
          {#if index < 9}<span aria-hidden="true"><Kbd keys={String(index + 1)} /></span>{/if}
        </label>
      {/each}
      <div class={['choice', 'field', { unused: !question.multiple && selected.length > 0 }]}>
        <TextArea
          bind:this={field}
          bind:value={() => custom, (text) => keep({ custom: text, selected: question.multiple ? selected : [] })}
          placeholder={t(options.length > 0 ? 'request.other' : 'request.yourAnswer')}
          aria-label={t('request.yourAnswer')}
        />
        {#if options.length < 9}<span aria-hidden="true"><Kbd keys={String(options.length + 1)} /></span>{/if}
      </div>
    </div>
    {#snippet answers()}
      <span class="muted progress">{questions.length > 1 ? t('request.questionOf', { at: at + 1, total: questions.length }) : ''}</span>
      {#if at > 0}<Button variant="ghost" onclick={() => go(at - 1)}>{t('request.back')}</Button>{/if}
      <Button variant="ghost" aria-disabled={!ready} onclick={skip}>{t('request.skip')}</Button>
      <Button variant="primary" keys="Enter" aria-disabled={!ready || !answered} onclick={() => answered && proceed()}>
        {t(last ? 'request.submit' : 'request.nextQuestion')}
      </Button>
    {/snippet}
  </Layout>
{/if}

<style>
  h3 {
    font-size: 14px;
    white-space: pre-wrap;
  }
  .header,
  .progress,
  small {
    font-size: var(--small);
  }
  .progress {
    flex: 1;
  }
  .choices {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }
  .choice {
    display: flex;
    gap: 9px;
    align-items: flex-start;
    padding: 7px 10px;
    border-radius: 8px;
  }
  label {
    -webkit-user-select: none;
    user-select: none;
    border: 1px solid var(--border-strong);
  }
  label:hover {
    background: var(--hover);
  }
  label.chosen {
    background: var(--accent-soft);
    border-color: var(--accent-text);
  }
  input {
    flex: none;
    width: 14px;
    height: 14px;
    margin-top: 3px;
    /* WebKitGTK's own radio button looks chosen on a dark page when it is not. */
    appearance: none;
    border: 1.5px solid var(--control);
    border-radius: 4px;
  }
  input[type="radio"] {
    border-radius: 50%;
  }
  input:checked {
    background: var(--accent-text) content-box;
    padding: 2px;
    border-color: var(--accent-text);
  }
  .words {
    flex: 1;
    font-weight: 500;
  }
  small {
    display: block;
    font-weight: 400;
    line-height: 17px;
    color: var(--text-2);
  }
  .unused {
    color: var(--text-3);
  }
</style>
