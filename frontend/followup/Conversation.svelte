<!-- The scrolling middle of the window, which follows a reply. Questions in it are shared/transcript/Bubble. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { t } from '../shared/i18n';
  import ToLatest from '../shared/transcript/ToLatest.svelte';
  import { Tail } from '../shared/transcript/tail.svelte';

  let { children }: { children: Snippet } = $props();

  const tail = new Tail();

  export const toEnd = () => tail.toEnd();
</script>

<div class="conversation">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
  <div class="scroller" role="region" aria-label={t('followup.conversation')} tabindex="0" {@attach tail.attach}>
    <div class="content">{@render children()}</div>
  </div>
  <ToLatest {tail} />
</div>

<style>
  .conversation {
    position: relative;
    flex: 1;
    min-height: 0;
  }
  .scroller {
    height: 100%;
    overflow: hidden auto;
    outline-offset: -2px;
  }
  .content {
    padding: 12px 14px 8px;
  }
</style>
