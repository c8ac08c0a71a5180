import { html, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { SEATS } from "../../hub/protocol/seats.js";
import { arcadeButton } from "../art/icons.js";
import { t } from "../locales/language.js";
import { FIRST_GAP_MS, listenToKeys } from "../pads/keyboard.js";
import { PageElement } from "../shell/element.js";
import { colourPhrase } from "./common.js";

/** The emulated board's five buttons, by touch or by the keys 1 to 5. They close its real pins. */
@customElement("emulator-pads")
export class EmulatorPads extends PageElement {
  @property({ attribute: false }) hostKey: string | undefined;

  @property({ attribute: false }) lamps: number[] = [];

  readonly #down = new Set<number>();
  readonly #queues = new Map<number, Promise<unknown>>();
  #listening = new AbortController();
  #lagMs = FIRST_GAP_MS;
  #lastDueAtMs = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#listening = new AbortController());
    const stopListening = listenToKeys((code, isDown, atMs) => {
      // By position, as the digits need Shift on some keyboards.
      const button = Number(/^(?:Digit|Numpad)([1-5])$/.exec(code)?.[1]);
      if (button) this.#set(button, isDown, this.#dueAtMs(atMs));
      return false;
    });
    signal.addEventListener("abort", stopListening);
    for (const leaving of ["blur", "pagehide"])
      addEventListener(leaving, () => SEATS.forEach((button) => this.#set(button, false)), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening.abort();
  }

  protected override render(): TemplateResult {
    return html`<div class="pads">${SEATS.map((button) => this.#pad(button))}</div>`;
  }

  #pad(button: number): TemplateResult {
    const open = (): void => this.#set(button, false);
    const onKey = ({ key, type }: KeyboardEvent): void => {
      if (key === " " || key === "Enter") this.#set(button, type === "keydown");
    };
    return html`<button
      class="${this.#down.has(button) ? "down" : ""} ${this.lamps.includes(button) ? "lit" : ""}"
      aria-label="${button}: ${t("ui.button", { colour: colourPhrase(button) })}"
      @pointerdown=${() => this.#set(button, true)}
      @pointerup=${open}
      @pointerleave=${open}
      @pointercancel=${open}
      @keydown=${onKey}
      @keyup=${onKey}
      @contextmenu=${(event: Event) => event.preventDefault()}
    >
      ${arcadeButton(button)}${button}
    </button>`;
  }

  /** Keys are held back in case a reader typed them. Those of one run all wait alike, to keep their distances. */
  #dueAtMs(atMs: number): number {
    const isSameRun = atMs < this.#lastDueAtMs;
    this.#lagMs = Math.max(isSameRun ? this.#lagMs : FIRST_GAP_MS, performance.now() - atMs);
    return (this.#lastDueAtMs = atMs + this.#lagMs);
  }

  #set(button: number, closed: boolean, dueAtMs = 0): void {
    if (closed === this.#down.has(button)) return;
    this.#down[closed ? "add" : "delete"](button);
    // In turn, or the release could overtake the press. A lost hub is already shown by the page.
    const send = async (): Promise<void> => {
      const waitMs = dueAtMs - performance.now();
      if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
      await this.hub
        .ask("emulator/button", { key: this.hostKey, body: { button, closed }, keepalive: true })
        .catch(() => {});
    };
    this.#queues.set(button, this.#queues.get(button)?.then(send) ?? send());
    this.requestUpdate();
  }
}
