import { call } from '../../shared/core';
import { t } from '../../shared/i18n';
import { toastError } from '../../shared/toasts.svelte';
import type { Party } from '../../shared/types/link';

/** Makes one of the person's calls, and shows why if it fails. */
export const act = <Result = void>(name: string, params: unknown) =>
  call<Result>(`links.${name}`, params).catch(toastError);

export const nameOf = (party: Party) => party.title || party.handle || t('links.newPeer');

const modes = ['read-only', 'workspace-write', 'danger-full-access'];

export const modeName = (mode: string) =>
  modes.includes(mode) ? t(`links.mode.${mode}`) : mode || t('links.mode.unknown');
