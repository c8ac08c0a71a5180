// Pounce on a phone that is a pad.
import "./pad.css";
import { html, nothing, type TemplateResult } from "lit";
import { type Room, roomName, ROOMS } from "../../../hub/games/pounce/cards.js";
import type { PounceSeatView, PounceState } from "../../../hub/games/pounce/schema.js";
import { phrase } from "../../../hub/protocol/phrase.js";
import { itemAt } from "../../../hub/protocol/seats.js";
import { art } from "../../art/drawing.js";
import { t } from "../../locales/language.js";
import type { PadDisplay } from "../../shell/game-display.js";
import { brunoArt, cat, roomArt, ROOM_COLOURS, roomCard, roomLabel } from "./art.js";
import { roundNote, showsResult, verdictOf, wrongPilesOf } from "./player-panel.js";

function piles(
  state: PounceState,
  { seat, choice, nextChoice, order = ROOMS }: PounceSeatView,
): TemplateResult[] {
  const player = state.players.find((each) => each.seat === seat);
  const isWaiting = state.phase === "ready" || (state.phase === "bruno" && state.bruno !== seat);
  const [notedRoom = choice] = player ? wrongPilesOf(verdictOf(state), player) : [];
  const pile = (room: Room): TemplateResult => {
    const isOwn = (state.takesNext ? nextChoice : choice) === room;
    const wonCount = player?.cards.filter((card) => card === room).length ?? 0;
    const hasNote = player && room === notedRoom && (showsResult(state) || player.falseStart);
    return html`<button
      class="pad-pile ${isWaiting ? "waiting" : ""} ${state.piles[room] === 0 ? "empty" : ""}"
      style="--face: ${ROOM_COLOURS[room]}"
      data-pile=${ROOMS.indexOf(room) + 1}
      aria-pressed=${isOwn}
    >
      ${art(roomArt(room))}
      <span class="label">
        <span>${roomLabel(room, state.rules.roomNames)}</span>
        <span class="note">${hasNote ? roundNote(verdictOf(state), player) : nothing}</span>
        <small>${wonCount > 0 ? t("pounce.held", { count: wonCount }) : nothing}</small>
      </span>
      <span class="mark"
        >${isOwn ? art(cat(seat)) : nothing}${state.closed === room ? art(brunoArt()) : nothing}</span
      >
    </button>`;
  };
  return order.map(pile);
}

export const pad: PadDisplay<PounceState, PounceSeatView> = {
  isPossible: ({ rules }) => rules.layout !== "rooms",
  isUsed: ({ rules }) => rules.layout === "pads",
  wantsScreen: ({ rules }) => rules.shufflePiles,
  wantsButton: ({ phase, bruno, rules }, seat) =>
    phase !== "choosing" &&
    (phase !== "result" || rules.catCards === "dealt") &&
    (phase !== "bruno" || bruno !== seat),
  pileName: (pile) => roomName(itemAt(ROOMS, pile - 1)),
  pileFace: (pile) => roomCard(itemAt(ROOMS, pile - 1)),
  callEvent: "call",
  atCall: (state) =>
    state.phase === "ready" && state.rules.calls === "all-at-once"
      ? { ...state, phase: "slapping", cue: phrase("pounce.call"), awaited: [] }
      : state,
  piles,
  tool: ({ phase, bruno }, { seat }, send) =>
    phase === "bruno" && bruno === seat
      ? html`<button @click=${() => send({ type: "close-room", seat, room: null })}>
          ${t("pounce.pass")}
        </button>`
      : // Or a second tap on Pass would land on Leave.
        ["ready", "slapping"].includes(phase)
        ? html``
        : undefined,
};
