import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

// Each time WebKit restyles an element that sets a variable, it caches the styles below anew and keeps the old ones.
test('only the theme sets CSS variables', () => {
  const setting = ['beacon', 'request', 'workbench', 'followup', 'shared']
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.(css|svelte|ts)$/.test(path))
    .filter((path) => /--[\w-]+[:=]|setProperty\(['"`]--/.test(readFileSync(join(root, path), 'utf8')));
  assert.deepEqual(setting, ['shared/theme.css']);
});
