import "../widgets/dock.js";
import "../widgets/port-offers.js";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, state as reactive } from "lit/decorators.js";
import type { HubInfo } from "../../hub/protocol/info.js";
import type { Leaderboard } from "../../hub/protocol/leaderboard.js";
import type { Phrase } from "../../hub/protocol/phrase.js";
import type { PublicState, TableEvent } from "../../hub/protocol/state.js";
import type { TournamentView } from "../../hub/protocol/tournament.js";
import { makeBitmaps } from "../art/drawing.js";
import { holdPicture, icon, seatToken, slapPicture } from "../art/icons.js";
import { currentLanguage, say, t } from "../locales/language.js";
import { listenToReader } from "../pads/keyboard.js";
import { ScreenPads } from "../pads/screen-pads.js";
import { steerByArrows } from "../shell/arrow-keys.js";
import { PageElement } from "../shell/element.js";
import type { GameDisplay, Send } from "../shell/game-display.js";
import { gameOf } from "../shell/games.js";
import { HubFeed } from "../shell/hub-feed.js";
import { firstInTurn } from "../shell/in-turn.js";
import { screenSecrets } from "../shell/memory.js";
import { rehearse } from "../shell/rehearsal.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";
import { senderFor } from "../shell/send.js";
import { colourPhrase, languagePicker, nameAt, nameOf } from "../widgets/common.js";
import { heatCall, lobby } from "../widgets/lobby.js";
import { figuresIfWanted, screenOptions } from "../widgets/options.js";
import { pauseMenu } from "../widgets/pause-menu.js";
import { fallbackChoice } from "../widgets/port-offers.js";
import { soloStarter } from "../widgets/solo.js";
import { Sounds } from "../widgets/sounds.js";
import { stage } from "../widgets/stage.js";

// Few tables use it, so the page need not wait for it.
void import("../pads/pad-wizard.js");

const REFUSAL_SHOWN_MS = 3500;
const ADDRESS_MS = 5000;
const NEWS_IDS: Record<string, string> = {
  undo: "ui.undone",
  correct: "ui.corrected",
  leave: "ui.has-left",
  "next-match": "ui.in-next-match",
  away: "ui.is-away",
};
const CALL_LIT_MS = 400;
const WAITING_CHARACTERS = 30;

/** As many as fit beside the other notes, and a count of the rest. */
function waitingNames({ guests }: PublicState): string[] {
  const names = guests.map(nameOf);
  const shown = names.filter(
    (_, index) => index === 0 || names.slice(0, index + 1).join(", ").length <= WAITING_CHARACTERS,
  );
  return shown.length < names.length
    ? [...shown, t("ui.more-people", { count: names.length - shown.length })]
    : names;
}

/** The host can change the heats that wait, which the table's own state does not show. */
const PARTY_POLL_MS = 2000;

@customElement("table-page")
export default class TablePage extends PageElement {
  @reactive() private isMapping = false;

  readonly #pads = new ScreenPads(this);
  readonly #feed = new HubFeed(this, ...screenSecrets());
  readonly #requests = new Requests(this, REFUSAL_SHOWN_MS);
  readonly #best = new Resource<Leaderboard>(
    this,
    () =>
      this.#feed.state?.game === null && {
        path: "leaderboard",
        keys: [this.#feed.guestKey],
        revision: [this.#feed.state.historyRevision, this.#feed.state.players.map(nameOf)],
      },
  );
  /** A Pi gets its address late, and a laptop changes network. */
  readonly #address = new Resource<HubInfo>(
    this,
    () => this.#feed.state?.game === null && { path: "info", keys: [this.#feed.guestKey] },
    ADDRESS_MS,
  );
  readonly #party = new Resource<{ tournament?: TournamentView }>(
    this,
    () => {
      const { heat, game, isOver } = this.#feed.state ?? {};
      return (
        heat && (!game || isOver) && { path: "party/screen", keys: [this.#feed.guestKey], revision: heat }
      );
    },
    PARTY_POLL_MS,
  );
  readonly #sounds = new Sounds(() => this.requestUpdate());
  #unanimated: TableEvent[] = [];
  #drawn: PublicState | undefined;
  #prepared: HubInfo | undefined;
  #rehearsedLanguage: string | undefined;
  #isCallWaiting = false;

  constructor() {
    super();
    this.#feed.onEvent = (event) => {
      const game = this.#game;
      if (event.type === (game?.pad?.callEvent ?? "call")) this.#lightCall();
      game?.react?.(event, this);
      // A call has been sounded already if this screen is a pad.
      if (!(this.#pads.socket.call && event.type === game?.pad?.callEvent)) this.#sounds.play(event, game);
      if (event.type === "refused") this.#requests.show(event.reason as Phrase);
      else this.#unanimated.push(event);
      const [newsId, { state }] = [NEWS_IDS[event.type], this.#feed];
      const params =
        event.seat && state
          ? { name: nameAt(state, event.seat), colour: colourPhrase(event.seat) }
          : undefined;
      if (newsId) this.#requests.show({ id: newsId, params }, true);
    };
    this.#pads.socket.onCall = (isNew) => {
      if (isNew) this.#sounds.play({ type: this.#game?.pad?.callEvent ?? "" }, this.#game);
      // A pad's reaction is timed from this moment, so it cannot wait for a turn.
      this.performUpdate();
    };
    steerByArrows(this);
    listenToReader((uid) => {
      const key = this.#key;
      if (key) void this.#requests.run(() => this.hub.ask("tap", { key, body: { uid } }));
      else this.#requests.show({ id: "ui.reader-needs-key" });
    });
    this.#pads.socket.onRefusal = (reason) => this.#requests.show(reason);
  }

  get #callHasNews(): boolean {
    const { state } = this.#feed;
    return state !== undefined && this.#game?.callHasNews?.(state) === true;
  }

  /** A call lies ready, and is lit ahead of its state. One with news waits for that state, which then skips its turn. */
  #lightCall(): void {
    this.#isCallWaiting = this.#callHasNews;
    if (this.#isCallWaiting) return;
    this.toggleAttribute("data-called", true);
    setTimeout(() => this.removeAttribute("data-called"), CALL_LIT_MS);
  }

  protected override scheduleUpdate(): void {
    if (this.#isCallWaiting) this.performUpdate();
    else firstInTurn(this, () => this.performUpdate());
    this.#isCallWaiting = false;
  }

  readonly #send: Send = (body) => {
    const key = this.#key;
    if (key) void this.#requests.run(() => this.hub.ask("commands", { key, body }));
    else this.#requests.show({ id: "ui.menu-needs-key" });
  };

  get #game(): GameDisplay | undefined {
    return gameOf(this.#feed.state?.game ?? null);
  }

  /** The screen's key, or in the host's own browser the host key. A screen with only the code can just watch. */
  get #key(): string | undefined {
    const { holder, secret } = this.#feed.credentials;
    return holder ? secret : undefined;
  }

  /** What would otherwise be done in the middle of the first round. */
  #prepare(info: HubInfo): void {
    this.#prepared = info;
    this.#sounds.load(info.games.flatMap(({ id }) => gameOf(id) ?? []));
    void makeBitmaps();
  }

  #rehearse(state: PublicState): void {
    this.#rehearsedLanguage = currentLanguage();
    rehearse(state);
  }

  protected override updated(): void {
    const { state, info } = this.#feed;
    if (state && info) this.#pads.follow(state, this.#key);
    if (info && info !== this.#prepared) this.#prepare(info);
    if (state?.game === null && currentLanguage() !== this.#rehearsedLanguage) this.#rehearse(state);
    this.#sounds.wantsMusic =
      state !== undefined && !state.paused && !this.#feed.isStale && !this.#game?.isHushed(state);
    if (!state?.isRace && !this.#pads.socket.call)
      for (const slapped of this.querySelectorAll("[data-slapped]")) slapped.removeAttribute("data-slapped");
    if (!state || state === this.#drawn) return;
    // The state keeps the call lit from here on.
    if (state.isRace) this.removeAttribute("data-called");
    const drawn = this.#drawn;
    const game = gameOf(state.game);
    // A refusal must not outlast its reason.
    if (drawn && state.promptId !== drawn.promptId) this.#requests.clear();
    // Only what a live event brought about is spoken, so a reload or a reconnect says nothing.
    const hasWaitEnded = drawn && gameOf(drawn.game)?.nextCommand(drawn);
    const isNews =
      hasWaitEnded ||
      state.guided ||
      this.#unanimated.some(({ type }) => !game?.unspokenEvents.includes(type));
    if (isNews && drawn && state.prompt !== drawn.prompt) this.#sounds.speak(say(state.cue));
    for (const event of this.#unanimated.splice(0)) game?.animate(event, this);
    this.#drawn = state;
  }

  protected override render(): TemplateResult {
    const { state, info, isStale, clockMs, credentials } = this.#feed;
    if (!state || !info)
      return html`<main class="sheet">
        ${this.#requests.alerts(isStale)}
        ${this.#feed.placeholder}${info && !info.role ? languagePicker() : nothing}
      </main>`;
    if (state.review) return this.#review(state.review);
    this.#pads.follow(state, this.#key);
    const { soloSeat, isAiming } = this.#pads;
    const joinUrl = `${(this.#address.answer ?? info).publicUrl}/seat`;
    this.classList.toggle("solo", isAiming);
    const isChoosing =
      this.#key !== undefined && state.board.fallback === "undecided" && state.players.length === 0;
    const isEmulating =
      !isChoosing && this.#key !== undefined && state.board.kind === "emulated" && !state.board.isAbsent;
    const hasDock = isEmulating || (this.#key !== undefined && soloSeat !== undefined);
    const otherControls = this.#key
      ? html`<button @click=${() => (this.isMapping = true)}>${t("pads.title")}</button>`
      : nothing;
    return html`${stage({
      state: (this.#pads.socket.call && !this.#callHasNews && this.#game?.pad?.atCall(state)) || state,
      clock: clockMs,
      joinUrl: joinUrl,
      code: info.code ?? "",
      tools: this.#tools(state),
      news: this.#news(state),
      cover: pauseMenu(state, this.#send),
      footer: [
        this.#footer(
          state,
          isAiming ? "ui.emulated-aiming" : isEmulating ? "ui.emulated" : "ui.emulated-watching",
        ),
        state.board.isAbsent && state.game && state.warnings.some(({ id }) => id === "pad.none")
          ? otherControls
          : nothing,
      ],
      lobby: state.game
        ? nothing
        : state.heat?.isReserved
          ? heatCall(state, otherControls)
          : lobby({
              state,
              joinUrl: joinUrl,
              code: info.code ?? "",
              best: this.#best.answer,
              wifi: info.wifi,
              padMap: this.#pads.map,
              choice: isChoosing
                ? fallbackChoice(state.board, (path) =>
                    this.#requests.run(() => this.hub.ask("ports", { key: this.#key, body: { path } })),
                  )
                : undefined,
              send: this.#send,
              soloStarter: this.#key ? soloStarter(state, hasDock, this.#send) : undefined,
              otherControls,
            }),
    })}${hasDock ? html`<table-dock .soloSeat=${soloSeat} .isAiming=${isAiming} .state=${state} .credentials=${credentials} .send=${senderFor(this.hub, state, this.#key, this.#requests)}></table-dock>` : nothing}
    ${this.isMapping ? html`<pad-wizard .pads=${this.#pads} .close=${() => (this.isMapping = false)}></pad-wizard>` : nothing}`;
  }

  #review({ state, step, steps }: NonNullable<PublicState["review"]>): TemplateResult {
    const end = (): unknown =>
      this.#requests.run(() => this.hub.ask("review", { key: this.#key, method: "DELETE" }));
    return stage({
      state,
      clock: this.#feed.clockMs,
      tools: this.#key ? html`<button @click=${end}>${t("history.end-review")}</button>` : nothing,
      news: this.#requests.alerts(this.#feed.isStale),
      footer: html`${figuresIfWanted()}
      ${
        steps > 1
          ? html`<p class="notice">${t("ui.step", { number: step, count: steps })}</p>
              <p>${t("history.by-button")}</p>`
          : nothing
      }`,
    });
  }

  #tools(state: PublicState): TemplateResult {
    const next = gameOf(state.game)?.nextCommand(state);
    const { isMuted } = this.#sounds;
    const toggleMute = (): void => {
      this.#sounds.toggleMute();
      this.requestUpdate();
    };
    return html`<button aria-label=${t(isMuted ? "ui.unmute" : "ui.mute")} @click=${toggleMute}>
        ${icon(isMuted ? "muted" : "sound")}
      </button>
      ${screenOptions(this.#sounds, () => this.requestUpdate())}${figuresIfWanted()}${state.game ? nothing : languagePicker()}
      ${this.#key && next && (state.timer || this.#feed.credentials.holder?.role === "host") ? html`<button aria-label=${t("ui.next")} @click=${() => this.#send(next)}>${icon("arrow")}</button>` : nothing}
      ${this.#key && state.game && !state.isOver && !state.pauseMenu ? html`<button aria-label=${t("pause.title")} @click=${() => this.#send({ type: "pause-menu" })}>${icon("pause")}</button>` : nothing}
      ${this.#feed.credentials.holder?.role === "host" || !state.game ? html`<a class="button" href="/host">${t("host.title")}</a>` : nothing}`;
  }

  get #lobbyButton(): unknown {
    return this.#key
      ? html`<button @click=${() => this.#send({ type: "lobby" })}>
          ${this.#feed.state?.board.isAbsent ? nothing : holdPicture(1)}${t("host.lobby")}${icon("door")}
        </button>`
      : nothing;
  }

  #news({ requests: [request], board }: PublicState): TemplateResult {
    const grant = (): void => this.#send({ type: "grant", seat: request?.seat });
    const params = request?.text.params;
    const asked = (): unknown =>
      board.isAbsent
        ? html`${params?.word ? t("ui.host-asks", params) : t("ui.seat-asks", params)}${this.#key ? html`<button class="primary" @click=${grant}>${t("doctor.yes")}</button>` : nothing}`
        : request && [holdPicture(request.seat), say(request.text)];
    return html`<div class="pinned ${request ? "" : "vacant"}" role="status">
        ${request ? html`<p class="notice request">${asked()}</p>` : nothing}
      </div>
      ${this.#requests.alerts(this.#feed.isStale)}`;
  }

  /** At a party, so that the next players can get ready. */
  #nextHeat({ heat, game, isOver }: PublicState): unknown {
    const heats = this.#party.answer?.tournament?.heats ?? [];
    const next = heats.find(({ heatId, status }) =>
      isOver ? status !== "playing" : heatId !== heat?.heatId,
    );
    return next && heat?.isReserved && (!game || isOver)
      ? html`<p class="waiting next-heat">
          ${t("party.next")}
          ${next.players.map((player) => html`${seatToken(player.seat)}<bdi class="clipped">${nameOf(player)}</bdi>`)}
        </p>`
      : nothing;
  }

  #footer(state: PublicState, emulationNoteId: string): TemplateResult {
    const { board } = state;
    const warnings = state.warnings
      .filter(({ id }) => id !== state.cue.id)
      .map((warning) => say(warning))
      .join(" ");
    const hasRoom = !warnings && !state.isOver && !state.heat?.isReserved && state.guests.length === 0;
    return html`${warnings ? html`<p class="notice warnings" role="status" title=${warnings}>${warnings}</p>` : nothing}
    ${this.#key && !state.game && (board.fallback || (!board.ready && !board.isAbsent)) ? html`<port-offers class="row" .key=${this.#key}></port-offers>` : nothing}
    ${hasRoom && board.fallback !== "undecided" && board.kind === "emulated" && !board.isAbsent ? html`<p class="notice emulated">${t(emulationNoteId)}</p>` : nothing}
    ${!this.#key && !state.game && hasRoom ? html`<p class="muted">${t("ui.watching")}</p>` : nothing}
    ${this.#sounds.isLocked ? html`<p class="notice">${icon("muted")} ${t("ui.sound-locked")}</p>` : nothing}
    ${this.#nextHeat(state)}${state.guests.length > 0 ? html`<p class="waiting">${t("ui.waiting", { names: waitingNames(state) })}</p>` : nothing}
    ${state.guided && !state.isOver ? html`<button @click=${() => this.#send({ type: "skip-lesson" })}>${t("ui.skip-lesson")}</button>` : nothing}
    ${this.#key && state.isOver && !state.heat?.isReserved ? html`<button class="primary" @click=${() => this.#send({ type: "rematch" })}>${board.isAbsent ? nothing : slapPicture(1)}${t(state.practice ? "ui.play-for-real" : "host.rematch")}${icon(state.practice ? "play" : "again")}</button>${this.#lobbyButton}` : nothing}`;
  }
}
