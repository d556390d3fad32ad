<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';
  import Button from '../Button.svelte';
  import { t } from '../i18n';
  import { copy as copyText } from '../native';

  let { text }: { text: string } = $props();

  let copied = $state(false);

  async function copy() {
    await copyText(text);
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<Button small variant="ghost" icon={copied ? Check : Copy} label={t('transcript.copyAnswer')} onclick={copy} />
