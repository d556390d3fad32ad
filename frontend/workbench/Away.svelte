<!-- What finished, failed or began to wait since the person last looked. -->
<script lang="ts">
  import CheckCheck from '@lucide/svelte/icons/check-check';
  import Button from '../shared/Button.svelte';
  import EmptyState from '../shared/EmptyState.svelte';
  import { t } from '../shared/i18n';
  import { preferences } from '../shared/preferences.svelte';
  import StateGlyph from '../shared/StateGlyph.svelte';
  import Time from '../shared/Time.svelte';
  import { bench } from './bench.svelte';
  import { commands, perform } from './commands/commands';
  import { Steady } from './list/steady.svelte';
  import { countOf, waitingStates } from './states';

  const kinds = { waiting: waitingStates, trouble: ['blocked', 'failed'], finished: ['complete', 'changed'] };
  const away = new Steady(() => bench.overview?.away);
  const sections = $derived(
    Object.entries(kinds)
      .map(([kind, states]) => ({ kind, rows: away.value?.filter((row) => states.includes(row.state)) ?? [] }))
      .filter(({ rows }) => rows.length > 0),
  );
  const running = $derived(countOf(bench.overview?.counts, ['running']));
  const watching = $derived(bench.hosts.some((host) => host.state === 'connected'));
</script>

{#if sections.length > 0}
  <header>
    <h1 class="truncate">{t('away.title')}</h1>
    {#if commands.reviewAll.available?.()}
      <Button icon={CheckCheck} keys="Shift+E" onclick={() => perform(commands.reviewAll)}>{t('command.reviewAll')}</Button>
    {/if}
  </header>
  <div class="scroller">
    <div class="sections" {@attach away.watch}>
      {#each sections as { kind, rows } (kind)}
        <h2>{t(`away.${kind}`)} <span class="muted">{rows.length}</span></h2>
        <ul>
          {#each rows as row (row.handle)}
            <li>
              <button type="button" onclick={() => bench.show(row.ref)}>
                <StateGlyph state={row.state} offline={row.offline} />
                <span class="title truncate" dir="auto">{row.title}</span>
                <span class="doing truncate" dir="auto">{row.doing}</span>
                <span class="muted"><Time at={row.since} short /></span>
              </button>
            </li>
          {/each}
        </ul>
      {/each}
    </div>
  </div>
{:else if watching}
  <EmptyState icon={CheckCheck} title={t('away.clear')} text={running > 0 ? t('away.running', { count: running }) : t('away.quiet')}>
    {#if !preferences.settings.welcomed}<Button onclick={() => perform(commands.welcome)}>{t('command.welcome')}</Button>{/if}
    <Button variant="ghost" keys="Mod+K" onclick={() => perform(commands.palette)}>{t('command.palette')}</Button>
    <Button variant="ghost" keys="?" onclick={() => perform(commands.keys)}>{t('command.keys')}</Button>
  </EmptyState>
{/if}

<style>
  header {
    display: flex;
    flex: none;
    gap: 12px;
    align-items: center;
    justify-content: space-between;
    height: 50px;
    padding: 0 16px 0 24px;
  }
  h1 {
    font-size: var(--large);
  }
  .scroller {
    overflow: auto;
  }
  .sections {
    max-width: 900px;
    padding: 0 16px 24px 24px;
  }
  h2 {
    margin: 18px 0 6px;
    font-size: var(--small);
    color: var(--text-2);
  }
  h2 span {
    margin-left: 4px;
    font-weight: 400;
  }
  ul {
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
  }
  li + li {
    border-top: 1px solid var(--border);
  }
  button {
    display: grid;
    grid-template-columns: auto minmax(0, 2fr) minmax(0, 3fr) minmax(44px, auto);
    gap: 10px;
    align-items: center;
    width: 100%;
    padding: 10px 14px;
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  .title {
    font-weight: 500;
  }
  .doing {
    color: var(--text-2);
  }
  button .muted {
    font-size: var(--small);
    text-align: right;
  }
</style>
