<!-- Markdown whose parser is loaded only when a request has some, since most are approvals. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

{#await import('../Markdown.svelte') then { default: Markdown }}<Markdown {text} />{/await}
