import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import type { PublicState } from "../../hub/protocol/state.js";
import { art } from "../art/drawing.js";
import { ICONS, arcadeButton } from "../art/icons.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";

const LOOK_MS = 3000;

/** Serial devices that might be the board. Opening one resets it, so the hub waits to be told. */
@customElement("port-offers")
export class PortOffers extends PageElement {
  @property({ attribute: false }) key: string | undefined;
  @reactive() private isTrying = false;
  readonly #resource = new Resource<{ ports: string[] }>(
    this,
    () => ({ path: "ports", keys: [this.key] }),
    LOOK_MS,
  );
  readonly #requests = new Requests(this, 20_000);

  protected override render(): unknown {
    const choose = async (path: string): Promise<void> => {
      this.isTrying = true;
      await this.#requests.run(() => this.hub.ask("ports", { key: this.key, body: { path } }));
      this.isTrying = false;
    };
    const ports = this.#resource.answer?.ports ?? [];
    return ports.length === 0
      ? nothing
      : html`${ports.map(
          (path) =>
            html`<button class="primary" ?disabled=${this.isTrying} @click=${() => choose(path)}>
              ${t("ui.use-port", { port: path.replace(/^.*\/(usb-)?|-if\d+.*$/g, "") })}
            </button>`,
        )}${this.#requests.alerts()}`;
  }
}

/** No board has been found: play on phones, or try the emulated one. */
export const fallbackChoice = (
  { fallback }: PublicState["board"],
  choose: (fallback: string) => unknown,
): TemplateResult =>
  html`<div class="fallback">
    ${(["none", "emulated"] as const).map(
      (each) =>
        html`<button class="option" aria-pressed=${each === fallback} @click=${() => choose(each)}>
          ${each === "none" ? art(ICONS.phone) : arcadeButton(1)}
          <span
            ><strong>${t(`ui.fallback-${each}`)}</strong><small>${t(`ui.fallback-${each}.help`)}</small></span
          >
        </button>`,
    )}
  </div>`;
