import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { Requests } from "../shell/requests.js";
import { agrees } from "./question.js";

@customElement("backup-panel")
export class BackupPanel extends PageElement {
  @property({ attribute: false }) key: string | undefined;

  @reactive() private isRestored = false;

  readonly #requests = new Requests(this, 60_000);

  protected override render(): TemplateResult {
    const save = (path: string, name: string): unknown =>
      this.#requests.run(() => this.hub.download(path, this.key, `slaptable-${name}.zip`));
    const restore = async (event: Event): Promise<void> => {
      const input = event.target as HTMLInputElement;
      const [body] = input.files ?? [];
      input.value = "";
      if (body && (await agrees("ui.yes", t("backup.confirm"))))
        void this.#requests.run(() =>
          this.hub.ask("backup", { key: this.key, body }).then(() => (this.isRestored = true)),
        );
    };
    return html`<details class="panel">
      <summary><h2>${t("backup.title")}</h2></summary>
      <div class="stack">
        <p class="muted">${t("backup.help")}</p>
        <div class="row">
          <button @click=${() => save("backup", new Date().toLocaleDateString("sv"))}>
            ${t("backup.save")}
          </button>
          <button @click=${() => this.querySelector("input")?.click()}>${t("backup.restore")}</button>
          <input type="file" accept=".zip" hidden @change=${restore} />
        </div>
        ${this.#requests.alerts()}
        ${
          this.isRestored
            ? html`<p class="notice" role="status">${t("backup.restored")}</p>
                <button @click=${() => save("backup?replaced=true", "replaced")}>
                  ${t("backup.save-replaced")}
                </button>`
            : nothing
        }
      </div>
    </details>`;
  }
}
