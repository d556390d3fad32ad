import { createInterface } from 'node:readline';

/** One end of a JSON-RPC connection with a message per line. */
export class Peer {
  /** @type {(method: string, params: any) => unknown} Answers the other end's calls and notifications. */
  handle = () => undefined;
  /** @type {Promise<void>} */
  closed;
  #output;
  #lastId = 0;
  /** @type {Map<number, (reply: any) => void> | undefined} */
  #waiting = new Map();

  /**
   * @param {NodeJS.ReadableStream} input
   * @param {NodeJS.WritableStream} output
   */
  constructor(input, output) {
    this.#output = output.on('error', () => {});
    const lines = createInterface({ input }).on('error', () => {});
    lines.on('line', async (line) => {
      const { id, method, params, ...reply } = JSON.parse(line);
      if (!method) return this.#waiting?.get(id)?.(reply);
      const result = (await this.handle(method, params)) ?? {};
      if (id !== undefined) this.#send({ id, result });
    });
    this.closed = new Promise((resolve) => input.on('close', resolve));
    void this.closed.then(() => {
      for (const answer of this.#waiting?.values() ?? []) answer(hungUp);
      this.#waiting = undefined;
    });
  }

  /** @param {object} message */
  #send(message) {
    this.#output.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  /** @type {(method: string, params?: unknown) => Promise<{result?: any, error?: {code: string, message: string}}>} */
  async ask(method, params = {}) {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    const { result, error } = await new Promise((resolve) => this.#waiting?.set(id, resolve) ?? resolve(hungUp));
    this.#waiting?.delete(id);
    return error ? { error: error.data } : { result };
  }

  /** @type {(method: string, params?: unknown) => Promise<any>} */
  async call(method, params) {
    const { result, error } = await this.ask(method, params);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
}

const hungUp = { error: { data: { code: 'rpc.closed', message: 'The connection closed.' } } };
