// Any game, from its prompt, its view's `text` and `scores`, and its commands.
import "./own-element.js";
import { html, nothing, type TemplateResult } from "lit";
import type { GameInfo } from "../../../hub/protocol/info.js";
import type { PlacedSlap } from "../../../hub/protocol/race.js";
import type { PublicState, SeatView } from "../../../hub/protocol/state.js";
import { art } from "../../art/drawing.js";
import { arcadeButton, ICONS } from "../../art/icons.js";
import { t } from "../../locales/language.js";
import { oneButton } from "../../pads/phone-pad.js";
import type { GameDisplay, PadDisplay, Send } from "../../shell/game-display.js";
import { champions } from "../../widgets/champions.js";
import { photoFinish } from "../../widgets/photo-finish.js";
import { hasPodium, podium } from "../../widgets/podium.js";
import { FANFARE } from "../../widgets/sounds.js";
import { bigText, scoreOf, scorePanels, textAndMoves, textOf } from "./parts.js";

export const BUTTON_PAD: PadDisplay = {
  isPossible: () => true,
  isUsed: () => false,
  prefersPhone: true,
  wantsScreen: () => false,
  wantsButton: () => false,
  pileName: String,
  pileFace: () => html``,
  callEvent: "call",
  atCall: (state) => state,
  piles: () => [],
  tool: () => undefined,
};

/** For a game of races. */
function finishOf(state: PublicState): unknown {
  const { finish = [] } = (state.view?.race ?? {}) as { finish?: PlacedSlap[] };
  return finish.length > 1 && !state.isOver ? photoFinish(state, finish) : nothing;
}

export function plainGame({
  id,
  takesPresses,
  takesBots,
  hasDisplay,
}: Pick<GameInfo, "id" | "takesPresses" | "takesBots" | "hasDisplay">): GameDisplay {
  const orOwn = (plain: TemplateResult, state: PublicState, own?: SeatView, send?: Send): TemplateResult =>
    hasDisplay
      ? html`<own-element .state=${state} .own=${own} .send=${send} .plain=${plain}></own-element>`
      : plain;
  return {
    id,
    tunes: {
      call: ["square", 0.11, 880, 1320],
      award: ["sine", 0.09, 784, 1047],
      "false-start": ["sawtooth", 0.2, 165],
      win: FANFARE,
    },
    isHushed: ({ isOver }) => !isOver,
    unspokenEvents: [],
    round: () => 0,
    nextCommand: () => undefined,
    emblem: () => (takesPresses ? arcadeButton(3) : art(ICONS.paw)),
    cardFace: (card) =>
      html`<span class="card"
        ><span class="face" style="--face: var(--cream)"><span class="caption">${card}</span></span></span
      >`,
    cardName: (card) => ({ id: card }),
    table: (state) =>
      html`<div class="plain-table">
        ${state.isRace ? html`<root-class name="racing"></root-class>` : nothing}
        <div class="plain-middle">
          ${hasPodium(state) ? podium(state) : state.victors.length > 0 ? champions(state) : orOwn(bigText(textOf(state.view?.text)), state)}${finishOf(state)}
        </div>
        ${scorePanels(state)}
      </div>`,
    hand: (state, view, send) =>
      html`<div class="plain-hand">
        ${orOwn(
          html`<p class="shared-text" dir="auto">${textOf(state.view?.text)}</p>
            ${textAndMoves(state, view, send)}`,
          state,
          view,
          send,
        )}
        ${state.view?.scores ? html`<p class="own-score">${t("ui.score", { count: scoreOf(state, view.seat) })}</p>` : nothing}
        ${takesPresses ? html`<div class="own-button">${oneButton(view.seat)}</div>` : nothing}
      </div>`,
    hint: (_state, seat) => (takesPresses ? t("ui.own-key", { key: seat }) : ""),
    pad: takesPresses ? BUTTON_PAD : undefined,
    hostControls: (state, send, hostView) => textAndMoves(state, hostView, send, true),
    animate: () => {},
    soloRules: (hasDock) => (takesBots && (takesPresses || hasDock) ? {} : undefined),
  };
}
