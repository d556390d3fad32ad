// The Pharos bridge. DSH refuses to boot if a plugin fails or waits for a missing service, and exits on
// an unhandled rejection. So this module needs nothing, and starts each feature where it can fail alone.
import { readFileSync, renameSync, writeFileSync } from "node:fs";

/** @import { Bridge, Config, Context, Feature } from "./types.d.ts" */

export const name = "pharos-bridge";

/**
 * A feature that claims names starts after DSH's other plugins. Were it first, a plugin with the same
 * tool or command would fail, and DSH with it.
 * @type {Record<string, {module: string, claimsNames?: boolean}>}
 */
const features = {
  web: { module: "./web.mjs", claimsNames: true },
  model: { module: "./model.mjs" },
  "/sidechat": { module: "./commands.mjs", claimsNames: true },
  "/brief": { module: "./commands.mjs", claimsNames: true },
  rules: { module: "./rules.mjs" },
  delivery: { module: "./delivery.mjs" },
  "conversation tools": { module: "./tools.mjs", claimsNames: true },
};

/** @param {Context} ctx @param {Config} config */
export async function apply(ctx, config) {
  try {
    const { Core } = await import("./core.mjs");
    /** @type {Bridge} */
    const bridge = {
      version: import.meta.url.split("/").at(-2) ?? "",
      config,
      core: new Core(config.socket),
      features: {},
      load,
      save,
    };
    ctx.effect(() => () => bridge.core.close());
    bridge.core.handle(ctx, "features", () => bridge.features);
    for (const [feature, { module, claimsNames }] of Object.entries(features)) {
      bridge.features[feature] = "it is still starting";
      // The loader waits for this plugin, so this plugin must not wait for the loader.
      const turn = claimsNames ? ctx.get("loader")?.await() : undefined;
      Promise.allSettled([turn])
        .then(async () => start(ctx, bridge, feature, await import(module)))
        .catch((error) => {
          bridge.features[feature] = String(error?.message ?? error);
        });
    }
  } catch (error) {
    console.warn(`The Pharos bridge is off: ${error}. Run \`pharos bridge install\` to repair it.`);
  }
}

/** @param {Context} ctx @param {Bridge} bridge @param {string} name @param {Feature} feature */
function start(ctx, bridge, name, feature) {
  const waiting = () => {
    const missing = feature.needs.filter((service) => !ctx.get(service));
    bridge.features[name] = missing.length ? `DSH has no ${missing.join(" or ")} service` : "it is still starting";
  };
  waiting();
  ctx.inject(feature.needs, async (scope) => {
    try {
      await feature.start(scope, bridge, name);
      scope.effect(() => waiting);
      bridge.features[name] = "";
    } catch (error) {
      bridge.features[name] = error instanceof Error ? error.message : String(error);
      Promise.resolve(scope.fiber.dispose()).catch(() => {});
    }
  });
}

/** @param {string} name */
const beside = (name) => new URL(`../${name}`, import.meta.url);

/** @type {Bridge["load"]} */
function load(name) {
  try {
    return JSON.parse(readFileSync(beside(name), "utf8"));
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "ENOENT") return undefined;
    throw error;
  }
}

/** @type {Bridge["save"]} */
function save(name, value) {
  const draft = beside(`${name}.${process.pid}.tmp`);
  writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flush: true });
  renameSync(draft, beside(name));
}
