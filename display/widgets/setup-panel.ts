import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import type { HubInfo } from "../../hub/protocol/info.js";
import { languages, t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";
import { choices, valueOf } from "./common.js";
import { agrees } from "./question.js";

const LOOK_MS = 4000;

/** The language, the address and the board's firmware: all that would otherwise need a terminal. */
@customElement("setup-panel")
export class SetupPanel extends PageElement {
  @property({ attribute: false }) key: string | undefined;
  @property({ attribute: false }) info!: HubInfo;
  /** Stands at its end. */
  @property({ attribute: false }) more: unknown = nothing;

  @reactive() private isOpen = false;
  @reactive() private flashing: "" | "flashing" | "flashed" = "";

  readonly #requests = new Requests(this, 60_000);
  readonly #preferences = new Resource<{ language?: string; address?: string; addresses: string[] }>(
    this,
    () => this.isOpen && { path: "preferences", keys: [this.key] },
    LOOK_MS,
  );
  readonly #ports = new Resource<{ ports: string[] }>(
    this,
    () => this.isOpen && { path: "flash", keys: [this.key] },
    LOOK_MS,
  );

  protected override render(): TemplateResult {
    const { language = "", address = "", addresses = [] } = this.#preferences.answer ?? {};
    const field = (
      name: string,
      options: string[],
      value: string,
      labelOf: (option: string) => string,
    ): TemplateResult =>
      html`<label class="field"
        >${t(`setup.${name}`)}<select
          @change=${(event: Event) => this.#requests.run(() => this.hub.ask("preferences", { key: this.key, body: { [name]: valueOf(event) } }).then(() => this.#preferences.refresh()))}
        >
          ${choices(["", ...options], value, (option) => (option ? labelOf(option) : t("setup.automatic")))}
        </select></label
      >`;
    return html`<details
      class="panel"
      @toggle=${({ target }: Event) => (this.isOpen = (target as HTMLDetailsElement).open)}
    >
      <summary><h2>${t("setup.title")}</h2></summary>
      <div class="stack">
        ${field("language", languages(), language, (code) => new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code)}
        ${field("address", addresses, address, String)}
        ${this.#ports.answer?.ports.map((path) => html`<button ?disabled=${this.flashing === "flashing"} @click=${() => this.#flash(path)}>${t("setup.flash", { port: path.replace(/^.*\/(usb-)?|-if\d+.*$/g, "") })}</button>`)}
        <p role="status">
          ${this.flashing ? t(`setup.${this.flashing}`) : this.#ports.answer?.ports.length === 0 ? t("setup.no-port") : nothing}
        </p>
        ${this.#requests.alerts()}
        <p class="muted">slaptable ${this.info.version} · ${this.info.publicUrl} · ${this.info.localName}</p>
        ${this.more}
      </div>
    </details>`;
  }

  async #flash(path: string): Promise<void> {
    if (!(await agrees("ui.yes", t("setup.confirm-flash")))) return;
    this.flashing = "flashing";
    await this.#requests.run(() =>
      this.hub.ask("flash", { key: this.key, body: { path } }).then(() => (this.flashing = "flashed")),
    );
    if (this.flashing === "flashing") this.flashing = "";
  }
}
