import { errorText } from './i18n';

export interface Notice {
  text: string;
  failed?: boolean;
  action?: { label: string; run(): unknown };
}

let shown = $state.raw<Notice>();
let timer: number | undefined;

export const currentToast = () => shown;

/** Shows a notice in the page's <Toast />, in place of the last. A failure stays until it is dismissed. */
export function toast(notice: Notice) {
  clearTimeout(timer);
  shown = notice;
  if (!notice.failed) timer = window.setTimeout(dismissToast, notice.action ? 8000 : 4000);
}

export function dismissToast() {
  shown = undefined;
}

export const toastError = (error: unknown) => toast({ text: errorText(error), failed: true });
