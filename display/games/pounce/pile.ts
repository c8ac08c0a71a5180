import { html, nothing, type TemplateResult } from "lit";
import { type Room, ROOMS } from "../../../hub/games/pounce/cards.js";
import type { PounceState } from "../../../hub/games/pounce/schema.js";
import { colourOf } from "../../../hub/protocol/seats.js";
import { art } from "../../art/drawing.js";
import { arcadeButton, icon, ICONS, seatToken } from "../../art/icons.js";
import { t } from "../../locales/language.js";
import { inTurn } from "../../shell/in-turn.js";
import { brunoArt, cat, roomCard, roomLabel, type RoomNames } from "./art.js";
import { verdictOf, wrongPilesOf } from "./player-panel.js";

interface PileFacts {
  room: Room;
  count: number;
  roomNames: RoomNames | undefined;
  hasButton: boolean;
  /** Bruno hovers over a pile that he is only aimed at. */
  guard: "" | "aimed" | "placed" | "placed barks";
  /** These are seats: who slapped it wrongly, who takes a card and who puts one back. */
  strays: number[];
  takers: number[];
  losers: number[];
}

const buttonOf = (room: Room): number => ROOMS.indexOf(room) + 1;

const cardMove = (kind: "take" | "put-back", seats: number[]): unknown =>
  seats.length > 0
    ? html`<span class=${kind}>${seats.map(seatToken)}${icon("arrow")}${t(`pounce.${kind}`)}</span>`
    : nothing;

function pileContent(facts: PileFacts): TemplateResult {
  const { room, count, roomNames, hasButton, guard, strays, takers, losers } = facts;
  const label =
    t("pounce.pile", { room: roomLabel(room, roomNames), count }) +
    (guard.startsWith("placed") ? `. ${t("pounce.guarded")}` : "");
  const under = Array.from(
    { length: Math.max(0, count - 1) },
    (_, depth) => html`<i style="--depth: ${count - 1 - depth}"></i>`,
  );
  return html`<div role="img" aria-label=${label}>
    ${under}${roomCard(room, roomNames)}<b class="count">${count}</b>
    ${guard ? html`<span class="guard ${guard}">${art(brunoArt())}</span>` : nothing}
    ${hasButton ? html`<span class="own-button">${arcadeButton(buttonOf(room))}</span>` : nothing}
    ${strays.length > 0 ? html`<span class="strays">${art(ICONS.cross)}${strays.map(seatToken)}</span>` : nothing}
    ${takers.length + losers.length > 0 ? html`<span class="card-moves">${cardMove("take", takers)}${cardMove("put-back", losers)}</span>` : nothing}
    <kbd aria-hidden="true">${buttonOf(room)}</kbd>
  </div>`;
}

export function pile(state: PounceState, room: Room): TemplateResult {
  const { piles, closed, called, question, rules, phase, players, highlight } = state;
  const verdict = verdictOf(state);
  const { awards = [], fouls = [] } = verdict.result ?? {};
  const seatsOf = (some: { seat: number }[]): number[] => some.map(({ seat }) => seat);
  const isBarking = fouls.some(({ reason }) => reason === "closed-pile");
  const facts: PileFacts = {
    room,
    count: piles[room],
    roomNames: rules.roomNames,
    hasButton: rules.layout === "rooms",
    guard: closed === room ? (isBarking ? "placed barks" : "placed") : highlight === room ? "aimed" : "",
    strays: seatsOf(players.filter((player) => wrongPilesOf(verdict, player).includes(room))),
    takers: seatsOf(awards.filter((award) => award.room === room)),
    losers: seatsOf(fouls.filter(({ lost }) => lost === room)),
  };
  const isCalled = phase === "slapping" && called.at(-1) === room;
  const isLit = highlight === room || isCalled || question?.room === room;
  const isDimmed = !isLit && (question !== null || (phase === "slapping" && called.length > 0));
  return html`<li
    class="pile ${facts.hasButton ? `${colourOf(buttonOf(room))} by-colour` : ""} ${isLit ? "lit" : ""} ${isDimmed ? "dimmed" : ""} ${facts.count === 0 ? "empty" : ""}"
    data-room=${room}
    data-pile=${buttonOf(room)}
    data-count=${facts.count}
  >
    ${inTurn(pileContent, facts, phase === "slapping")}
  </li>`;
}

/** Every cat lies ready under its player, so that a call has only to move it to its pile. */
export const chasers = ({ players, order, phase }: PounceState): unknown =>
  inTurn(
    drawChasers,
    { order, players: players.map(({ seat, cat }) => ({ seat, cat })) },
    phase === "slapping",
  );

function drawChasers({
  players,
  order,
}: {
  players: { seat: number; cat: Room | null }[];
  order: Room[];
}): TemplateResult[] {
  return players.map((player, index) => {
    const rivals = players.filter((other) => other.cat === player.cat);
    const place = player.cat
      ? `--pile: ${order.indexOf(player.cat)}; --rank: ${rivals.indexOf(player) * Math.min(1, 3 / rivals.length)}`
      : `--pile: ${index + (ROOMS.length - players.length) / 2}`;
    return html`<span class="chaser ${player.cat ? "chasing" : ""}" style=${place}
      >${art(cat(player.seat))}${seatToken(player.seat)}</span
    >`;
  });
}
