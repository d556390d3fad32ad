<!-- Exact text with a sign or a number before each line, so that a wrapped line is not taken for two. -->
<script lang="ts">
  let { lines, sign }: { lines: string[]; sign?: string } = $props();
</script>

<pre>{#each lines as line, at}<span data-sign={sign ?? at + 1}>{`${line}\n`}</span>{/each}</pre>

<style>
  pre {
    font-size: inherit;
    line-height: inherit;
  }
  span {
    display: block;
    padding-left: 30px;
    /* Right-to-left letters must not reorder what will run. */
    unicode-bidi: bidi-override;
    tab-size: 4;
    white-space: break-spaces;
  }
  span::before {
    float: left;
    width: 20px;
    margin-left: -30px;
    font-size: 11px;
    color: var(--text-3);
    text-align: right;
    white-space: nowrap;
    content: attr(data-sign);
  }
</style>
