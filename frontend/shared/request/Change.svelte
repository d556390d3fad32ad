<!-- A file change in full. Lines that open or close both sides are drawn once, as context. -->
<script lang="ts">
  import { t } from '../i18n';
  import type { FileChange } from '../types/attention';

  let { change }: { change: FileChange } = $props();

  const parts = $derived.by(() => {
    const before = change.before ? change.before.split('\n') : [];
    const after = change.after ? change.after.split('\n') : [];
    const shorter = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head] === after[head]) head++;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    return [
      { kind: 'kept', sign: '', lines: after.slice(0, head) },
      { kind: 'removed', sign: '−', lines: before.slice(head, before.length - tail) },
      { kind: 'added', sign: '+', lines: after.slice(head, after.length - tail) },
      { kind: 'kept', sign: '', lines: after.slice(after.length - tail) },
    ].filter(({ lines }) => lines.length > 0);
  });
</script>

<div class="change">
  <code>{change.path}</code>
  {#each parts as { kind, sign, lines }}
    <div class={['part', kind]} role="group" aria-label={t(`request.lines.${kind}`)}>
      <span aria-hidden="true">{sign}</span>
      <pre>{`${lines.join('\n')}\n`}</pre>
    </div>
  {:else}
    <p class="muted">{t('request.emptyFile')}</p>
  {/each}
</div>

<style>
  .change {
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: 8px;
  }
  code {
    display: block;
    padding: 6px 12px;
    background: var(--sunken);
    border-bottom: 1px solid var(--border);
  }
  code,
  pre {
    unicode-bidi: bidi-override;
    tab-size: 4;
    white-space: break-spaces;
  }
  p {
    padding: 6px 12px;
  }
  .part {
    display: grid;
    grid-template-columns: 24px minmax(0, 1fr);
    padding: 3px 8px 3px 0;
  }
  span {
    font: 12px / 18px var(--mono);
    text-align: center;
  }
  .kept {
    color: var(--text-2);
  }
  .removed {
    color: var(--trouble);
    background: var(--trouble-soft);
  }
  .added {
    color: var(--ok);
    background: var(--ok-soft);
  }
</style>
