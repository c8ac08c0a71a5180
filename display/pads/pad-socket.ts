import type { Hello, ToPad } from "../../hub/protocol/pad.js";
import { LONGEST_SAMPLE_MS, PAD_GRACE_MS } from "../../hub/protocol/pad-timing.js";
import type { Phrase } from "../../hub/protocol/phrase.js";
import type { SeatView } from "../../hub/protocol/state.js";
import type { PageElement } from "../shell/element.js";

const SILENT_MS = 2500;
const RETRY_MS = 500;
/** Drawing begins this early, so that the frame which shows the call is the nearest to its moment. */
const HALF_FRAME_MS = 8;

export type Wish = Omit<Hello, "type">;

/** A page's link to /api/pad. It keeps itself connected for as long as it has a wish. */
export class PadSocket {
  isReady = false;
  /** From the moment of a call until its race is over. */
  call: { view?: SeatView } | undefined;
  onCall: (isNew: boolean) => void = () => {};
  onRefusal: (reason: Phrase) => void = () => {};

  readonly #host: PageElement;
  #hello: string | undefined;
  #socket: WebSocket | undefined;
  #retry: number | undefined;
  #callTimer: number | undefined;
  #pongMs = 0;

  constructor(host: PageElement) {
    this.#host = host;
  }

  /** Can be called at every drawing. */
  wish(wish: Wish | undefined): void {
    const hello = wish && JSON.stringify({ type: "hello", ...wish });
    if (hello === this.#hello) return;
    this.#hello = hello;
    if (hello && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(hello);
    else if (!hello || !this.#socket) this.#connect();
  }

  /** @param atMs when it happened, by `performance.now()` */
  touch(
    type: "press" | "release",
    seat: number,
    pile: number | undefined,
    atMs: number,
    sampleMs = LONGEST_SAMPLE_MS,
  ): void {
    if (!this.isReady) return;
    // On a page that was busy for longer than the hub allows, a late stamp is better than none.
    const stampMs = Math.min(performance.now(), Math.max(atMs, this.#pongMs - PAD_GRACE_MS + 1));
    this.#socket?.send(JSON.stringify({ type, seat, pile, atMs: stampMs, sampleMs }));
  }

  #connect(): void {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#lose();
    if (!this.#hello) return;
    const socket = (this.#socket = this.#host.hub.openPad());
    this.#retryIn(2 * SILENT_MS);
    socket.onopen = () => socket.send(this.#hello ?? "");
    socket.onclose = () => {
      this.#lose();
      this.#retryIn(RETRY_MS);
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => this.#hear(JSON.parse(data) as ToPad);
  }

  #retryIn(millis: number): void {
    clearTimeout(this.#retry);
    this.#retry = window.setTimeout(() => this.#connect(), millis);
  }

  #lose(): void {
    this.#hear({ type: "syncing" });
    this.#hear({ type: "call-over" });
  }

  #hear(message: ToPad): void {
    if (message.type === "ping") {
      this.#pongMs = performance.now();
      this.#socket?.send(JSON.stringify({ type: "pong", id: message.id, atMs: this.#pongMs }));
      // A sleeping phone's socket can look open long after it has died.
      return this.#retryIn(SILENT_MS);
    }
    if (message.type === "refused")
      return this.isReady && message.error !== "wrong-key" ? this.onRefusal(message.reason) : undefined;
    if (message.type === "call" || message.type === "call-over") clearTimeout(this.#callTimer);
    if (message.type === "call") {
      const show = (): void => {
        // A call that deals cards comes a second time, with them.
        const isNew = !this.call;
        this.call = { view: message.view };
        this.#host.requestUpdate();
        this.onCall(isNew);
      };
      this.#callTimer = window.setTimeout(show, message.atMs - HALF_FRAME_MS - performance.now());
      return;
    }
    if (message.type === "call-over") this.call = undefined;
    else this.isReady = message.type === "ready";
    this.#host.requestUpdate();
  }
}
