<!-- One team, as the core laid it out. A line is thicker the more was said, and dashed while nothing was. -->
<script lang="ts">
  import { t } from '../../shared/i18n';
  import type { Ref } from '../../shared/types/dsh';
  import type { Edge, Member, Team } from '../../shared/types/link';
  import Node from './Node.svelte';

  interface Props {
    team: Team;
    members: Member[];
    selected?: Member;
    select(ref: Ref): void;
  }

  let { team, members, selected, select }: Props = $props();

  const chosen = $derived(team.nodes.findIndex(({ member }) => members[member] === selected));

  function curve({ a, b }: Edge) {
    const [from, to] = [team.nodes[a], team.nodes[b]];
    if (!from || !to) return '';
    // A line that passes other nodes on its own side bows inwards, clear of them.
    const passes = (from.x - 0.5) * (to.x - 0.5) > 0 && b - a > 1;
    const bend = passes ? 0.5 : (from.x + to.x) / 2;
    return `M${from.x} ${from.y}C${bend} ${from.y} ${bend} ${to.y} ${to.x} ${to.y}`;
  }
</script>

<figure aria-label={t('links.graph')}>
  <div class={['plane', { roomy: team.nodes.length <= 4 && !team.nodes[0]?.hub }]} style:height="{Math.max(1, (team.rows - 1) * 40)}px">
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      {#each team.edges as edge (`${edge.a} ${edge.b}`)}
        {const count = $derived(edge.sent + edge.returned)}
        <path
          d={curve(edge)}
          class={{ silent: count === 0, held: edge.held, chosen: edge.a === chosen || edge.b === chosen }}
          stroke-width={Math.min(3, 1 + Math.log2(1 + count) / 3)}
        />
      {/each}
    </svg>
    {#each team.nodes as { member: at, x, y, hub }, place (place)}
      {const member = $derived(members[at])}
      {#if member}
        <div class="node" style:left="{x * 100}%" style:top="{y * 100}%">
          <Node {member} {hub} pressed={member === selected} {select} />
        </div>
      {/if}
    {/each}
  </div>
  {#if team.more}<figcaption class="muted">{t('links.more', { count: team.more })}</figcaption>{/if}
</figure>

<style>
  figure {
    flex: none;
    padding: 38px 16px;
    background: radial-gradient(var(--border) 1px, transparent 1.2px) center / 16px 16px, var(--sunken);
    border: 1px solid var(--border);
    border-radius: 14px;
  }
  /* The centres of the nodes span the plane, so half a node hangs over each side. */
  .plane {
    position: relative;
    width: min(75.5%, 480px);
    margin: 0 auto;
  }
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
    fill: none;
  }
  path {
    stroke: color-mix(in srgb, var(--control) 60%, var(--sunken));
    vector-effect: non-scaling-stroke;
  }
  .silent {
    stroke-dasharray: 3 4;
  }
  .chosen {
    stroke: var(--accent-text);
  }
  .held {
    stroke: var(--needs-fill);
    stroke-dasharray: 7 4;
  }
  .node {
    position: absolute;
    width: 32%;
    translate: -50% -50%;
  }
  .roomy {
    width: min(59%, 340px);
  }
  .roomy .node {
    width: 66%;
  }
  figcaption {
    margin: 28px 0 -28px;
    font-size: var(--small);
    text-align: center;
  }
</style>
