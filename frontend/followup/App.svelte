<!--
  Routes a window to its mode. aside/Aside.svelte draws its own Frame and calls native.ready(). Its props:
  - id: the side question's id, which starts with "aside-".
  - seed, onswitch(draft): given when the person switched here before the first send, and to switch back.
-->
<script lang="ts">
  import type { Component } from 'svelte';
  import type { WindowState } from '../shared/native';
  import { topic } from '../shared/topic.svelte';
  import type { Seed } from './ModeSwitch.svelte';
  import Thread from './Thread.svelte';

  const [Aside] = Object.values(
    import.meta.glob<Component<{ id: string; seed?: Seed; onswitch?(draft: string): void }>>('./aside/Aside.svelte', { eager: true, import: 'default' }),
  );

  const native = topic<WindowState>('window');
  const id = $derived(native.value?.id);
  let seed = $state.raw<Seed>();
  let carried = $state<string>();

  function switchBack(draft: string) {
    carried = draft;
    seed = undefined;
  }
</script>

{#if id?.startsWith('aside-')}
  <Aside {id} />
{:else if id && seed}
  <Aside id="aside-{id}" {seed} onswitch={switchBack} />
{:else if id}
  <Thread {id} {carried} onaside={(next) => (seed = next)} />
{/if}
