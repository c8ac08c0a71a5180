import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { remember } from "../shell/memory.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";
import { shownCode } from "./code-form.js";
import { qrCode } from "./common.js";
import { afterAsking } from "./question.js";

/** Who is let in, for the host of a table or of a venue. */
@customElement("access-panel")
export class AccessPanel extends PageElement {
  @property() code = "";
  @property() screenUrl = "";
  @property() hostUrl = "";
  @property({ attribute: false }) key = "";
  @property({ attribute: false }) onKey!: (key: string) => unknown;
  @reactive() private hasNewKey = false;
  readonly #screen = new Resource<{ key: string }>(this, () => ({ path: "pad-key", keys: [this.key] }));
  readonly #requests = new Requests(this);

  protected override render(): TemplateResult {
    const post = <Answer>(path: string): Promise<Answer> =>
      this.hub.ask(path, { key: this.key, method: "POST" });
    const changeCode = afterAsking("access.new-code", t("access.confirm-code"), () =>
      this.#requests.run(async () => (this.code = (await post<{ code: string }>("table-code")).code)),
    );
    const changeKey = afterAsking("access.new-key", t("access.confirm-key"), () =>
      this.#requests.run(async () => {
        const { key } = await post<{ key: string }>("host-key");
        remember("key", key);
        this.hasNewKey = true;
        await this.onKey(key);
      }),
    );
    const link = (id: string, url: string): TemplateResult =>
      html`<details ?open=${this.hasNewKey && id === "access.screen"}>
        <summary>${t(id)}</summary>
        <div class="stack link-box">
          <p class="muted">${t(`${id}-help`)}</p>
          <input
            readonly
            aria-label=${t(id)}
            .value=${url}
            @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
          />
          ${qrCode(url, id)}
        </div>
      </details>`;
    return html`<section class="panel">
      <h2>${t("access.title")}</h2>
      <p class="row">${t("access.code")} ${shownCode(this.code)}</p>
      ${this.hasNewKey ? html`<p class="notice" role="status">${t("access.key-changed")}</p>` : nothing}${link("access.screen", `${this.screenUrl}#pads=${this.#screen.answer?.key}`)}
      ${link("access.host", `${this.hostUrl}#key=${encodeURIComponent(this.key)}`)}
      <div class="row">
        <button @click=${changeCode}>${t("access.new-code")}</button>
        <button @click=${changeKey}>${t("access.new-key")}</button>
      </div>
      ${this.#requests.alerts()}
    </section>`;
  }
}
