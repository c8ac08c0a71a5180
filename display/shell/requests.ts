import { html, nothing, type ReactiveControllerHost, type TemplateResult } from "lit";
import { type Phrase, Refusal } from "../../hub/protocol/phrase.js";
import { hasPhrase, say, t } from "../locales/language.js";
import { additions } from "./additions.js";

const SHOWN_MS = 6000;

/** A field is called what the page calls it, and not what the API does. */
function explained(refusal: Phrase): string {
  const { field, issue } = refusal.params ?? {};
  if (typeof field !== "string" || !issue) return say(refusal);
  const [first, last] = [field.split(".")[0], field.split(".").at(-1)];
  const ofGames = additions.games.map(({ id }) => `${id}.rule.${first}`);
  const labelId = [`rule.${first}`, ...ofGames, `field.${last}`].find(hasPhrase);
  return t("ui.not-valid", { field: labelId ? t(labelId) : field, issue });
}

/** Runs a page's requests, and shows the last refusal for a while. */
export class Requests {
  readonly #host: ReactiveControllerHost;
  readonly #shownMs: number;
  #refusal: Phrase | undefined;
  #isNews = false;
  #timeout: number | undefined;

  constructor(host: ReactiveControllerHost, shownMs = SHOWN_MS) {
    this.#host = host;
    this.#shownMs = shownMs;
  }

  async run(request: () => Promise<unknown>): Promise<void> {
    try {
      await request();
      this.show(undefined);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.show(error.reason);
    }
  }

  clear(): void {
    if (this.#refusal && !this.#isNews) this.show(undefined);
  }

  /** @param isNews it is no refusal, and is shown in calmer colours */
  show(refusal: Phrase | undefined, isNews = false): void {
    clearTimeout(this.#timeout);
    this.#isNews = isNews;
    this.#refusal = refusal;
    if (refusal) this.#timeout = window.setTimeout(() => this.show(undefined), this.#shownMs);
    this.#host.requestUpdate();
  }

  /** The live region is always there, as one that appears with its text is not read out. */
  alerts(isStale = false): TemplateResult {
    return html`<div class="pinned ${isStale || this.#refusal ? "" : "vacant"}" role="alert">
      ${isStale ? html`<p class="alarm stale">${say({ id: "ui.stale" })}</p>` : nothing}
      ${this.#refusal && !isStale ? html`<p class="${this.#isNews ? "notice" : "alarm"} refusal" @click=${() => this.show(undefined)}>${explained(this.#refusal)}</p>` : nothing}
    </div>`;
  }
}
