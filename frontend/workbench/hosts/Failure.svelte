<script lang="ts">
  import { errorText } from '../../shared/i18n';
  import Words from './Words.svelte';

  let { error }: { error: unknown } = $props();
</script>

<p class="failure" role="alert"><Words text={errorText(error)} /></p>

<style>
  p {
    white-space: pre-wrap;
  }
</style>
