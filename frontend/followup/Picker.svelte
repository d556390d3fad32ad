<!-- Asks which session some selected text should be asked about in. -->
<script lang="ts">
  import { call } from '../shared/core';
  import { errorText, t } from '../shared/i18n';
  import { composing } from '../shared/keys';
  import StateGlyph from '../shared/StateGlyph.svelte';
  import Time from '../shared/Time.svelte';
  import { topic } from '../shared/topic.svelte';
  import type { PickParams } from '../shared/types/api';
  import type { Choice, Search } from '../shared/types/followup';
  import Quote from './Quote.svelte';

  let { id, quote, search, onpicked }: { id: string; quote: string; search: Search; onpicked(): void } = $props();

  let query = $state('');
  let chosen = $state<string>();
  let error = $state.raw<unknown>();
  const found = topic<Choice[]>('followup.choices', () => ({ id, text: query }));
  const choices = $derived(found.value ?? []);
  // The choice is kept by handle, since the order changes as sessions work.
  const at = $derived(Math.max(0, choices.findIndex(({ row }) => row.handle === chosen)));
  const problem = $derived(error ?? search.problem);
  const hint = $derived.by(() => {
    if (!quote || search.matches === 1) return t('followup.pick.any');
    if (!search.done) return t('followup.searching');
    return search.matches === 0 ? t('followup.pick.none') : t('followup.pick.several', { count: search.matches });
  });

  function pick(choice?: Choice) {
    if (choice) call('followup.pick', { id, ref: choice.row.ref } satisfies PickParams).then(onpicked, (failure) => (error = failure));
  }

  function onkeydown(event: KeyboardEvent) {
    if (composing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const next = (at + step + choices.length) % choices.length;
      chosen = choices[next]?.row.handle;
      document.getElementById(`choice-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Enter') {
      event.preventDefault();
      pick(choices[at]);
    }
  }
</script>

<div class="picker">
  <div class="top">
    {#if quote}<Quote text={quote} />{/if}
    {#if problem}<p class="failure" role="alert">{errorText(problem)}</p>{/if}
    <p class="hint muted" role="status">{hint}</p>
    <input
      class="field"
      role="combobox"
      aria-expanded={choices.length > 0}
      aria-controls="choices"
      aria-activedescendant={choices.length > 0 ? `choice-${at}` : undefined}
      aria-label={t('followup.pick.search')}
      placeholder={t('followup.pick.search')}
      bind:value={query}
      oninput={() => (chosen = undefined)}
      {onkeydown}
      {@attach (input) => input.focus()}
    />
  </div>
  <div id="choices" role="listbox" aria-label={t('followup.pick.sessions')} hidden={choices.length === 0}>
    {#each choices as choice, index (choice.row.handle)}
      {const { row } = $derived(choice)}
      <button type="button" role="option" id="choice-{index}" tabindex="-1" aria-selected={index === at} onclick={() => pick(choice)}>
        <StateGlyph state={row.state} size={14} />
        <span class="truncate">{row.title}</span>
        <span class="where muted truncate">{row.workspace}</span>
        {#if choice.matched}<span class="badge">{t('followup.pick.matched')}</span>{:else}<span class="when muted"><Time at={row.since} short /></span>{/if}
      </button>
    {/each}
  </div>
  {#if found.value?.length === 0}<p class="none muted">{t('followup.pick.empty')}</p>{/if}
</div>

<style>
  .picker {
    overflow: hidden auto;
  }
  .top {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding: 12px 14px 6px;
  }
  .hint,
  .when,
  .where {
    font-size: var(--small);
  }
  #choices {
    padding: 0 8px 8px;
  }
  button {
    display: flex;
    gap: 8px;
    align-items: center;
    width: 100%;
    height: 32px;
    padding: 0 8px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-selected="true"] {
    background: var(--selected);
  }
  .where {
    flex: 1;
  }
  .when {
    flex: none;
  }
  .badge {
    color: var(--accent-text);
    background: var(--accent-soft);
  }
  .none {
    padding: 16px;
    text-align: center;
  }
</style>
