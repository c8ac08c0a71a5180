// Badges and certificates, to print.
import "./print-page.css";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, state as reactive } from "lit/decorators.js";
import type { Desk, TournamentView } from "../../hub/protocol/tournament.js";
import { art } from "../art/drawing.js";
import { ICONS } from "../art/icons.js";
import { currentLanguage, t } from "../locales/language.js";
import { Resource } from "../shell/resource.js";
import { DeskPage } from "../venue/desk-page.js";
import { points } from "../venue/tournament-parts.js";
import { choices, languagePicker, nameOf, qrCode, valueOf } from "../widgets/common.js";

const BADGES_PER_SHEET = 8;
const PODIUM_RANKS = 3;

@customElement("papers-page")
export default class PapersPage extends DeskPage {
  @reactive() private paper = "A4";

  readonly #past = new Resource<TournamentView>(this, () => {
    const id = new URLSearchParams(location.search).get("tournament");
    return id ? { path: `${this.base}tournaments/${id}`, keys: [this.key] } : undefined;
  });

  protected content(desk: Desk): TemplateResult {
    const tournament = this.#past.answer ?? desk.tournament;
    const isBadges = this.hub.path === "/badges";
    const sheets = isBadges ? this.#badges(desk) : this.#certificates(tournament);
    return html`<main>
      <div class="sheet not-printed">
        <header>
          <h1>${t(isBadges ? "event.badges" : "event.certificates")}</h1>
          ${languagePicker()}
        </header>
        ${!isBadges && !tournament.isOver ? html`<p class="notice">${t("event.not-over")}</p>` : nothing}
        <div class="row">
          <select aria-label=${t("print.paper")} @change=${(event: Event) => (this.paper = valueOf(event))}>
            ${choices(["A4", "Letter"], this.paper, String)}
          </select>
          <button class="primary" @click=${() => print()}>${t("print.print")}</button>
          <a class="button" href=${this.base ? "/host" : "/organiser"}
            >${t(this.base ? "host.title" : "event.title")}</a
          >
        </div>
      </div>
      ${sheets.map((sheet) => html`<div class="paper ${this.paper.toLowerCase()}">${sheet}</div>`)}
    </main>`;
  }

  #badges({ people }: Desk): TemplateResult[] {
    const badges = people
      .filter(({ status }) => status !== "asking")
      .map(
        (person) =>
          html`<div class="badge">
            <p>
              <b><bdi>${nameOf(person)}</bdi></b
              >${person.group}<small>${t("event.scan-badge")}</small>
            </p>
            ${qrCode(person.pageUrl)}
          </div>`,
      );
    return Array.from(
      { length: Math.ceil(badges.length / BADGES_PER_SHEET) },
      (_, sheet) =>
        html`<div class="badges">${badges.slice(sheet * BADGES_PER_SHEET).slice(0, BADGES_PER_SHEET)}</div>`,
    );
  }

  /** Only the podium's say a place; nobody takes home a 37th. */
  #certificates(tournament: TournamentView): TemplateResult[] {
    const game = this.nameOfPhrase(`game.${tournament.game}`);
    return tournament.standings
      .filter((row) => !row.madeUp && (row.points > 0 || row.finalPlace))
      .map(
        (row) =>
          html`<div class="certificate">
            <h2>${t("event.certificate")}</h2>
            ${art(row.rank <= PODIUM_RANKS ? ICONS.trophy : ICONS.paw)}
            <b><bdi>${row.fullName ?? row.name}</bdi></b>
            <p>${t(row.rank <= PODIUM_RANKS ? "event.came" : "event.took-part", { rank: row.rank, game })}</p>
            <p>
              ${[row.group, row.finalPlace ? t("event.final-place", { place: row.finalPlace }) : t("event.points", { points: points(row.points) })].filter(Boolean).join(" · ")}
            </p>
            <small
              >${new Date(tournament.startedAtMs ?? Date.now()).toLocaleDateString(currentLanguage(), { dateStyle: "long" })}</small
            >
          </div>`,
      );
  }
}
