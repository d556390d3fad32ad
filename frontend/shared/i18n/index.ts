// Each feature has two flat dictionaries here, <feature>.en.json and <feature>.zh.json, with the same keys.
// Two kinds of key are in one language only:
// - "<key>.one" is the English singular, used when the value `count` is 1.
// - "error.<code>" is the Chinese for a failure; the English comes with the failure itself. Where that names
//   specifics, such as a path or a limit, put {detail} in the Chinese to keep them.
import { preferences } from '../preferences.svelte';

type Dictionary = Record<string, string>;

const merge = (files: Record<string, Dictionary>): Dictionary => Object.assign({}, ...Object.values(files));

const dictionaries = {
  en: merge(import.meta.glob<Dictionary>('./*.en.json', { eager: true, import: 'default' })),
  zh: merge(import.meta.glob<Dictionary>('./*.zh.json', { eager: true, import: 'default' })),
};

/** The text for a key in the language in force, with each {name} filled in. It is reactive. */
export function t(key: string, values: Record<string, string | number> = {}): string {
  const dictionary = dictionaries[preferences.language];
  const text = (values.count === 1 && dictionary[`${key}.one`]) || dictionary[key] || key;
  return text.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

/** What to tell the person about a caught error or a problem.Error. */
export function errorText(error: unknown): string {
  const { code, message = String(error) } = Object(error) as { code?: string; message?: string };
  const key = `error.${code}`;
  return preferences.language === 'zh' && key in dictionaries.zh ? t(key, { detail: message }) : message;
}

/** The locale for Intl. */
export const locale = () => (preferences.language === 'zh' ? 'zh-CN' : 'en');
