import { html, nothing, type TemplateResult } from "lit";
import { cardsToSet, type Room, SET_SIZE } from "../../../hub/games/pounce/cards.js";
import type { JudgedSlap, PounceState } from "../../../hub/games/pounce/schema.js";
import { gapErrorMicros } from "../../../hub/protocol/race.js";
import { colourOf } from "../../../hub/protocol/seats.js";
import type { Player as Person } from "../../../hub/protocol/state.js";
import { art, CREAM, draw, INK } from "../../art/drawing.js";
import { cardBack, icon, paw } from "../../art/icons.js";
import { formatMicros, t } from "../../locales/language.js";
import { ifChanged, inTurn } from "../../shell/in-turn.js";
import { isVictor, playerHeading } from "../../widgets/common.js";
import { brunoArt, catCardFace, roomLabel, type RoomNames, roomTile } from "./art.js";

type Player = PounceState["players"][number];

export const showsResult = ({ phase }: PounceState): boolean => phase === "result" || phase === "over";

/** What the last round came to, for as long as that is shown. */
export type Verdict = Pick<PounceState, "result" | "closed" | "rules">;

export const verdictOf = (state: PounceState): Verdict =>
  showsResult(state)
    ? { result: state.result, closed: state.closed, rules: state.rules }
    : { result: null, closed: null, rules: state.rules };

const judgedSlapsOf = ({ result }: Verdict, { seat }: Player): JudgedSlap[] =>
  (result?.slaps ?? []).filter((slap) => slap.seat === seat);

/** The piles that this seat fouled on in place of its own, once the round is judged. */
export const wrongPilesOf = (verdict: Verdict, player: Player): Room[] =>
  judgedSlapsOf(verdict, player)
    .filter(({ outcome, room }) => outcome === "foul" && room !== player.cat)
    .map(({ room }) => room);

const FULL_PIP = draw(paw(CREAM, INK));
const EMPTY_PIP = draw(paw("#8a80c066"));
const LAST_PIP = draw(paw("#8a80c0", "#ff922b"));

/** A loss by less than this is called close. */
const CLOSE_MICROS = 50_000;

function withoutSlap({ result, rules, closed }: Verdict, { cat, seat }: Player): TemplateResult {
  if (result?.missed?.includes(seat)) return html`<small>${t("pounce.missed")}</small>`;
  if (cat && cat === closed) return html`<strong>${icon("tick")} ${t("pounce.held-back")}</strong>`;
  // One button for a pile feels only the lowest hand, and cannot tell whether others lay on it.
  const wasTaken = rules.layout === "rooms" && result?.slaps.some(({ room }) => room === cat);
  return html`<small>${t(wasTaken ? "pounce.not-lowest" : "pounce.no-slap")}</small>`;
}

/** How this player's round went, or is going: in words, and in figures for those who want them. */
export function roundNote(verdict: Verdict, player: Player): TemplateResult | typeof nothing {
  const { seat, falseStart, headStartMs } = player;
  const slaps = judgedSlapsOf(verdict, player);
  // On pads a hand can brush an empty pile on the way to its own.
  const slap = slaps.find(({ room }) => room === player.cat) ?? slaps[0];
  const ruledMs = Object.entries(verdict.rules.handicapMs).find(([key]) => Number(key) === seat)?.[1];
  const handicapMs = slap?.handicapMs ?? ruledMs;
  const handicap = handicapMs ? t("pounce.handicap", { time: formatMicros(handicapMs * 1000) }) : "";
  const headStart = headStartMs ? t("pounce.head-start", { time: formatMicros(headStartMs * 1000) }) : "";
  const foulNote = (text: string): TemplateResult =>
    html`<span class="alarm">${icon("cross")} ${text}</span>`;
  if (!verdict.result) return falseStart ? foulNote(t("pounce.too-early")) : html`<small>${handicap}</small>`;

  const foul = verdict.result.fouls.find((each) => each.seat === seat);
  if (foul) return foulNote(t(`pounce.foul-${foul.reason}`));
  if (!slap) return withoutSlap(verdict, player);
  const first = verdict.result.slaps.find(
    ({ room, marginMicros }) => room === slap.room && marginMicros !== null,
  );

  const remarks = [
    slap.outcome === "beaten"
      ? `+${formatMicros(slap.marginMicros ?? 0, gapErrorMicros(slap, first ?? slap))}`
      : "",
    slap.outcome === "too-few" || slap.outcome === "empty" ? t("pounce.too-few") : "",
    handicap,
    headStart,

    slap.bot ? t("pounce.simulated") : "",
  ];
  const beaten = (slap.marginMicros ?? 0) < CLOSE_MICROS ? "pounce.close" : "pounce.behind";
  const word =
    slap.outcome === "won" ? "pounce.got-it" : slap.outcome === "beaten" ? beaten : "pounce.too-few";
  return html`<strong
      >${slap.outcome === "won" ? icon("tick") : nothing}
      <span class="no-figure">${t(word)}</span>
      <span class="figure">${formatMicros(slap.reactionMicros, slap.errorMicros)}</span></strong
    >
    <small class="figure">${remarks.filter(Boolean).join(", ")}</small>`;
}

export function wonCards({ cards, names }: { cards: Room[]; names: RoomNames | undefined }): TemplateResult {
  const rooms = cards.map((room) => roomLabel(room, names));
  const stacks = [...new Set(cards)].map((room) => ({
    room,
    count: cards.filter((card) => card === room).length,
  }));
  const toGo = cardsToSet(cards);
  const pips = Array.from({ length: SET_SIZE }, (_, index) =>
    index < SET_SIZE - toGo ? art(FULL_PIP) : art(toGo === 1 ? LAST_PIP : EMPTY_PIP),
  );
  return html`<div
      class="won"
      role="img"
      aria-label=${t("pounce.won-cards", { rooms: rooms.length > 0 ? rooms : "0" })}
    >
      ${stacks.map(({ room, count }) => html`<span class="slot" data-won=${room}>${roomTile(room)}${count > 1 ? html`<b>${count}</b>` : nothing}</span>`)}
    </div>
    <div class="pips" role="img" aria-label=${t("pounce.to-go", { count: toGo })}>${pips}</div>`;
}

function catSlot(seat: number, cat: Room | null, hasChosen: boolean): TemplateResult {
  if (cat) return catCardFace(seat, cat);
  return hasChosen
    ? html`<span role="img" aria-label=${t("pounce.has-chosen")}>${cardBack()}</span>`
    : html`<span class="card gap">?</span>`;
}

const heading = ({ person, evensOut }: { person: Person; evensOut: boolean }): TemplateResult =>
  playerHeading(person, evensOut);

interface PanelFacts {
  player: Player;
  verdict: Verdict;
  role: "winner" | "awaited" | "";
  holdsBruno: boolean;
}

function panel({ player, verdict, role, holdsBruno }: PanelFacts): TemplateResult {
  const { layout, roomNames } = verdict.rules;
  const { cat, hasChosen, isReady, cards, ...person } = player;
  return html`<div class="player ${colourOf(player.seat)} ${role}" data-seat=${player.seat}>
    ${ifChanged(heading, { person, evensOut: layout !== "rooms" })}
    ${holdsBruno ? html`<span class="holds-bruno" role="img" aria-label=${t("pounce.holds-bruno")}>${art(brunoArt())}</span>` : nothing}
    <div class="holdings">
      <div class="cat-slot">${catSlot(player.seat, isReady ? null : cat, hasChosen)}</div>
      ${ifChanged(wonCards, { cards, names: roomNames })}
      <p class="note">${roundNote(verdict, player)}</p>
    </div>
  </div>`;
}

export function playerPanel(state: PounceState, player: Player): TemplateResult {
  const { seat } = player;
  const hasWon =
    state.winners.length > 0
      ? isVictor(state, player)
      : showsResult(state) && state.result?.awards.some((award) => award.seat === seat);
  const role = hasWon ? "winner" : state.awaited.includes(seat) ? "awaited" : "";
  const holdsBruno = state.bruno === seat && state.phase === "choosing";
  return html`<li class="place">
    ${inTurn(panel, { player, verdict: verdictOf(state), role, holdsBruno }, state.phase === "slapping")}
  </li>`;
}
