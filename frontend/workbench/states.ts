export const waitingStates = ['approval', 'question', 'plan'];

export const allStates = [
  ...waitingStates,
  'blocked',
  'failed',
  'running',
  'queued',
  'complete',
  'changed',
  'paused',
  'idle',
];

export const countOf = (counts: Record<string, number> | undefined, states: string[]) =>
  states.reduce((sum, state) => sum + (counts?.[state] ?? 0), 0);
