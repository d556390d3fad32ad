<!-- What the person said, as plain text. -->
<script lang="ts">
  import { t } from '../i18n';

  let { text, title }: { text: string; title?: string } = $props();
</script>

<div class="bubble">
  <span class="visually-hidden">{t('transcript.you')}</span>
  <p class="selectable" dir="auto" {title}>{text || t('transcript.attachment')}</p>
</div>

<style>
  .bubble {
    position: relative;
    display: flex;
    justify-content: flex-end;
    padding: 10px 0 8px 12%;
  }
  p {
    min-width: 0;
    padding: 6px 12px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    cursor: auto;
    background: var(--accent-soft);
    border-radius: 14px 14px 4px;
  }
</style>
