// Model calls with no tools and no session.
import { Problem } from "./core.mjs";

/** @import { Bridge, Context } from "./types.d.ts" */
/** @typedef {{provider: string, name: string}} Model */
/** @typedef {{model: Model, system: string, messages: {role: string, text: string}[], maxTokens?: number}} Prompt */

export const needs = ["llm"];

/** @param {Context} ctx @param {Bridge} bridge */
export function start(ctx, { core }) {
  if (typeof ctx.llm.stream !== "function") throw new Error("DSH's llm service has no stream method");

  core.handle(ctx, "model.window", async (/** @type {Model} */ { provider, name }) => {
    return (await ctx.llm.resolveModelInfo(provider, name)).context?.contextWindow;
  });

  core.serve(ctx, "model", async (/** @type {Prompt} */ prompt, send, signal) => {
    const { provider, name: model } = prompt.model;
    const messages = prompt.messages.map(({ role, text }) => ({
      id: crypto.randomUUID(),
      role,
      content: [{ type: "text", text }],
      source: role === "user" ? { kind: "user" } : { kind: "model", provider, model },
    }));
    const { system, maxTokens } = prompt;
    for await (const chunk of ctx.llm.stream({ provider, model, system, messages, maxTokens, signal })) {
      if (chunk.type === "text-delta") {
        send({ text: chunk.text });
      } else if (chunk.type === "usage") {
        const { inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0, outputTokens } = chunk.usage;
        send({ tokens: { input: inputTokens + cacheReadTokens + cacheWriteTokens, output: outputTokens } });
      } else if (chunk.type === "finish") {
        const { kind, failure } = chunk.reason;
        if (failure) throw new Problem("model.failed", `The model failed (${failure.code}): ${failure.message}`);
        send({ finish: kind });
      }
    }
  });
}
