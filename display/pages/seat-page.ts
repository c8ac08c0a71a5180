import "./seat-page.css";
import "../widgets/count-down.js";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, state as reactive } from "lit/decorators.js";
import { LIMITS } from "../../hub/protocol/limits.js";
import { colourOf, SEATS } from "../../hub/protocol/seats.js";
import type { Guest, Player, PublicState } from "../../hub/protocol/state.js";
import { arcadeButton, icon, seatToken } from "../art/icons.js";
import { say, t } from "../locales/language.js";
import { PadSocket } from "../pads/pad-socket.js";
import { phonePad } from "../pads/phone-pad.js";
import { takeTouches } from "../pads/touches.js";
import { PageElement } from "../shell/element.js";
import type { Send } from "../shell/game-display.js";
import { gameOf } from "../shell/games.js";
import { HubFeed } from "../shell/hub-feed.js";
import { recall, remember, secretFromLink } from "../shell/memory.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";
import { senderFor } from "../shell/send.js";
import { colourPhrase, languagePicker, nameOf } from "../widgets/common.js";
import { figuresIfWanted } from "../widgets/options.js";
import { afterAsking } from "../widgets/question.js";
import { ruleBook } from "../widgets/rule-book.js";
import { seated } from "./seated.js";

const CALL_VIBRATION_MS = 80;

@customElement("seat-page")
export default class SeatPage extends PageElement {
  /** On a slow link, a second colour must not be asked for while the first is on its way. */
  @reactive() private isJoining = false;
  /** Its owner slaps on this phone, though the table has a control for them. */
  @reactive() private isPadByChoice = recall("isPad") === "yes";

  readonly #feed = new HubFeed(this, secretFromLink("token"));
  readonly #requests = new Requests(this);
  readonly #socket = new PadSocket(this);
  #wasWaiting = false;
  /** Of the button that submits a form, which iOS 15 does not tell. */
  #route = "waiting";
  #wasAsking = false;
  /** The hub keeps it and this phone does not, so that deleting it there is enough. */
  readonly #former = new Resource<{ name?: string }>(this, () => {
    const {
      state,
      credentials: { holder, secret },
      guestKey,
    } = this.#feed;
    return (
      Boolean(state && secret) &&
      holder === null && {
        path: "former-name",
        keys: [guestKey],
        body: { token: secret },
        revision: state?.historyRevision,
      }
    );
  });
  /** Kept only until a seat is found, so that a request which fails costs no typing. */
  #typedName = "";

  constructor() {
    super();
    this.addEventListener(
      "click",
      ({ target }) => (this.#route = (target as Element).closest("button")?.value || "waiting"),
    );
    takeTouches(this, this.#socket, () => this.#player?.seat);
    this.#socket.onCall = (isNew) =>
      isNew && navigator.userActivation?.hasBeenActive !== false && navigator.vibrate?.(CALL_VIBRATION_MS);
    this.#socket.onRefusal = (reason) => this.#requests.show(reason);
  }

  get #player(): Player | undefined {
    const {
      state,
      credentials: { holder, isSure },
    } = this.#feed;
    return holder?.role === "seat" && isSure
      ? state?.players.find(({ seat, left }) => seat === holder.seat && !left)
      : undefined;
  }

  /** Whether this phone's owner has no other control for this match. */
  get #mustBePad(): boolean {
    const { state } = this.#feed;
    const pad = gameOf(state?.game ?? null)?.pad;
    if (!state || !pad) return false;
    if (!pad.isUsed(state))
      return (
        (state.board.isAbsent === true || (pad.prefersPhone === true && state.board.kind === "emulated")) &&
        this.#player?.pad !== "fixed"
      );
    return pad.wantsScreen(state) || !["board", "fixed"].includes(this.#player?.pad ?? "");
  }

  protected override render(): TemplateResult {
    const { state, credentials, isStale } = this.#feed;
    const player = this.#player;
    const game = gameOf(state?.game ?? null);
    const view = player && credentials.seatViews.get(player.seat);
    const isPad =
      state && game?.pad?.isPossible(state) && !state.isOver && (this.#mustBePad || this.isPadByChoice);
    this.#socket.wish(
      player && credentials.secret ? { key: credentials.secret, standby: !isPad } : undefined,
    );
    if (state && player) {
      const send = senderFor(this.hub, state, credentials.secret, this.#requests);
      const [alerts, notes] = [
        [this.#requests.alerts(isStale), figuresIfWanted()],
        this.#absence(state, player, send),
      ];
      const pause =
        state.game && !state.isOver && !state.pauseMenu
          ? html`<button
              aria-label=${t("pause.title")}
              @click=${() => send({ type: "pause-menu" }, { isCorrection: true })}
            >
              ${icon("pause")}
            </button>`
          : nothing;
      const [skip, help] = [this.#skipButton(state, send), ruleBook(state, () => this.requestUpdate())];
      this.#wasWaiting = this.#wasAsking = false;
      this.#typedName = "";
      if (
        isPad &&
        !state.pauseMenu &&
        game &&
        view &&
        (game.pad?.isUsed(state) || game.pad?.wantsButton(state, player.seat))
      ) {
        const tools = [skip ?? (this.#mustBePad ? pause : this.#padChoice()), help];
        return phonePad({
          game,
          state,
          player,
          view,
          socket: this.#socket,
          send,
          tools,
          notes: [alerts, notes],
        });
      }
      const mayBePad = game?.pad?.isPossible(state) && !state.isOver && !this.#mustBePad;
      const toLobby =
        state.isOver && !state.heat?.isReserved
          ? html`<button @click=${() => send({ type: "lobby" })}>${t("host.lobby")}</button>`
          : nothing;
      const tools = [
        this.#leaveButton(state),
        pause,
        toLobby,
        skip ?? (mayBePad ? this.#padChoice() : nothing),
      ];
      return html`<main class="seat-page seated ${this.#socket.call ? "called" : ""}">
        ${alerts}${seated({ state, player, view, send, help, tools, notes })}
      </main>`;
    }
    return html`<main class="sheet seat-page">
      ${this.#requests.alerts(isStale)}${(state && this.#place(state)) ?? this.#feed.placeholder}
      <div class="row">
        ${state && credentials.holder ? this.#leaveButton(state) : nothing}${state && credentials.holder ? ruleBook(state, () => this.requestUpdate()) : languagePicker()}
      </div>
    </main>`;
  }

  /** Undefined while the hub is being asked where this phone's person has gone. */
  #place(state: PublicState): TemplateResult | undefined {
    const { holder } = this.#feed.credentials;
    if (holder) [this.#wasWaiting, this.#wasAsking] = [holder.role === "guest", holder.role === "asker"];
    if (holder?.role === "asker")
      return html`<h1>
          ${t(state.board.isAbsent ? "seat.ask-screen" : "seat.hold", { colour: colourPhrase(holder.seat) })}
        </h1>
        <div class="own-button">${arcadeButton(holder.seat)}</div>`;
    if (holder?.role === "seat") return undefined;
    if (holder?.role === "guest") {
      const guest = state.guests.find(({ personId }) => personId === holder.personId);
      return guest && this.#waiting(state, guest);
    }
    return holder === undefined ? undefined : this.#form(state);
  }

  async #join(event: SubmitEvent, name: string): Promise<void> {
    event.preventDefault();
    if (this.isJoining) return;
    this.isJoining = true;
    this.#typedName = name;
    const path = this.#route;
    await this.#requests.run(async () => {
      // With the old token, someone who moves or comes back stays the same person.
      const isMine =
        this.#feed.state?.players.some(({ seat }) => path === `seats/${seat}/claim`) || undefined;
      const body = { name, token: this.#feed.credentials.secret, isMine };
      const { token } = await this.hub.ask<{ token: string }>(path, { key: this.#feed.guestKey, body });
      remember("token", token);

      remember("hasLeft", undefined);
      await this.#feed.useSecret(token);
    });
    this.isJoining = false;
  }

  #leaveButton({ game, isOver, players }: PublicState): TemplateResult {
    const { credentials } = this.#feed;
    const isPlaying = credentials.holder?.role === "seat" && game !== null && !isOver;
    const isLast = players.filter(({ personId, left }) => personId && !left).length === 1;
    const leave = (): unknown =>
      this.#requests.run(async () => {
        await this.hub.ask("me", { key: credentials.secret, method: "DELETE" });
        remember("hasLeft", credentials.secret);
        await credentials.check();
      });
    return html`<button
      @click=${isPlaying ? afterAsking("seat.leave", t(isLast ? "host.confirm-leave" : "seat.confirm-leave"), leave) : leave}
    >
      ${t(credentials.holder?.role === "asker" ? "event.cancel" : "seat.leave")}
    </button>`;
  }

  #padChoice(): TemplateResult {
    const toggle = (): void => {
      this.isPadByChoice = !this.isPadByChoice;
      remember("isPad", this.isPadByChoice ? "yes" : undefined);
    };
    return html`<button @click=${toggle}>
      ${t(this.isPadByChoice ? "pads.use-button" : "pads.use-phone")}
    </button>`;
  }

  /** Each submits its form, with the route that claims the seat as its value. */
  #seatButtons({ players, game }: PublicState): TemplateResult[] {
    return SEATS.flatMap((seat) => {
      const occupant = players.find((player) => player.seat === seat && !player.left);
      // Whoever sits there must say yes.
      const mayAsk = occupant?.personId;
      if (game && !mayAsk) return [];
      return html`<button
        class="seat-choice ${colourOf(seat)} ${occupant ? "taken" : ""}"
        value="seats/${seat}/claim"
        ?disabled=${this.isJoining || (occupant && !mayAsk)}
      >
        ${seatToken(seat)}<span
          >${say(colourPhrase(seat))}${occupant && !occupant.madeUp ? `: ${nameOf(occupant)}` : ""}${mayAsk ? html`<small>${t("seat.taken")}</small>` : nothing}</span
        >
      </button>`;
    });
  }

  #waiting(state: PublicState, guest: Guest): TemplateResult {
    const name = nameOf(guest);
    const { nextSeat } = guest;
    const ready = (): unknown =>
      this.#requests.run(() =>
        this.hub.ask("commands", { key: this.#feed.credentials.secret, body: { type: "ready" } }),
      );
    if (nextSeat)
      return html`<h1>${t("seat.next", { name, colour: colourPhrase(nextSeat) })}</h1>
        <div class="own-button">${arcadeButton(nextSeat)}</div>
        ${state.awaited.includes(nextSeat) ? html`<button class="primary" @click=${ready}>${t("seat.ready")}</button>` : nothing}`;
    const hasRoom = state.game === null && state.players.filter(({ open }) => !open).length < SEATS.length;
    return html`<h1>${t("seat.place", { name, number: state.guests.indexOf(guest) + 1 })}</h1>
      ${state.game ? html`<p class="notice">${t(guest.isNext ? "seat.is-next" : "seat.not-next")}</p>` : nothing}
      ${
        hasRoom
          ? html`<form class="panel" @submit=${(event: SubmitEvent) => this.#join(event, guest.name)}>
              <p>${t("seat.pick")}</p>
              ${this.#seatButtons(state)}
            </form>`
          : nothing
      }`;
  }

  #form(state: PublicState): TemplateResult {
    const join = (event: SubmitEvent): unknown =>
      this.#join(event, String(new FormData(event.target as HTMLFormElement).get("name")));
    const isLobby = state.game === null;
    const { secret } = this.#feed.credentials;
    // The keyboard's Go key would press the first colour, which nobody has picked.
    const ignoreEnter = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || !isLobby) return;
      event.preventDefault();
      (event.target as HTMLElement).blur();
    };
    return html`<h1>${t("seat.title")}</h1>
      ${secret && secret !== recall("hasLeft") ? html`<p class="notice">${t(this.#wasAsking ? "seat.unconfirmed" : this.#wasWaiting ? "seat.unlisted" : "seat.lost")}</p>` : nothing}
      <form class="panel" @submit=${join}>
        <label for="name">${t("seat.your-name")}</label>
        <input
          id="name"
          name="name"
          required
          value=${this.#typedName || (this.#former.answer?.name ?? "")}
          maxlength=${LIMITS.nameCharacters}
          autocomplete="given-name"
          @keydown=${ignoreEnter}
        />
        <p>${t(isLobby ? "seat.pick" : "seat.in-play")}</p>
        ${isLobby ? this.#seatButtons(state) : nothing}
        <button class=${isLobby ? "" : "primary"} value="waiting" ?disabled=${this.isJoining}>
          ${t("seat.join-list")}
        </button>
        ${
          !isLobby && this.#seatButtons(state).length > 0
            ? html`<details>
                <summary>${t("seat.returning")}</summary>
                <div class="stack">${this.#seatButtons(state)}</div>
              </details>`
            : nothing
        }
      </form>`;
  }

  #skipButton({ guided, isOver }: PublicState, send: Send): unknown {
    return guided && !isOver
      ? html`<button @click=${() => send({ type: "skip-lesson" }, { isCorrection: true })}>
          ${t("ui.skip-lesson")}
        </button>`
      : undefined;
  }

  #absence(state: PublicState, { seat, away, bot }: Player, send: Send): TemplateResult {
    const isMissed = !state.isOver && (away || state.pausedBy === "absence");
    return html`${isMissed && away ? html`<p class="notice">${t(bot ? "seat.bot-sits-in" : "seat.skipped")}</p>` : nothing}
      ${isMissed ? html`<button class="primary" @click=${() => send({ type: "back", seat }, { isCorrection: true })}>${t("seat.back")}</button>` : nothing}
      <count-down .state=${state} .clock=${this.#feed.clockMs}></count-down>`;
  }
}
