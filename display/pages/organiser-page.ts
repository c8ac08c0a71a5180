import "../venue/heats-panel.js";
import "../venue/plan-form.js";
import "../venue/roster-panel.js";
import "../widgets/access-panel.js";
import "../widgets/backup-panel.js";
import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Desk, RosterEntry } from "../../hub/protocol/tournament.js";
import { t } from "../locales/language.js";
import { DeskPage } from "../venue/desk-page.js";
import { pastTournaments } from "../venue/past-tournaments.js";
import { linkWithCode } from "../widgets/code-form.js";
import { languagePicker, nameOf, warnings } from "../widgets/common.js";
import { deleteAfterAsking } from "../widgets/deleting.js";
import { afterAsking } from "../widgets/question.js";
import { tabs } from "../widgets/tabs.js";

@customElement("organiser-page")
export default class OrganiserPage extends DeskPage {
  protected content(desk: Desk): TemplateResult {
    const { tournament } = desk;
    const isRunning = tournament.game !== null && !tournament.isOver;
    const save = (path: string): unknown =>
      this.requests.run(() => this.hub.download(path, this.key, path.split("/").at(-1) ?? path));
    const end = afterAsking("event.end", t("event.confirm-end"), () =>
      this.act("tournament", { method: "DELETE" }),
    );
    const waitingCounts = {
      "tab.tables": desk.tables.filter(({ isLive, isOut }) => !isLive && !isOut).length,
      "tab.people": desk.people.filter(({ status }) => status === "asking").length,
    };
    const hasTable = desk.tables.some(({ isLive, isOut }) => isLive && !isOut);
    const play = html`${hasTable || tournament.isOver ? nothing : html`<p class="notice">${t("event.no-tables")}</p>`}${tournament.game ? html`<heats-panel class="stack" .desk=${desk} .key=${this.key} .act=${this.act}></heats-panel>` : nothing}
    ${isRunning ? html`<div class="row"><button @click=${end}>${t("event.end")}</button></div>` : html`<plan-form .desk=${desk} .act=${this.act} .key=${this.key}></plan-form>`}${pastTournaments(desk, save)}`;
    const people = html`<roster-panel
      .key=${this.key}
      .save=${save}
      .desk=${desk}
      .act=${this.act}
      .deletePerson=${(person: RosterEntry) => this.#delete(`people/${person.personId}`, t("delete.confirm-person", { name: nameOf(person) }))}
    ></roster-panel>`;
    const more = html`<access-panel
        code=${desk.code}
        screenUrl="${desk.url}/venue"
        hostUrl="${desk.url}/organiser"
        .key=${this.key ?? ""}
        .onKey=${(key: string) => ((this.key = key), this.requestUpdate(), this.resource.refresh())}
      ></access-panel>
      <backup-panel .key=${this.key}></backup-panel>
      <div class="row">
        <a class="button" href=${linkWithCode("/overlay", desk.code)} target="_blank"
          >${t("event.overlay")}</a
        >
        <button class="alarm" @click=${() => this.#delete("names", t("event.confirm-delete"))}>
          ${t("event.delete")}
        </button>
      </div>`;
    return html`<main class="sheet desk">
      <header>
        <h1>${t("event.title")}</h1>
        <div class="row">
          <a class="button" href=${linkWithCode("/venue", desk.code)} target="_blank"
            >${t("event.big-screen")}</a
          >${languagePicker()}
        </div>
      </header>
      ${this.requests.alerts(this.resource.isStale)}${warnings(desk)}${this.#unreached(desk)}
      ${tabs({ "tab.tables": this.#tables(desk), "tab.people": people, "tab.tournament": play, "tab.more": more }, tournament.game ? 2 : 0, waitingCounts)}
    </main>`;
  }

  async #delete(path: string, question: string): Promise<void> {
    await this.requests.run(() => deleteAfterAsking(this.hub, path, this.key, question));
    await this.resource.refresh();
  }

  #unreached({ unreachedTables, tables }: Desk): unknown {
    if (unreachedTables.length === 0) return nothing;
    const giveUp = (table: string): TemplateResult =>
      html`<button
        @click=${afterAsking("ui.yes", t("delete.confirm-give-up", { table }), () => this.act(`tables/${encodeURIComponent(table)}`, { body: { status: "forgotten" } }))}
      >
        ${t("delete.give-up", { table })}
      </button>`;
    return html`<div class="stack">
      <p class="notice" role="status">${t("delete.unreached", { tables: unreachedTables })}</p>
      <div class="row">
        ${unreachedTables.filter((table) => tables.every(({ name }) => name !== table)).map(giveUp)}
      </div>
    </div>`;
  }

  #tables({ tables, joinUrl }: Desk): TemplateResult {
    const row = ({ name, isLive, isOut, isBusy, isBehind }: Desk["tables"][number]): TemplateResult => {
      const set = (status: string): unknown =>
        this.act(`tables/${encodeURIComponent(name)}`, { body: { status } });
      const notes = [
        isOut ? "event.is-out" : isLive ? "venue.live" : "venue.silent",
        isBusy && "event.is-busy",
        !isLive && isBehind && "event.is-behind",
      ];
      return html`<li class="field person">
        <span
          >${name}<small class=${isLive || isOut ? "" : "trouble"}
            >${notes.flatMap((id) => (id ? t(id) : [])).join(" · ")}</small
          ></span
        >
        <span class="row">
          <button @click=${() => set(isOut ? "in" : "out")}>
            ${t(isOut ? "event.table-in" : "event.table-out")}
          </button>
          <button
            @click=${afterAsking("event.remove", t("event.confirm-remove", { table: name }), () => set("removed"))}
          >
            ${t("event.remove")}
          </button>
        </span>
      </li>`;
    };
    return html`<section class="panel">
      <h2>${t("event.tables", { count: tables.length })}</h2>
      <label class="stack"
        >${t("event.join-help")}<input
          readonly
          .value=${joinUrl}
          @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
      /></label>
      <ul class="stack">
        ${repeat(tables, ({ name }) => name, row)}
      </ul>
    </section>`;
  }
}
