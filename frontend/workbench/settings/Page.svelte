<!-- A scrolling page with one readable column. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<div class="scroller"><div class="column">{@render children()}</div></div>

<style>
  .scroller {
    overflow: hidden auto;
  }
  .column {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 26px;
    max-width: 680px;
    padding: 28px 24px 48px;
    margin: 0 auto;
  }
  .column :global(h1) {
    font-size: 20px;
    line-height: 28px;
    letter-spacing: -0.01em;
  }
</style>
