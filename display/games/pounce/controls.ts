// What a phone and the host page offer in Pounce.
import { html, nothing, type TemplateResult } from "lit";
import { type Room, ROOMS } from "../../../hub/games/pounce/cards.js";
import type { PounceSeatView, PounceState } from "../../../hub/games/pounce/schema.js";
import { seatToken } from "../../art/icons.js";
import { t } from "../../locales/language.js";
import type { Send } from "../../shell/game-display.js";
import { nameAt } from "../../widgets/common.js";
import { cardButton } from "../../widgets/hand.js";
import { catCardFace, roomCard, roomLabel } from "./art.js";
import { roundNote, verdictOf, showsResult, wonCards } from "./player-panel.js";

export function hand(
  state: PounceState,
  { seat, choice, nextChoice, playable }: PounceSeatView,
  send: Send,
): TemplateResult {
  const names = state.rules.roomNames;
  const player = state.players.find((each) => each.seat === seat);
  const isPlacing = state.phase === "bruno" && state.bruno === seat;
  const close = (room: Room | null): void => send({ type: "close-room", seat, room });
  const card = (room: Room): TemplateResult =>
    cardButton({
      label: roomLabel(room, names),
      ...(isPlacing
        ? { face: roomCard(room, names), isPlayable: state.piles[room] > 0, play: () => close(room) }
        : {
            face: catCardFace(seat, room, roomLabel(room, names)),
            isPlayable: Boolean(playable?.length),
            isChosen: (state.takesNext ? nextChoice : choice) === room,
            play: () => send({ type: "choose", seat, room }),
          }),
    });
  return html`<div class="hand">
    ${
      player
        ? html`<div class="own-cards">
            ${wonCards({ cards: player.cards, names })}
            <p class="note">${roundNote(verdictOf(state), player)}</p>
          </div>`
        : nothing
    }
    ${
      isPlacing
        ? html`<div class="row">
            ${choice ? html`<span class="own-cat">${catCardFace(seat, choice)}</span><span>${t("pounce.own-cat", { room: roomLabel(choice, names) })}</span>` : nothing}
            <button @click=${() => close(null)}>${t("pounce.pass")}</button>
          </div>`
        : nothing
    }
    ${ROOMS.map(card)}
  </div>`;
}

function answers(state: PounceState, seats: number[], send: Send): TemplateResult {
  const answer = (named: number[]): void => send({ type: "answer", seats: named });
  const answerSeveral = (event: SubmitEvent): void => {
    event.preventDefault();
    answer(new FormData(event.target as HTMLFormElement).getAll("seat").map(Number));
  };
  return html`<div class="row">
      ${seats.map((seat) => html`<button class="primary" @click=${() => answer([seat])}>${seatToken(seat)}${nameAt(state, seat)}</button>`)}
      <button @click=${() => answer([])}>${t("pounce.nobody")}</button>
    </div>
    <details>
      <summary>${t("pounce.several")}</summary>
      <form class="row" @submit=${answerSeveral}>
        ${seats.map((seat) => html`<label class="row"><input type="checkbox" name="seat" value=${seat} />${nameAt(state, seat)}</label>`)}
        <button>${t("pounce.answer")}</button>
      </form>
    </details>`;
}

export function hostControls(state: PounceState, send: Send): TemplateResult {
  const mayCallFoul = showsResult(state) || state.phase === "slapping" || state.phase === "asking";
  const foulButton = ({ seat }: PounceState["players"][number]): TemplateResult =>
    html`<button @click=${() => send({ type: "foul", seat }, { isCorrection: true })}>
      ${seatToken(seat)}${t("pounce.foul-on", { name: nameAt(state, seat) })}
    </button>`;
  return html`${state.question ? answers(state, state.question.seats, send) : nothing}
    <div class="row">
      ${state.phase === "ready" ? html`<button class="primary" @click=${() => send({ type: "call" })}>${t("pounce.call-now")}</button>` : nothing}
      ${mayCallFoul ? state.players.map(foulButton) : nothing}
    </div>`;
}
