import hljs from 'highlight.js/lib/common';

/** Longer code stays plain, because highlighting it would hold up the page. */
const longest = 50_000;

export function highlight(code: HTMLElement) {
  const { language = '' } = code.dataset;
  const text = code.textContent;
  if (code.childElementCount > 0 || text.length > longest || !hljs.getLanguage(language)) return;
  if (getSelection()?.isCollapsed === false && getSelection()?.containsNode(code, true)) {
    // New nodes would drop the reader's selection.
    document.addEventListener('selectionchange', () => highlight(code), { once: true });
    return;
  }
  code.innerHTML = hljs.highlight(text, { language, ignoreIllegals: true }).value;
}
