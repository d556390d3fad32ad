// What the bridge's rules need around them, for tests and the benchmark.
import { Referee } from '../../../backend/bridge/plugin/rules.mjs';

/** @import { Agent, Message, Rule, ToolCall } from '../../../backend/bridge/plugin/agents.d.ts' */

/** @type {(fields: Partial<Rule>) => Rule} */
export const rule = (fields) => ({
  ...{ id: 'r', stage: 'before', tool: '*', match: '', matchResult: '', text: '', reason: '' },
  ...{ once: 'turn', notify: 'self', hits: 0, hitAt: 0 },
  ...fields,
});

/** @type {(logFormat?: number) => Agent & {injected: Message[]}} */
export const agentWith = (version = 0) => ({
  id: 'session',
  status: 'running',
  session: { header: { version } },
  inbox: { nextTurn: [], nextStep: [] },
  injected: [],
  followup() {},
  steer() {},
  inject(message) {
    this.injected.push(message);
  },
});

/** @type {(agent: Agent, args: unknown) => ToolCall} */
export const call = (agent, args) => ({ agent, name: 'bash', arguments: args, signal: AbortSignal.any([]) });

/** @param {Rule[]} rules */
export const refereeOf = (rules) =>
  new Referee({ of: () => rules, hit: (_, hit) => void hit.hits++ }, { notify: true, cooldownMs: 10_000 });
