import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Named } from "../../hub/protocol/names.js";
import type { HeatView, Ranked, TournamentDesk, TournamentView } from "../../hub/protocol/tournament.js";
import { seatToken } from "../art/icons.js";
import { say, t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { choices, nameOf, valueOf } from "../widgets/common.js";
import { afterAsking, agrees } from "../widgets/question.js";
import type { Act } from "./desk-page.js";
import { byGroup, heatTitle, points, roundName } from "./tournament-parts.js";

/** A round's heats and the standings, with what the organiser can do about each. */
@customElement("heats-panel")
export class HeatsPanel extends PageElement {
  @property({ attribute: false }) desk!: TournamentDesk;
  /** Where its routes begin. */
  @property() base = "";
  @property({ attribute: false }) key: string | undefined;
  @property({ attribute: false }) act!: Act;

  @reactive() private pickedRound: number | undefined;
  @reactive() private correctedId: string | undefined;

  get tournament(): TournamentView {
    return this.desk.tournament;
  }

  protected override render(): TemplateResult {
    const { tournament } = this;
    const round = this.pickedRound ?? tournament.round;
    const rounds = Array.from({ length: tournament.round }, (_, index) => String(index + 1));
    // A heat of an earlier round that is being run again belongs to now as well.
    const heats = tournament.heats.filter(
      (heat) =>
        heat.round === round || (round === tournament.round && !["done", "replaced"].includes(heat.status)),
    );
    const pick = (event: Event): unknown =>
      (this.pickedRound = Number(valueOf(event)) === tournament.round ? undefined : Number(valueOf(event)));
    return html`<section class="panel">
        <div class="field">
          <h2>${roundName(tournament)}</h2>
          <select aria-label=${t("event.show-round")} @change=${pick}>
            ${choices(rounds, String(round), (each) => roundName({ ...tournament, round: Number(each), isOver: false }))}
          </select>
        </div>
        ${this.desk.undoable ? html`<button @click=${() => this.act("undo", { method: "POST" })}>${say(this.desk.undoable)}</button>` : nothing}
        <ul class="desk-heats">
          ${repeat(
            heats,
            ({ heatId }) => heatId,
            (heat) => this.#heat(heat),
          )}
        </ul>
      </section>
      <details class="panel" ?open=${tournament.round > tournament.rounds}>
        <summary><h2>${t("event.standings")}</h2></summary>
        <p class="muted">${t("event.rule")}</p>
        ${byGroup(tournament.standings).map(
          ([group, rows]) =>
            html`${group ? html`<h3>${group}</h3>` : nothing}
              <ol class="stack">
                ${repeat(
                  rows,
                  ({ personId }) => personId,
                  (row) => this.#standing(row),
                )}
              </ol>`,
        )}
      </details>`;
  }

  #heat(heat: HeatView): TemplateResult {
    const { heatId, status, players } = heat;
    const isCorrecting = this.correctedId === heatId;
    const places = players.map((_, index) => String(index + 1));
    const save = async (event: SubmitEvent): Promise<void> => {
      event.preventDefault();
      const given = [...new FormData(event.target as HTMLFormElement)].map(([personId, place]) => [
        personId,
        Number(place),
      ]);
      if (await this.act(`heats/${heatId}/places`, { body: { places: Object.fromEntries(given) } }))
        this.correctedId = undefined;
    };
    const last = (player: HeatView["players"][number]): unknown => {
      const { personId, place } = player;
      if (isCorrecting)
        return html`<select
          required
          name=${personId}
          aria-label=${t("event.place-of", { name: nameOf(player) })}
        >
          ${choices(place ? places : ["", ...places], String(place ?? ""), String)}
        </select>`;
      if (status !== "called") return html`<b>${place ?? ""}</b>`;
      return html`<button
        type="button"
        @click=${afterAsking("event.no-show", t("event.confirm-no-show", { name: nameOf(player) }), () => this.act(`people/${personId}`, { body: { status: "away" } }))}
      >
        ${t("event.no-show")}
      </button>`;
    };
    const mayRerun =
      status === "playing" ||
      (players.every(({ personId }) =>
        this.desk.people.some((each) => each.personId === personId && each.status === "present"),
      ) &&
        !this.tournament.heats.some((each) => each.replaces === heatId && each.status !== "replaced"));
    const rerun = afterAsking("event.rerun", t("event.confirm-rerun"), () =>
      this.act(`heats/${heatId}/rerun`, { method: "POST" }),
    );
    return html`<li class="heat-tile ${status}">
      <form class="stack" @submit=${save}>
        <h3 class="heat-title">
          ${this.base && heat.table ? t(status === "called" || status === "playing" ? "host.now" : "event.results") : heatTitle(heat)}${heat.group ? ` · ${heat.group}` : ""}
        </h3>
        <ul>
          ${repeat(
            players,
            ({ personId }) => personId,
            (player) => html`<li>${seatToken(player.seat)}<bdi>${nameOf(player)}</bdi>${last(player)}</li>`,
          )}
        </ul>
        <div class="row" ?hidden=${status === "replaced" || status === "waiting"}>
          <button class="primary" ?hidden=${!isCorrecting}>${t("event.save")}</button>
          <button type="button" @click=${() => (this.correctedId = isCorrecting ? undefined : heatId)}>
            ${t(isCorrecting ? "event.cancel" : "event.correct")}
          </button>
          <button
            type="button"
            ?hidden=${isCorrecting || status === "called"}
            ?disabled=${!mayRerun}
            @click=${rerun}
          >
            ${t("event.rerun")}
          </button>
        </div>
      </form>
    </li>`;
  }

  #standing(row: Ranked): TemplateResult {
    const { heats, round, rounds, isOver } = this.tournament;
    const isIn = heats.some(
      (heat) =>
        heat.isFinal &&
        heat.status !== "replaced" &&
        heat.players.some(({ personId }) => personId === row.personId),
    );
    const [path, body] = [`finalists/${row.personId}`, { isIn: !isIn }];
    const pick = async (): Promise<void> => {
      // A refusal is shown when the change itself is asked for.
      const { dropped = [] } = await this.hub
        .ask<{ dropped?: Named[] }>(`${this.base}${path}?preview=true`, { key: this.key, body })
        .catch(() => ({ dropped: [] }));
      if (
        dropped.length === 0 ||
        (await agrees("event.put-in", t("event.confirm-drop", { names: dropped.map(nameOf) })))
      )
        await this.act(path, { body });
    };
    return html`<li class="field person">
      <span
        >${row.rank}. <bdi>${nameOf(row)}</bdi
        ><small>${t("event.points", { points: points(row.points) })}</small></span
      >
      ${round > rounds && !isOver ? html`<button class=${isIn ? "" : "primary"} @click=${pick}>${t(isIn ? "event.take-out" : "event.put-in")}</button>` : nothing}
    </li>`;
  }
}
