// The Pharos bridge. DSH refuses to boot if a plugin fails or waits for a missing service, and exits on
// an unhandled rejection. So this module needs nothing, and starts each feature where it can fail alone.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';

/** @import { Bridge, Config, Context, Feature } from "./types.d.ts" */

export const name = 'pharos-bridge';

const starting = 'it is still starting';

/**
 * A feature that claims names starts after DSH's other plugins. Were it first, a plugin with the same
 * tool or command would fail, and DSH with it.
 * @type {Record<string, {module: string, claimsNames?: boolean}>}
 */
const features = {
  web: { module: './web.mjs', claimsNames: true },
  model: { module: './model.mjs' },
  '/sidechat': { module: './commands.mjs', claimsNames: true },
  '/brief': { module: './commands.mjs', claimsNames: true },
  rules: { module: './rules.mjs' },
  delivery: { module: './delivery.mjs' },
  'conversation tools': { module: './tools.mjs', claimsNames: true },
};

/** @param {Context} ctx @param {Config} config */
export async function apply(ctx, config) {
  try {
    const { Core } = await import('./core.mjs');
    /** @type {Bridge} */
    const bridge = {
      version: import.meta.url.split('/').at(-2) ?? '',
      config,
      core: new Core(config),
      features: {},
      load,
      save,
    };
    ctx.effect(() => () => bridge.core.close());
    bridge.core.handle(ctx, 'features', () => bridge.features);
    for (const [feature, { module, claimsNames }] of Object.entries(features)) {
      bridge.features[feature] = starting;
      // The loader waits for this plugin, so this plugin must not wait for the loader.
      const turn = claimsNames ? ctx.get('loader')?.await() : undefined;
      Promise.allSettled([turn])
        .then(async () => start(ctx, bridge, feature, await import(module)))
        .catch((error) => report(bridge, feature, error));
    }
  } catch (error) {
    console.warn(`The Pharos bridge is off: ${error}. Run \`pharos bridge install\` to repair it.`);
  }
}

/** @param {Context} ctx @param {Bridge} bridge @param {string} name @param {Feature} feature */
function start(ctx, bridge, name, feature) {
  const waiting = () => {
    const missing = feature.needs.filter((service) => !ctx.get(service));
    return missing.length ? `DSH has no ${missing.join(' or ')} service` : starting;
  };
  report(bridge, name, waiting());
  ctx.inject(feature.needs, async (scope) => {
    try {
      await feature.start(scope, bridge, name);
      scope.effect(() => () => {
        bridge.features[name] = waiting();
      });
      report(bridge, name, '');
    } catch (error) {
      report(bridge, name, error);
      Promise.resolve(scope.fiber.dispose()).catch(() => {});
    }
  });
}

/** @param {Bridge} bridge @param {string} name @param {unknown} cause Why the feature is off, or "". */
function report(bridge, name, cause) {
  const reason = cause instanceof Error ? cause.message : String(cause);
  bridge.features[name] = reason;
  if (name !== 'web' || reason === starting) return;
  try {
    // Without this feature nothing can ask the bridge, so it leaves word for doctor.
    save('web.json', reason);
  } catch {
    // In a read-only home, doctor says only that no DSH has answered.
  }
}

/** @param {string} name */
const beside = (name) => new URL(`../${name}`, import.meta.url);

/** @type {Bridge["load"]} */
function load(name) {
  try {
    return JSON.parse(readFileSync(beside(name), 'utf8'));
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** @type {Bridge["save"]} */
function save(name, value) {
  const draft = beside(`${name}.${process.pid}.tmp`);
  writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flush: true });
  renameSync(draft, beside(name));
}
