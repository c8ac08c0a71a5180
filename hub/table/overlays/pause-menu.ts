import type { Gesture } from "../../input/gestures.js";
import { KeyedTimer } from "../../input/timeline.js";
import { lastRaceOf } from "../../match/scene.js";
import { occupantAt } from "../../people/seating.js";
import { PAUSE_OPTIONS, type PauseOption } from "../../protocol/menu.js";
import { phrase, Refusal } from "../../protocol/phrase.js";
import type { Prompt } from "../../protocol/prompts.js";
import type { Scene } from "../../protocol/scene.js";
import { itemAt } from "../../protocol/seats.js";
import type { PublicState } from "../../protocol/state.js";
import type { Overlay } from "../mode.js";
import type { TableParts } from "../parts.js";
import type { Play } from "../play.js";

/** If nobody uses it for this long it closes, so that the rules for walking away apply again. */
const UNUSED_MS = 60_000;
const REPLAY_MS = 8000;

export interface MenuOpening {
  /** The match has been paused for so long that the only question is whether to go on with it. */
  isStale?: boolean;
  /** A move has just been refused, so the table may need putting right. */
  followsRefusal?: boolean;
}

/** Lets the players put things right with no host. A slap steps through it, and a hold takes the option. */
export class PauseMenu implements Overlay {
  readonly name = "pause menu";
  isDone = false;

  readonly #parts: TableParts;
  readonly #play: Play;
  readonly #leaveSeat: (seat: number) => void;
  readonly #isStale: boolean;
  readonly #timer: KeyedTimer;
  #selected: PauseOption;
  /** Leaving has been asked for once, by this seat or by a screen. */
  #leaver: { seat?: number } | undefined;
  #lastRace: PublicState | undefined;

  constructor(parts: TableParts, play: Play, leaveSeat: (seat: number) => void, opening: MenuOpening) {
    this.#parts = parts;
    this.#play = play;
    this.#leaveSeat = leaveSeat;
    this.#isStale = opening.isStale === true;
    this.#timer = new KeyedTimer(parts.input.timeline);
    this.#selected = opening.followsRefusal && this.#options.includes("correct") ? "correct" : "go-on";
  }

  get prompt(): Prompt {
    return { key: `pause menu ${this.#leaver !== undefined} ${this.#lastRace !== undefined}` };
  }

  lamps(): number[] {
    return [this.#leaver?.seat ?? []].flat();
  }

  scene(): Partial<Scene> {
    const state = this.#lastRace;
    return {
      pausedBy: "question",
      cue: phrase(this.#leaver ? "pause.confirm" : this.#isStale ? "pause.stale" : "pause.cue"),
      pauseMenu: {
        options: this.#options,
        selected: this.#selected,
        isConfirming: this.#leaver !== undefined,
        isHeld: this.#parts.input.isHolding,
      },
      ...(state && { review: { step: 1, steps: 1, state } }),
    };
  }

  reconcile(): void {
    if (this.#parts.input.isHolding) return this.#timer.clear();
    const isReplaying = this.#lastRace !== undefined;
    this.#timer.set("unused", { afterMs: isReplaying ? REPLAY_MS : UNUSED_MS }, () =>
      isReplaying ? this.#goBack() : (this.isDone = true),
    );
  }

  leave(): void {
    this.#timer.clear();
  }

  gesture({ kind, seat }: Gesture): void {
    if (kind === "long-hold") return;
    const isOthers = this.#leaver?.seat !== undefined && this.#leaver.seat !== seat;
    if (this.#lastRace || (this.#leaver && (kind === "slap" || isOthers))) return this.#goBack();
    if (kind === "hold") return this.take(this.#selected, seat);
    const options = this.#options;
    this.#selected = itemAt(options, (options.indexOf(this.#selected) + 1) % options.length);
  }

  tap(): void {
    throw new Refusal(phrase("pause.open"));
  }

  /** @param seat of whoever asks, unless it is the table screen or the host */
  take(option: PauseOption, seat?: number): void {
    const { match, referee, pause } = this.#play;
    if (!this.#options.includes(option)) throw new Refusal(phrase("menu.not-offered"));
    const isConfirmed = this.#leaver !== undefined;
    this.#goBack();
    this.#selected = option;
    if (option === "leave" && !isConfirmed) return void (this.#leaver = { seat });
    if (option === "replay") return void (this.#lastRace = match && lastRaceOf(match, this.#parts.games));
    const correction = option === "correct" && match?.game.correction(match.state);
    if (correction) referee?.play(correction);
    else if (option === "undo") referee?.undo();
    else if (option === "leave" || option === "afresh") this.#leave(seat);
    if (pause.has("absence") || (this.#isStale && pause.has("host"))) pause.end();
    this.isDone = true;
  }

  get #options(): PauseOption[] {
    const { match } = this.#play;
    if (!match) return ["go-on", "leave"];
    const isHeat = match.header.heatId !== undefined;
    const offered: Record<PauseOption, boolean> = {
      "go-on": true,
      // In a heat, only the host may put things right.
      undo: !isHeat && match.canUndo,
      replay: match.steps.some(({ state }) => match.game.feats(state)),
      correct: !isHeat && match.game.correction(match.state) !== undefined,
      leave: true,
      afresh: false,
    };
    return this.#isStale ? ["go-on", "afresh"] : PAUSE_OPTIONS.filter((option) => offered[option]);
  }

  #goBack(): void {
    if (this.#leaver) this.#selected = "go-on";
    this.#leaver = this.#lastRace = undefined;
    this.#timer.clear();
  }

  /** In a heat one player leaves, as whoever is losing could otherwise have it played again. */
  #leave(seat: number | undefined): void {
    const { match, seating } = this.#play;
    if (!match) return this.#parts.assignments.release();
    const isOneOfHeat = match.header.heatId && !this.#isStale && seat && occupantAt(seating, seat)?.personId;
    if (isOneOfHeat) this.#leaveSeat(seat);
    else this.#play.toLobby();
  }
}
