import { tick } from 'svelte';
import { composing, mod, typing } from '../../shared/keys';
import { bench } from '../bench.svelte';
import { allCommands, available, commands, perform } from './commands';

/** A key press in the notation of Command.keys. */
function spell(event: KeyboardEvent): string | undefined {
  // A layout without Latin letters still has their keys.
  const key = /^[^\p{ASCII}]$/u.test(event.key) ? event.code.replace('Key', '') : event.key;
  const letter = /^[a-z]$/i.test(key);
  // Many layouts type signs such as "[" with AltGr or Option.
  if (!mod(event) && (event.metaKey || ((event.ctrlKey || event.altKey) && (letter || key.length > 1)))) return;
  return `${mod(event) ? 'Mod+' : ''}${letter && event.shiftKey ? 'Shift+' : ''}${letter ? key.toUpperCase() : key}`;
}

/** Escape backs out one step: from a control to the list, and from the list to no selection. */
async function backOut() {
  const { activeElement } = document;
  const inList = activeElement === document.body || activeElement?.role === 'listbox';
  if (bench.view !== 'sessions' && typingIn(activeElement)) return activeElement.blur();
  if (bench.view === 'sessions' && inList) bench.select();
  bench.view = 'sessions';
  bench.opened = false;
  await tick();
  bench.list?.focus();
}

const typingIn = (element: Element | null): element is HTMLElement => !!element?.matches('input, textarea, select');

export function dispatch(event: KeyboardEvent) {
  if (event.defaultPrevented || composing(event) || bench.dialog) return;
  if (event.key === 'Escape') return void backOut();
  const arrow = event.target === document.body && { ArrowDown: 'J', ArrowUp: 'K' }[event.key];
  const keys = arrow || spell(event);
  const command = keys && allCommands.find((one) => one.keys === keys);
  if (!command || (typing(event) && !mod(event))) return;
  if (keys === 'Enter' && (event.target as Element).matches('button, a, summary, input')) return;
  if (event.repeat && command !== commands.next && command !== commands.previous) return;
  event.preventDefault();
  if (command.group === 'session' && bench.handle && !bench.row)
    return bench.onceSelected(() => available(command) && perform(command));
  if (available(command)) void perform(command);
}
