// What the bridge's rules add to one tool call: node frontend/tests/rules.bench.js.
import { agentWith, call, refereeOf, rule } from './harness/rules.js';

const budgetMs = 1;
const runs = 2000;
const next = async () => ({});

for (const [count, bytes] of /** @type {const} */ ([
  [0, 200],
  [10, 200],
  [100, 200],
  [10, 20_000],
])) {
  // None matches, so all are tried: half before and half after, half substrings and half patterns.
  const referee = refereeOf(
    Array.from({ length: count }, (_, i) =>
      rule({ stage: i % 2 ? 'before' : 'after', match: i % 4 < 2 ? `secret-${i}` : `/rm\\s+-rf ${i}/i` }),
    ),
  );
  const text = 'go test ./... && git status; '.repeat(bytes).slice(0, bytes);
  const made = call(agentWith(), { command: text });
  const times = [];
  for (let run = 0; run < runs; run++) {
    const began = performance.now();
    await referee.before(made, next);
    await referee.after(made, { content: [{ type: 'text', text }] }, next);
    times.push(performance.now() - began);
  }
  const median = times.sort((a, b) => a - b)[runs / 2] ?? 0;
  console.log(
    `${count} rules, ${bytes} bytes of arguments: ${median.toFixed(3)} ms a call (median, budget ${budgetMs} ms)`,
  );
}
