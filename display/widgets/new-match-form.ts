import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import type { GameInfo } from "../../hub/protocol/info.js";
import { SEATS } from "../../hub/protocol/seats.js";
import type { PublicState } from "../../hub/protocol/state.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { gameOf } from "../shell/games.js";
import type { HostDesk } from "../shell/host-desk.js";
import { choices, colourPhrase, nameOf, valueOf } from "./common.js";
import {
  basisOf,
  type Drafts,
  nextPlaceAt,
  type Place,
  requestOf,
  type Row,
  rowAt,
  seatedPeople,
} from "./line-up.js";
import { agrees } from "./question.js";
import { ruleFields } from "./rule-fields.js";
import { seatFields } from "./seat-fields.js";

// Only the quiz needs it.
void import("./sheet-loader.js");

/** Whoever has typed one name has more to type. */
function keepEnterFromStarting(event: KeyboardEvent): void {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}

@customElement("new-match-form")
export class NewMatchForm extends PageElement {
  @property({ attribute: false }) state!: PublicState;
  @property({ attribute: false }) games: GameInfo[] = [];
  @property({ attribute: false }) desk!: HostDesk;
  @property({ attribute: false }) key: string | undefined;

  @reactive() private gameId: string | undefined;
  @reactive() private drafts: Drafts = {};
  @reactive() private rulesByGame: Record<string, Record<string, unknown>> = {};
  @reactive() private practice = false;

  protected override render(): TemplateResult {
    const { state, games } = this;
    const game = games.find(({ id }) => id === (this.gameId ?? state.game)) ?? (games[0] as GameInfo);
    const mainRules = gameOf(game.id)?.mainRules ?? {};
    const fieldsOf = (isMain: boolean): unknown =>
      ruleFields(
        game,
        rules,
        (changed) => (this.rulesByGame = { ...this.rulesByGame, [game.id]: changed }),
        (name) => name in mainRules === isMain,
      );
    const way = state.menu?.games.find(({ id }) => id === game.id)?.rules;
    const rules = this.rulesByGame[game.id] ??
      (state.game === game.id ? state.rules : null) ?? {
        ...game.defaults,
        ...mainRules,
        ...(state.players.length > 0 && way),
      };
    const holderOf = (seat: number): Place | undefined => nextPlaceAt(state, seat);
    const rows = SEATS.map((seat) => rowAt(seat, holderOf(seat), this.drafts));
    const people = [...seatedPeople(state), ...state.guests];
    const phoneless = rows.filter(
      ({ kind, personId }) => kind === "person" && !people.find((each) => each.personId === personId)?.phone,
    );
    const names = phoneless.map(({ name, seat, personId }) => {
      const known = people.find((each) => each.personId === personId && each.name === name);
      return known ? nameOf(known) : name || colourPhrase(seat);
    });
    const lacksPhones =
      names.length > 0 && gameOf(game.id)?.needsPhones?.(rules)
        ? t("host.need-phones", { names, count: names.length })
        : undefined;
    const unseated = state.players.filter(
      ({ phone, givesWay, personId }) => phone && !givesWay && rows.every((row) => row.personId !== personId),
    );
    const fields = (row: Row): TemplateResult =>
      html`<div class="seat-fields">
        ${seatFields({
          row,
          holder: holderOf(row.seat),
          people,
          mayBeEmpty: true,
          onChange: (changed) => this.#change(changed, rows),
        })}
      </div>`;
    const start = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const players = rows.filter(({ kind }) => kind !== "empty").map(requestOf);
      if (lacksPhones && !(await agrees("host.start", lacksPhones, t("host.start-anyway")))) return;
      this.desk.command({ type: "new-game", game: game.id, players, rules, practice: this.practice });
    };
    return html`<form class="panel" @submit=${start} @keydown=${keepEnterFromStarting}>
      <h2>${t("host.new-game")}</h2>
      <label class="field"
        >${t("host.game")}
        <select @change=${(event: Event) => (this.gameId = valueOf(event))}>
          ${choices(
            games.map(({ id }) => id),
            game.id,
            (id) => t(`game.${id}`),
          )}
        </select>
      </label>
      ${game.sheetColumns ? html`<sheet-loader .game=${game} .key=${this.key}></sheet-loader>` : nothing}
      ${fieldsOf(true)}${rows.map(fields)}
      <details>
        <summary>${t("host.house-rules")}</summary>
        ${fieldsOf(false)}
      </details>
      <label class="field">
        <span>${t("host.practice")}<small>${t("host.practice-help")}</small></span>
        <input type="checkbox" .checked=${this.practice} @change=${() => (this.practice = !this.practice)} />
      </label>
      ${unseated.length > 0 ? html`<p class="notice">${t("host.unseated", { names: unseated.map(nameOf), count: unseated.length })}</p>` : nothing}
      ${lacksPhones ? html`<p class="notice">${lacksPhones}</p>` : nothing}<button class="primary">
        ${t("host.start")}
      </button>
    </form>`;
  }

  /** Someone who is picked for one seat leaves the other. */
  #change(row: Row, rows: Row[]): void {
    const vacated = rows.filter(
      ({ seat, personId }) => personId && personId === row.personId && seat !== row.seat,
    );
    for (const changed of [row, ...vacated.map(({ seat }): Row => ({ seat, kind: "empty", name: "" }))]) {
      const basis = basisOf(nextPlaceAt(this.state, changed.seat));
      this.drafts = { ...this.drafts, [changed.seat]: { row: changed, basis } };
    }
  }

  protected override willUpdate(changes: Map<string, unknown>): void {
    const before = changes.get("state") as PublicState | undefined;
    if (before && before.matchId !== this.state.matchId) [this.drafts, this.practice] = [{}, false];
  }
}
