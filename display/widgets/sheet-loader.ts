import "./file-import.js";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import type { SheetInfo, SheetRow } from "../../hub/protocol/import.js";
import type { GameInfo } from "../../hub/protocol/info.js";
import { hasPhrase, t } from "../locales/language.js";
import type { Call } from "../shell/connection.js";
import { PageElement } from "../shell/element.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";
import { choices, valueOf } from "./common.js";
import { afterAsking } from "./question.js";

/** The sets of rows that a game takes, such as the quiz's questions: to load, pick, correct and forget. */
@customElement("sheet-loader")
export class SheetLoader extends PageElement {
  @property({ attribute: false }) game!: Pick<GameInfo, "id" | "sheetColumns">;
  @property({ attribute: false }) key: string | undefined;

  /** Undefined while the rows are folded away. */
  @reactive() private search: string | undefined;
  @reactive() private edited: SheetRow | undefined;

  readonly #requests = new Requests(this, 60_000);
  readonly #info = new Resource<SheetInfo>(this, () => ({ path: this.#path, keys: [this.key] }));
  readonly #rows = new Resource<{ rows: SheetRow[]; count: number }>(
    this,
    () =>
      this.search !== undefined && {
        path: `${this.#path}/rows?search=${encodeURIComponent(this.search)}`,
        keys: [this.key],
      },
  );

  get #path(): string {
    return `games/${this.game.id}/sheet`;
  }

  protected override render(): TemplateResult {
    const { id, sheetColumns = [] } = this.game;
    const { count = 0, set = "", sets = [] } = this.#info.answer ?? {};
    const own = (ending: string, otherId: string): string =>
      hasPhrase(`${id}.sheet${ending}`) ? `${id}.sheet${ending}` : otherId;
    const setName = (name: string): string => name || t(`game.${id}`);
    const forget = afterAsking("ui.delete", t("host.confirm-forget", { name: setName(set), count }), () =>
      this.#ask("", { method: "DELETE" }),
    );
    return html`<div class="stack">
      <label class="field" ?hidden=${count === 0}
        >${t("import.set")}<select
          @change=${(event: Event) => this.#ask("/pick", { body: { set: valueOf(event) } })}
        >
          ${choices(sets, set, setName)}
        </select></label
      >
      <p role="status">${t(own("", "host.sheet"), { count })}</p>
      <p class="muted">${t(own(".help", "host.sheet-help"), { headings: sheetColumns })}</p>
      <file-import
        isNamed
        path=${this.#path}
        template=${hasPhrase(`${id}.sheet.template`) ? t(`${id}.sheet.template`).replaceAll(" / ", "\r\n") : sheetColumns.join()}
        .key=${this.key}
        .onStored=${() => this.#refresh()}
      ></file-import>
      ${this.#requests.alerts()}
      <details
        ?hidden=${count === 0}
        @toggle=${({ target }: Event) => (this.search = (target as HTMLDetailsElement).open ? (this.search ?? "") : undefined)}
      >
        <summary>${t("import.correct")}</summary>
        <div class="stack">
          ${this.edited ? this.#editor(this.edited) : this.#list()}
          <div class="row">
            <button
              type="button"
              @click=${() => this.#requests.run(() => this.hub.download(`${this.#path}.csv`, this.key, `${setName(set)}.csv`))}
            >
              ${t("cards.export")}
            </button>
            <button type="button" class="alarm" @click=${forget}>${t("host.forget-sheet")}</button>
          </div>
        </div>
      </details>
    </div>`;
  }

  #list(): TemplateResult {
    const { rows = [], count = 0 } = this.#rows.answer ?? {};
    return html`<input
        type="search"
        placeholder=${t("import.search")}
        aria-label=${t("import.search")}
        .value=${this.search ?? ""}
        @input=${(event: Event) => (this.search = valueOf(event))}
      />
      ${rows.map(
        (row) =>
          html`<p class="field">
            <span dir="auto">${Object.values(row.cells)[0]}<small>${Object.values(row.cells)[1]}</small></span
            ><button type="button" @click=${() => (this.edited = structuredClone(row))}>
              ${t("event.edit")}
            </button>
          </p>`,
      )}
      ${count > rows.length ? html`<p class="muted">${t("event.more", { count: count - rows.length })}</p>` : nothing}`;
  }

  #editor(row: SheetRow): TemplateResult {
    const labelOf = (name: string): string => {
      const [field, number = ""] = name.split(" ");
      return hasPhrase(`import.field-${field}`) ? `${t(`import.field-${field}`)} ${number}` : name;
    };
    return html`${Object.entries(row.cells).map(([name, cell]) => html`<label class="stack">${labelOf(name)}<input dir="auto" .value=${cell} @input=${(event: Event) => (row.cells[name] = valueOf(event))} /></label>`)}
      <div class="row">
        <button type="button" class="primary" @click=${() => this.#ask("/rows", { body: row })}>
          ${t("event.save")}
        </button>
        <button type="button" @click=${() => (this.edited = undefined)}>${t("event.cancel")}</button>
      </div>`;
  }

  #refresh(): Promise<unknown> {
    this.edited = undefined;
    return Promise.all([this.#info.refresh(), this.#rows.refresh()]);
  }

  #ask(ending: string, call: Call): Promise<void> {
    return this.#requests.run(() =>
      this.hub.ask(this.#path + ending, { ...call, key: this.key }).then(() => this.#refresh()),
    );
  }
}
