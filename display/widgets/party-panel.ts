import "../venue/heats-panel.js";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import type { PublicState } from "../../hub/protocol/state.js";
import type { TournamentDesk } from "../../hub/protocol/tournament.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";
import type { Act } from "../venue/desk-page.js";
import { pastTournaments } from "../venue/past-tournaments.js";
import { roundsField } from "../venue/rounds-field.js";
import { nameOf, submitted } from "./common.js";
import { afterAsking } from "./question.js";

const BASE = "party/";
const REFRESH_MS = 2000;

/** Heats and a final at this table, for the host. */
@customElement("party-panel")
export class PartyPanel extends PageElement {
  @property({ attribute: false }) state!: PublicState;
  @property({ attribute: false }) key: string | undefined;

  @reactive() private isOpen = false;

  readonly #requests = new Requests(this, 20_000);
  readonly #desk = new Resource<TournamentDesk>(
    this,
    () =>
      (this.isOpen || this.state.heat !== undefined) && {
        path: `${BASE}desk`,
        keys: [this.key],
        revision: this.state.heat,
      },
    REFRESH_MS,
  );

  readonly #act: Act = async (path, call) => {
    let isTaken = false;
    await this.#requests.run(
      async () => (isTaken = Boolean(await this.hub.ask(BASE + path, { ...call, key: this.key }))),
    );
    await this.#desk.refresh();
    return isTaken;
  };

  protected override render(): TemplateResult {
    const desk = this.#desk.answer;
    const isRunning = desk?.tournament.game && !desk.tournament.isOver;
    const save = (path: string): unknown =>
      this.#requests.run(() => this.hub.download(BASE + path, this.key, "party.csv"));
    return html`<details
      class="panel"
      ?open=${Boolean(this.state.heat && desk?.tournament.game)}
      @toggle=${({ target }: Event) => (this.isOpen = (target as HTMLDetailsElement).open)}
    >
      <summary><h2>${t("party.title")}</h2></summary>
      <div class="stack">
        ${this.#requests.alerts()}
        ${desk?.tournament.game ? html`<heats-panel class="stack" base=${BASE} .desk=${desk} .key=${this.key} .act=${this.#act}></heats-panel>` : nothing}
        ${desk && (isRunning ? this.#guests(desk) : [pastTournaments(desk, save, "&party"), this.#form(desk)])}
      </div>
    </details>`;
  }

  #guests({ people }: TournamentDesk): TemplateResult {
    const away = people.filter(({ status, isEntered }) => status === "away" && isEntered);
    return html`${away.map((person) => html`<p class="field"><bdi>${nameOf(person)}</bdi><button @click=${() => this.#act(`people/${person.personId}`, { body: { status: "present" } })}>${t("event.mark-present")}</button></p>`)}
      <form class="seat-fields" @submit=${submitted((name) => this.#act("people", { body: { name } }))}>
        <input
          name="value"
          required
          autocomplete="off"
          placeholder=${t("party.late")}
          aria-label=${t("party.late")}
        /><button>${t("host.add")}</button>
      </form>
      <button
        @click=${afterAsking("event.end", t("event.confirm-end"), () => this.#act("tournament", { method: "DELETE" }))}
      >
        ${t("event.end")}
      </button>`;
  }

  #form({ choices, people }: TournamentDesk): TemplateResult {
    const { players, guests, board } = this.state;
    if (board.isAbsent) return html`<p>${t("party.needs-buttons")}</p>`;
    const here = [...players, ...guests].filter(({ personId }) => personId);
    const known = [
      ...new Map(
        [...people.filter(({ isEntered }) => isEntered), ...here].map((person) => [person.personId, person]),
      ).values(),
    ];
    const start = (event: SubmitEvent): void => {
      event.preventDefault();
      const form = event.target as HTMLFormElement;
      const fields = new FormData(form);
      const typed = String(fields.get("names"))
        .split(/[\n,]/)
        .filter((name) => name.trim())
        .map((name) => ({ name }));
      const picked = known
        .filter(({ personId = "" }) => fields.has(personId))
        .map(({ name, personId }) => ({ name, personId }));
      const { game, rules } = choices[Number(fields.get("way"))] ?? {};
      void this.#act("tournament", {
        body: { game, rules, rounds: Number(fields.get("rounds")), guests: [...picked, ...typed] },
      });
    };
    return html`<form class="stack" @submit=${start}>
      <p class="muted">${t("menu.party.help")}</p>
      ${known.map((person) => html`<label class="field"><bdi>${nameOf(person)}</bdi><input type="checkbox" name=${person.personId ?? ""} ?checked=${here.includes(person as never)} /></label>`)}
      <label class="stack">${t("party.names")}<textarea name="names" rows="5"></textarea></label>
      <label class="stack"
        >${t("party.way")}<select name="way">
          ${choices.map(({ id }, index) => html`<option value=${index}>${t(id)}</option>`)}
        </select></label
      >
      ${roundsField(2)}
      <button class="primary">${t("party.start")}</button>
    </form>`;
  }
}
