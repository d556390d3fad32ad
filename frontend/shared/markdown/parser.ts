import MarkdownIt from 'markdown-it';
import { t } from '../i18n';

export const parser = new MarkdownIt({ html: false, linkify: true });

// "main.go" and "setup.py" are files far more often than sites.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.validateLink = (url) => /^https?:\/\//i.test(url);

const { escapeHtml } = parser.utils;
const { rules } = parser.renderer;

// A link has no href, so that no click, drag or menu can take the window itself there.
function openLink(url: unknown) {
  const address = escapeHtml(String(url));
  return `<a role="link" tabindex="0" data-url="${address}" title="${address}">`;
}

rules.link_open = (tokens, at) => openLink(tokens[at]?.attrGet('href'));

// An image is never fetched. It becomes a link to its address.
rules.image = (tokens, at) =>
  `${openLink(tokens[at]?.attrGet('src'))}${escapeHtml(tokens[at]?.content || t('common.image'))}</a>`;

rules.table_open = () => '<div class="table" tabindex="0"><table>';
rules.table_close = () => '</table></div>';

rules.fence = rules.code_block = (tokens, at) => {
  const { content = '', info = '', map } = tokens[at] ?? {};
  const closed = map && map[1] - map[0] === content.split('\n').length + 1 && content.endsWith('\n');
  const language = closed ? escapeHtml(info.trim().split(/\s/)[0] ?? '') : '';
  const copy = escapeHtml(t('common.copy'));
  return (
    `<div class="code"><button type="button" class="copy" aria-label="${copy}" title="${copy}"></button>` +
    `<pre tabindex="0"><code data-language="${language}">${escapeHtml(content.replace(/\n$/, ''))}</code></pre></div>`
  );
};
