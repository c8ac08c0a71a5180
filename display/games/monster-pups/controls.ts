// What a phone and the host page offer in Monster-Pups.
import { html, nothing, type TemplateResult } from "lit";
import { DECK } from "../../../hub/games/monster-pups/cards.js";
import type { PupsSeatView, PupsState } from "../../../hub/games/monster-pups/schema.js";
import { cardBack, icon } from "../../art/icons.js";
import { seatToken } from "../../art/icons.js";
import { t } from "../../locales/language.js";
import type { Send } from "../../shell/game-display.js";
import { nameOf } from "../../widgets/common.js";
import { cardButton } from "../../widgets/hand.js";
import { pupCard, pupName } from "./art.js";
import { topCard } from "./table.js";

export function hand(
  state: PupsState,
  { seat, hand: cards, playable, canDraw, canPass }: PupsSeatView,
  send: Send,
): TemplateResult {
  const { actions } = state.rules;
  const card = (id: string): TemplateResult =>
    cardButton({
      face: pupCard(id, actions),
      label: pupName(id, actions),
      isPlayable: playable?.includes(id) ?? false,
      play: () => send({ type: "play", seat, card: id }),
    });
  // As the game changes, a seat's view can arrive a moment before the state, with another deck's cards.
  const isPassing = canPass && !canDraw;
  const drawLabel =
    canDraw && state.pendingDraw > 0 ? t("pups.draw-count", { count: state.pendingDraw }) : t("pups.draw");
  return html`<div class="hand">
    <div class="on-the-pile">
      ${topCard(state)}
      <button
        class="primary"
        ?disabled=${!canDraw && !canPass}
        @click=${() => send({ type: isPassing ? "pass" : "draw", seat })}
      >
        ${isPassing ? [icon("arrow"), t("pups.pass")] : [html`<span class="icon">${cardBack()}</span>`, drawLabel]}
      </button>
    </div>
    ${cards ? cards.filter((id) => DECK.includes(id)).map(card) : html`<p>${t("pups.real-cards")}</p>`}
  </div>`;
}

export function hostControls({ rules, players, guests, phase }: PupsState, send: Send): TemplateResult {
  const counter = (player: PupsState["players"][number]): TemplateResult => {
    const { seat, handSize } = player;
    const name = nameOf(player);
    const step =
      (by: number): (() => void) =>
      () =>
        send({ type: "change-hand-size", seat, by }, { isCorrection: true });
    return html`<div class="field">
      <span class="clipped">${seatToken(seat)} ${name}</span>
      <span class="row">
        <button
          data-repeats
          aria-label=${t("pups.one-fewer", { name })}
          ?disabled=${handSize <= 1}
          @click=${step(-1)}
        >
          −
        </button>
        ${handSize}
        <button data-repeats aria-label=${t("pups.one-more", { name })} @click=${step(1)}>+</button>
      </span>
    </div>`;
  };
  if (rules.hands === "cards")
    return html`${phase === "playing" ? [players.map(counter), html`<button @click=${() => send({ type: "correct" })}>${t("pause.correct")}</button>`] : nothing}`;
  const playing = [
    ...players.filter(({ left, givesWay }) => !left && !givesWay),
    ...guests.filter(({ nextSeat }) => nextSeat),
  ];
  const phoneless = playing.filter(({ personId, phone }) => personId && !phone);
  return html`${phoneless.map((player) => html`<p class="notice">${t("pups.no-phone", { name: nameOf(player) })}</p>`)}`;
}
