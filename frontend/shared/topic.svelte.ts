import { type CoreError, subscribe } from './core';

export interface Topic<Value> {
  /** Undefined until the first value. After a change of params it is the old value until the new one comes. */
  readonly value: Value | undefined;
  readonly error: CoreError | undefined;
}

/**
 * Follows a topic for as long as the calling component lives. It subscribes again when params() gives
 * something else, and not at all while that is undefined.
 */
export function topic<Value>(name: string, params: () => unknown = () => ({})): Topic<Value> {
  let value = $state.raw<Value>();
  let error = $state.raw<CoreError>();
  const asked: string | undefined = $derived(JSON.stringify(params()));
  $effect(() => {
    error = undefined;
    if (asked === undefined) {
      value = undefined;
      return;
    }
    return subscribe<Value>(
      name,
      JSON.parse(asked),
      (next) => (value = next),
      (failure) => (error = failure),
    );
  });
  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
  };
}
