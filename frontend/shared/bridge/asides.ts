import { call } from '../core';
import { open } from '../native';
import { toastError } from '../toasts.svelte';
import type { NewAside } from '../types/api';
import type { Ref } from '../types/dsh';

export const asidePrefix = 'aside-';

export const openAside = (id: string) => open('followup', { id: asidePrefix + id }).catch(toastError);

/** Opens a window for a new side question about a session. */
export const askAside = (ref: Ref) => call<string>('aside.new', { ref } satisfies NewAside).then(openAside, toastError);
