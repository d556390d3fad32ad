import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { build } from 'vite';

const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu'],
});
after(() => browser.close());

const entry = fileURLToPath(new URL('harness/markdown.ts', import.meta.url));
/** @type {any} */
const built = await build({
  root: fileURLToPath(new URL('..', import.meta.url)),
  logLevel: 'silent',
  build: { write: false, lib: { entry, name: 'markdown', formats: ['iife'] }, rolldownOptions: { input: entry } },
});
const page = await browser.newPage();
// The dictionaries bring in the link to the core, which listens as soon as it loads.
await page.evaluate('window.runtime = { EventsOn() {} }');
await page.addScriptTag({ content: built[0].output[0].code });

/** @type {(text: string, size: number) => Promise<{parsed: number, wrong: string[]}>} */
const stream = (text, size) => page.evaluate(`markdown.stream(${JSON.stringify(text)}, ${size})`);

test('every frame of a streaming code block looks like its text drawn whole', async () => {
  for (const text of [
    'Before\n\n```js\nconst a = "<b>&amp;";\n\n\n  indented\n\tx ``` y\n```\n\nAfter\n\n~~~\n```\nz\n~~~\n',
    '````\n\n```\ninner\n```\n````\nAfter',
    '  ```\nflush\n  two\n    four\n  ```\nAfter',
    '- item\n  ```\n  nested\nout',
    '```\none\ntwo\r\nthree\0\n   ```\nAfter',
  ]) {
    for (const size of [1, 2, 3, 7]) assert.deepEqual((await stream(text, size)).wrong, []);
  }
});

test('a long code block is not parsed again as it streams', async () => {
  const text = `Here it is:\n\n\`\`\`go\n${'\tcount += step(i)\n'.repeat(300)}\`\`\`\n`;
  const { parsed, wrong } = await stream(text, 20);
  assert.deepEqual(wrong, []);
  assert.ok(parsed < 3 * text.length, `${parsed} characters were parsed for ${text.length}`);
});
