import { createContext } from "@lit/context";
import { type Phrase, phrase, Refusal } from "../../hub/protocol/phrase.js";
import { TOPIC_ROOT } from "../../hub/protocol/topics.js";
import type { Report, Subscription } from "./mqtt-worker.js";

/** Longer than the table has to answer a request to be host. */
const TIMEOUT_MS = 35_000;

export interface Call {
  key?: string;
  method?: "GET" | "POST" | "DELETE";
  /** A Blob is sent as it is, and anything else as JSON. */
  body?: object;
  /** Otherwise, asking for a change that is already on its way does not ask again. */
  repeats?: boolean;
  /** It is sent even as the page closes. */
  keepalive?: boolean;
}

export interface Watcher {
  /** @param leaf the first level of the topic after the table's name */
  message(leaf: string, payload: string): void;
  /** The hub has hung up on a connection that it had accepted. */
  closed(): void;
}

const socketUrl = (path: string): string => `${location.origin.replace(/^http/, "ws")}${path}`;

export function saveFile(blob: Blob, fileName: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A page's only way to its hub or venue. Every element is handed it as `hub`. */
export class Connection {
  /** Of the page that is being drawn. */
  readonly path: string;
  readonly #onTheirWay = new Map<string, Promise<unknown>>();
  #mqtt: Worker | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** Throws a refusal, also when the hub cannot be reached. */
  async request(
    path: string,
    { key, body, keepalive, method = body ? "POST" : "GET" }: Call = {},
  ): Promise<Response> {
    const isFile = body instanceof Blob;
    const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
    if (body) headers["content-type"] = isFile ? "application/octet-stream" : "application/json";
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), TIMEOUT_MS);
    const options = {
      method,
      headers,
      keepalive,
      body: isFile ? body : JSON.stringify(body),
      signal: giveUp.signal,
    };
    const response = await fetch(`/api/${path}`, options).catch(() => undefined);
    if (response?.ok) return response;
    const refused = (await response?.json().catch(() => undefined)) as { reason?: Phrase } | undefined;
    throw new Refusal(refused?.reason ?? phrase("ui.unreachable"), response?.status ?? 0);
  }

  ask<Answer>(path: string, call: Call = {}): Promise<Answer> {
    const send = async (): Promise<Answer> => (await this.request(path, call)).json() as Promise<Answer>;
    if (call.repeats || call.body instanceof Blob || !(call.body ?? call.method)) return send();
    const change = JSON.stringify([path, call]);
    if (!this.#onTheirWay.has(change))
      this.#onTheirWay.set(
        change,
        send().finally(() => this.#onTheirWay.delete(change)),
      );
    return this.#onTheirWay.get(change) as Promise<Answer>;
  }

  async download(path: string, key: string | undefined, fileName: string): Promise<void> {
    saveFile(await (await this.request(path, { key })).blob(), fileName);
  }

  /** Follows a table's topics, until the returned function is called. */
  watch(table: string, key: string | undefined, watcher: Watcher): () => void {
    this.#mqtt ??= new Worker(new URL("./mqtt-worker.ts", import.meta.url));
    // One that could not be loaded is fetched again by the next try.
    this.#mqtt.onerror = (error) => error instanceof ErrorEvent || (this.#mqtt = undefined);
    const { port1, port2 } = new MessageChannel();
    const subscription: Subscription = { url: socketUrl("/mqtt"), key, topic: `${TOPIC_ROOT}/${table}/#` };
    this.#mqtt.postMessage(subscription, [port2]);
    port1.onmessage = ({ data }: MessageEvent<Report>) =>
      data === "closed" ? watcher.closed() : watcher.message(data[0].split("/")[2] ?? "", data[1]);
    return () => {
      port1.onmessage = null;
      port1.postMessage("end");
    };
  }

  openPad(): WebSocket {
    return new WebSocket(socketUrl("/api/pad"));
  }
}

export const connectionContext = createContext<Connection>("connection");
