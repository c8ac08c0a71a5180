import type { TemplateResult } from "lit";
import type { Phrase } from "../../hub/protocol/phrase.js";
import type { HostView, PublicState, SeatView, TableEvent } from "../../hub/protocol/state.js";

export type Command = { type: string } & Record<string, unknown>;

/** A correction holds whatever the prompt has become meanwhile, and may be sent many times in a row. */
export type Send = (command: Command, options?: { isCorrection?: boolean }) => void;

/** A note of 0 Hz is a rest, and a pair of them slides from one to the other. */
export type Tune = [wave: OscillatorType, noteSeconds: number, ...hertz: (number | [number, number])[]];

/** For a game in which a race is run on pads. */
export interface PadDisplay<State = PublicState, View = SeatView> {
  /** Whether a seat's own control has any use in this match. */
  isPossible(state: State): boolean;
  /** Whether this match is played with a control for each pile. */
  isUsed(state: State): boolean;
  /** Phones are their seats' buttons unless there is a real board. */
  prefersPhone?: boolean;
  /** Stands above the piles, in place of the prompt. */
  heading?(state: State): string | undefined;
  /** A word beside the player's name. */
  note?(state: State, seat: number): string;
  /** Whether a phone must be the pad even for someone who has another. */
  wantsScreen(state: State): boolean;
  /** Whether a phone that is a seat's one button shows that now, and not its hand. */
  wantsButton(state: State, seat: number): boolean;
  pileName(pile: number): Phrase | string;
  pileFace(pile: number): TemplateResult;
  /** A pad has the call before the state and this event do. */
  callEvent: string;
  atCall(state: State): State;
  /** Each has `data-pile`. */
  piles(state: State, view: View): TemplateResult[];
  /** A move that no pile stands for. */
  tool(state: State, view: View, send: Send): TemplateResult | undefined;
}

export interface RuleStep {
  picture: TemplateResult;
  text: string;
}

/** What the pages need in order to draw a game. */
export interface GameDisplay<State = PublicState, View = SeatView> {
  id: string;
  /** By type of event, or by the name that `tuneOf` gives. */
  tunes: Record<string, Tune>;
  tuneOf?(event: Partial<TableEvent>): string | undefined;
  /** The types of event after which the prompt is not read out. */
  unspokenEvents: string[];
  /** Whether a call may come, which music must neither hint at nor drown. */
  isHushed(state: State): boolean;
  /** Whether a call deals or moves something. It then shows with that, and no sooner. */
  callHasNews?(state: State): boolean;
  /** How to win, or what can be done meanwhile, small enough to be always in sight. */
  goal?(state: State): unknown;
  /** House rules that the host is always asked for, with what the form suggests. */
  mainRules?: Record<string, unknown>;
  needsPhones?(rules: Record<string, unknown>): boolean;
  /** The rules, for a phone. Without a state, the usual ones. */
  steps?(state?: State): RuleStep[];
  round(state: State): number;
  /** What cuts short a wait between rounds, while there is one. */
  nextCommand(state: State): Command | undefined;
  /** For the parts of a house rule that have no phrase of their own. */
  rulePartName?(part: string): Phrase;
  /** A picture for the game, or for one way to play it, for those who cannot read its name. */
  emblem(presetId?: string): TemplateResult;
  cardFace(card: string, rules?: Record<string, unknown>): TemplateResult;
  cardName(card: string): Phrase;
  /** @param clock gives the table's clock, for whatever moves with a timer */
  table(state: State, clock: () => number): TemplateResult;
  /** A made-up moment of a match among these players, with which the TV rehearses. */
  sample?(scene: PublicState): State;
  hand(state: State, view: View, send: Send): TemplateResult;
  /** The game in a line or two, for someone who plays this seat with the keys. */
  hint(state: State, seat: number): string;
  pad?: PadDisplay<State, View>;
  hostControls(state: State, send: Send, hostView: HostView): TemplateResult;
  /** Called as a live event arrives, for what must not wait for the state. */
  react?(event: TableEvent, stage: Element): void;
  /** Called for live events only, once the state that follows them has been drawn. */
  animate(event: TableEvent, stage: Element): void;
  /**
   * House rules for a game against bots. Undefined if that needs a screen which a real table lacks.
   * @param mayAim they are alone, and at this screen
   */
  soloRules(hasDock: boolean, mayAim: boolean): Record<string, unknown> | undefined;
}
