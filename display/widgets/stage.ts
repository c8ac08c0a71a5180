// The table screen's picture of one state, live or replayed.
import "./count-down.js";
import "./stage.css";
import { html, nothing, type TemplateResult } from "lit";
import { colourOf } from "../../hub/protocol/seats.js";
import type { PublicState } from "../../hub/protocol/state.js";
import { icon, seatToken, slapPicture } from "../art/icons.js";
import { t } from "../locales/language.js";
import { gameOf } from "../shell/games.js";
import { inTurn } from "../shell/in-turn.js";
import { linkWithCode, shownCode } from "./code-form.js";
import { promptOf, qrCode } from "./common.js";

/** Each sheet falls as one, as a browser has work for every thing that moves. */
const CONFETTI = { sheets: 2, piecesEach: 22 };

const lengthClass = (characters: number): string =>
  characters > 120 ? "endless" : characters > 75 ? "longest" : characters > 38 ? "long" : "";

function confetti(winners: number[]): TemplateResult {
  const piece = (index: number): TemplateResult =>
    html`<i
      class=${colourOf(winners[index % winners.length] ?? 1)}
      style="left: ${(index * 37) % 100}%; top: ${(index * index * 61) % 97}%"
    ></i>`;
  const sheets = Array.from({ length: CONFETTI.sheets }, (_, sheet) => {
    const pieces = Array.from({ length: CONFETTI.piecesEach }, (_, index) =>
      piece(sheet * CONFETTI.piecesEach + index),
    );
    return html`<div style="--sheet: ${sheet}">${pieces}</div>`;
  });
  return html`<div class="confetti" aria-hidden="true">${sheets}</div>`;
}

const lateJoin = ({ joinUrl, code }: { joinUrl: string; code: string }): unknown => [
  shownCode(code),
  qrCode(linkWithCode(joinUrl, code)),
];

export interface StageParts {
  state: PublicState;
  clock: () => number;
  tools: unknown;
  footer: unknown;
  lobby?: unknown;
  /** Lies over the prompt, where it hides nothing of the game. */
  news?: unknown;
  /** Lies over the game. */
  cover?: unknown;

  /** For those who arrive during a match. */
  joinUrl?: string;
  code?: string;
}

export function stage({
  state,
  clock,
  tools,
  footer,
  lobby,
  news,
  cover,
  joinUrl,
  code = "",
}: StageParts): TemplateResult {
  const game = gameOf(state.game);
  const prompt = promptOf(state);
  const round = game?.round(state);
  const spotlit = state.awaited.length > 0 ? state.awaited : state.winners;
  return html`<div
    class="stage phase-${state.phase} ${game && state.paused && !state.isOver ? "halted" : ""} ${state.isOver ? "finished" : ""}"
  >
    <root-class name="staged"></root-class>
    <div class="race-light"></div>
    <header>
      <div class="title">
        <h1>${game ? t(`game.${game.id}`) : "slaptable"}</h1>
        ${round ? html`<p class="muted">${state.practice ? t("ui.practice") : t("ui.round", { number: round })}</p>` : nothing}
      </div>
      <div class="prompt ${lengthClass(prompt.length + 3 * spotlit.length)}">
        ${news}${state.paused ? icon("pause") : spotlit.map(seatToken)}
        <p role="status" .textContent=${prompt}></p>
      </div>
      <div class="tools">${inTurn(() => tools)}</div>
      ${game && joinUrl ? html`<div class="late-join">${inTurn(lateJoin, { joinUrl, code })}</div>` : nothing}
    </header>
    <main>
      ${game ? game.table(state, clock) : lobby}
      ${state.pausedBy === "absence" ? html`<p class="wake-up" aria-hidden="true">${slapPicture(state.players[0]?.seat ?? 1)}${icon("play")}</p>` : nothing}${cover}${state.winners.length > 0 && !state.paused ? inTurn(confetti, state.winners) : nothing}
      <count-down .state=${state} .clock=${clock}></count-down>
    </main>
    <footer>
      ${state.pausedAt ? html`<p class="notice paused-at">${t("ui.then", { cue: promptOf({ cue: state.pausedAt }) })}</p>` : state.warnings.length > 0 || state.isOver ? nothing : game?.goal?.(state)}${inTurn(() => footer)}
    </footer>
  </div>`;
}
