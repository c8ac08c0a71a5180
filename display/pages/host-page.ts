import "../widgets/new-match-form.js";
import "../widgets/port-offers.js";
import "./host.css";
import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import type { Health, HubInfo } from "../../hub/protocol/info.js";
import type { Named } from "../../hub/protocol/names.js";
import type { HostView, PublicState } from "../../hub/protocol/state.js";
import { icon, seatToken } from "../art/icons.js";
import { say, t } from "../locales/language.js";
import { gameOf } from "../shell/games.js";
import type { HostDesk } from "../shell/host-desk.js";
import { senderFor } from "../shell/send.js";
import { nameOf, submitted, warnings } from "../widgets/common.js";
import { joinForm } from "../widgets/join-form.js";
import { fallbackChoice } from "../widgets/port-offers.js";
import { afterAsking, agrees, askForName } from "../widgets/question.js";
import { tabs } from "../widgets/tabs.js";
import { HostsOnlyPage, type Path } from "./hosts-only.js";

// These are out of sight at first, so the page need not wait for them.
void Promise.all([
  import("../widgets/waiting-list.js"),
  import("../widgets/hand-over-form.js"),
  import("../widgets/access-panel.js"),
  import("../widgets/party-panel.js"),
  import("../widgets/setup-panel.js"),
  import("../widgets/backup-panel.js"),
  import("../widgets/match-report.js"),
]);

@customElement("host-page")
export default class HostPage extends HostsOnlyPage {
  protected readonly titleId = "host.title";
  protected override readonly linkedPaths: Path[] = ["/history", "/"];
  readonly #healthReport = this.resource<Health>(() => ({ path: "health" }), 2000);
  readonly #hostView = this.resource<HostView & { promptId: string }>(
    () => Boolean(this.feed.state?.game) && { path: "host-view", revision: this.feed.state?.seq },
  );

  readonly #desk: HostDesk = {
    command: async (body) => {
      const { game, isOver, matchId } = this.feed.state ?? {};
      const abandonsMatch = ["new-game", "lobby"].includes(body.type) && game && !isOver;
      if (abandonsMatch && !(await agrees("ui.yes", t("host.confirm-leave")))) return;
      // The yes was for the match that the question was about.
      if (this.feed.state?.matchId !== matchId) this.requests.show({ id: "too-late" });
      else await this.act("commands", { body });
    },
    ask: (path, call) => this.ask(path, call),
    withLink: async (path, body) => {
      let made: Awaited<ReturnType<HostDesk["withLink"]>>;
      await this.requests.run(async () => {
        const { token } = await this.ask<{ token?: string }>(path, { body });
        const url = token && `${this.feed.info?.publicUrl}/seat#token=${token}`;
        made = { url, state: await this.ask<PublicState>("state") };
      });
      return made;
    },
  };

  protected content(state: PublicState, info: HubInfo): TemplateResult {
    const { badFrames = 0, reconnects = 0, replayedRounds = 0 } = this.#healthReport.answer ?? {};
    const { venue } = this.#healthReport.answer ?? {};
    const play = html`${state.board.fallback === "undecided" ? this.#health(state) : nothing}${state.game ? this.#now(state, info) : nothing}
      ${state.heat?.isReserved && !state.game ? html`<p class="notice" role="status">${say(state.cue)}</p>` : nothing}
      <new-match-form
        ?hidden=${state.heat?.isReserved}
        .key=${this.key}
        .state=${state}
        .games=${info.games}
        .desk=${this.#desk}
      ></new-match-form>
      ${venue ? nothing : html`<party-panel .state=${state} .key=${this.key}></party-panel>`}`;
    const people = html`<waiting-list .state=${state} .desk=${this.#desk}></waiting-list>
      ${this.#phones(state)}
      ${state.players.length > 0 ? html`<hand-over-form .state=${state} .desk=${this.#desk}></hand-over-form>` : nothing}`;
    const table = html`${state.board.fallback === "undecided" ? nothing : this.#health(state)}
      <access-panel
        code=${info.code ?? ""}
        screenUrl="${info.publicUrl}/"
        hostUrl="${info.publicUrl}/host"
        .key=${this.key ?? ""}
        .onKey=${(key: string) => this.useKey(key)}
      ></access-panel>
      <setup-panel
        .key=${this.key}
        .info=${info}
        .more=${html`<p class="muted">${t("host.counts", { badFrames, reconnects, replayedRounds })}</p>`}
      ></setup-panel>
      <backup-panel .key=${this.key}></backup-panel>
      ${joinForm(venue, info.table, (path, call) => this.act(path, call))}
      ${this.links(["/cards", "/doctor"])}`;
    return html`${warnings(state)}${state.pausedBy === "workshop" ? html`<p class="notice field">${say(state.cue)}<button @click=${() => this.act("workshop", { method: "DELETE" })}>${t("doctor.stop")}</button></p>` : nothing}
    ${tabs({ "tab.play": play, "tab.people": people, "tab.table": table })}`;
  }

  #command(type: string, labelId: string, isOffered = true, className = ""): unknown {
    return isOffered
      ? html`<button class=${className} @click=${() => this.#desk.command({ type })}>${t(labelId)}</button>`
      : nothing;
  }

  #now(state: PublicState, { games }: HubInfo): TemplateResult {
    const game = gameOf(state.game);
    const cards = games.find(({ id }) => id === state.game)?.cards ?? [];
    const mayResume = state.pausedBy === "host" || state.pausedBy === "absence";
    const send = senderFor(this.hub, state, this.key, this.requests);
    const controls = game?.hostControls(
      state,
      send,
      // So that one question never shows the answer to another.
      this.#hostView.answer?.promptId === state.promptId ? this.#hostView.answer : {},
    );
    const next = game?.nextCommand(state);
    return html`<section class="panel">
      <h2>${t("host.now")}</h2>
      <p class="big host-prompt" role="status">${say(state.cue)}</p>
      ${controls}
      <div class="row">
        <button ?disabled=${!state.canUndo} @click=${() => this.#desk.command({ type: "undo" })}>
          ${t("host.undo")}
        </button>
        ${mayResume ? this.#command("resume", "host.resume", true, "primary") : this.#command("pause", "host.pause")}
        ${next ? html`<button class="primary" @click=${() => this.#desk.command(next)}>${t("ui.next")}</button>` : nothing}
        ${this.#command("rematch", "host.rematch", state.isOver, "primary")}
        ${this.#command("lobby", "host.lobby")}
      </div>

      ${state.isOver && games.find(({ id }) => id === state.game)?.hasReport ? html`<match-report matchId=${state.matchId ?? ""} .key=${this.key}></match-report>` : nothing}
      <details ?hidden=${cards.length === 0}>
        <summary>${t("host.enter-card")}</summary>
        <form
          class="seat-fields"
          @submit=${submitted((card) => this.#desk.command({ type: "enter-card", card }))}
        >
          <select name="value" aria-label=${t("host.card")}>
            ${cards.map((card) => html`<option value=${card}>${game && say(game.cardName(card))}</option>`)}
          </select>
          <button>${t("host.enter")}</button>
        </form>
      </details>
    </section>`;
  }

  #phones({ players, guests }: PublicState): unknown {
    const owners = [...players.filter(({ left }) => !left), ...guests].filter(({ personId }) => personId);
    const row = (owner: Named & { seat?: number; phone?: boolean }): TemplateResult => {
      const name = nameOf(owner);
      const remove = afterAsking(
        "event.remove",
        t(owner.phone ? "host.confirm-remove-phone" : "host.confirm-remove", { name }),
        () => this.#desk.command({ type: "remove-person", personId: owner.personId }),
      );
      const rename = async (): Promise<void> => {
        const wanted = await askForName(t("host.new-name", { name }), owner.madeUp ? "" : owner.name);
        if (wanted) this.#desk.command({ type: "rename", personId: owner.personId, name: wanted });
      };
      return html`<li class="field match-row">
        <span
          >${owner.seat ? seatToken(owner.seat) : nothing}
          <bdi>${name}</bdi>
          ${owner.phone ? html`<span role="img" aria-label=${t("host.with-phone", { name })}>${icon("phone")}</span>` : nothing}${owner.seat ? nothing : html`<small>${t("host.waiting")}</small>`}</span
        >
        <span class="row"
          ><button aria-label="${t("host.rename")}: ${name}" @click=${rename}>${t("host.rename")}</button
          ><button aria-label=${t("host.remove-phone", { name })} @click=${remove}>
            ${t("event.remove")}
          </button></span
        >
      </li>`;
    };
    return owners.length === 0
      ? nothing
      : html`<section class="panel">
          <h2>${t("host.phones")}</h2>
          <ul class="stack">
            ${owners.map(row)}
          </ul>
        </section>`;
  }

  #health({ board, reader }: PublicState): TemplateResult {
    const line = (id: string, isUp: boolean): TemplateResult =>
      html`<p class="field">
        ${t(id)}<span class=${isUp ? "good" : "alarm"}
          >${icon(isUp ? "tick" : "cross")} ${t(isUp ? "host.ok" : "host.down")}</span
        >
      </p>`;
    const { uplink } = this.#healthReport.answer ?? {};
    return html`<section class="panel">
      <h2>${t("host.health")}</h2>
      <port-offers class="stack" .key=${this.key}></port-offers
      >${board.fallback ? fallbackChoice(board, (path) => this.act("ports", { body: { path } })) : nothing}
      ${!board.isAbsent ? [line(`host.board-${board.kind}`, board.ready), line("host.reader", reader.ready)] : html`<p class="muted">${t("host.no-board")}</p>`}${uplink ? line("host.uplink", uplink.connected) : nothing}
    </section>`;
  }
}
