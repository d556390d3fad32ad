// Slash commands in DSH's composer. DSH logs what a command returns, so the core answers with receipts only.
/** @import { Bridge, Context } from "./types.d.ts" */

export const needs = ['commands'];

/** @type {Record<string, {description: string, input?: {hint: string}}>} */
const commands = {
  '/sidechat': {
    description: 'Ask a private, read-only side question in Pharos',
    input: { hint: 'question | cancel [id]' },
  },
  '/brief': { description: 'Make a brief of this session in Pharos' },
};

/** @param {Context} ctx @param {Bridge} bridge @param {string} command */
export function start(ctx, { core }, command) {
  const name = command.slice(1);
  ctx.commands.register({
    name,
    description: '',
    ...commands[command],
    recordInput: false,
    async handler({ agent, rawInput }) {
      try {
        const text = await core.call(`command.${name}`, { session: agent.id, input: rawInput });
        return { kind: 'success', text: String(text) };
      } catch (error) {
        return { kind: 'error', text: error instanceof Error ? error.message : String(error) };
      }
    },
  });
}
