import "./pups.css";
import { html, nothing, type TemplateResult } from "lit";
import { cardName } from "../../../hub/games/monster-pups/cards.js";
import type { Correction, PupsState } from "../../../hub/games/monster-pups/schema.js";
import { colourOf } from "../../../hub/protocol/seats.js";
import { art } from "../../art/drawing.js";
import { arcadeButton, cardBack, holdPicture, icon, ICONS, tapPicture } from "../../art/icons.js";
import { t } from "../../locales/language.js";
import { inTurn } from "../../shell/in-turn.js";
import { champions } from "../../widgets/champions.js";
import { isVictor, nameAt, playerHeading } from "../../widgets/common.js";
import { hasPodium, podium } from "../../widgets/podium.js";
import { pup, pupCard, pupName } from "./art.js";
import { lessonPictures } from "./teaching.js";

const BOARD_REM = { width: 44, height: 21 };
const MOST_FANNED_CARDS = 12;

/** The fewest columns, and so the largest cards, at which this many still fit the board. */
function columnsFor(count: number): number {
  let columns = 8;
  while (Math.ceil(count / columns) * (BOARD_REM.width / columns) * 1.4 > BOARD_REM.height) columns++;
  return columns;
}

function lastMoveText(state: PupsState): string {
  const move = state.lastMove;
  if (!move) return "";
  const name = nameAt(state, move.seat);
  if (move.card)
    return `${t("pups.played", { name, card: cardName(move.card) })}${move.skipped ? `. ${t("pups.skipped", { name: nameAt(state, move.skipped) })}` : ""}`;
  if (move.kind === "pass") return t("pups.passed", { name });
  const reshuffle = move.reshuffled
    ? t(state.rules.hands === "cards" ? "pups.reshuffle" : "pups.reshuffled")
    : "";
  return `${reshuffle} ${t(state.rules.hands === "cards" ? "pups.take" : "pups.drew", { name, count: move.count ?? 0 })}`;
}

export function topCard({ discards, rules, pendingDraw }: PupsState): TemplateResult {
  const top = discards.at(-1);
  if (!top) return html`<div class="top-card"><span class="card gap">?</span></div>`;
  return html`<div
    class="top-card"
    role="img"
    aria-label=${t("pups.top-card", { card: pupName(top, rules.actions) })}
  >
    ${pupCard(top, rules.actions)}${pendingDraw > 0 ? html`<b class="pending">+${pendingDraw}</b>` : nothing}
  </div>`;
}

interface PanelFacts {
  player: PupsState["players"][number];
  role: "winner" | "awaited" | "";
  lacksPhone: boolean;
  pendingDraw: number;
}

function place(state: PupsState, player: PanelFacts["player"]): TemplateResult {
  const facts: PanelFacts = {
    player,
    role: isVictor(state, player) ? "winner" : state.awaited.includes(player.seat) ? "awaited" : "",
    lacksPhone: state.rules.hands === "phones" && Boolean(player.personId) && player.phone === false,
    pendingDraw: state.turn === player.seat ? state.pendingDraw : 0,
  };
  return html`<li class="place">${inTurn(panel, facts)}</li>`;
}

function panel({ player, role, lacksPhone, pendingDraw }: PanelFacts): TemplateResult {
  const { seat, handSize } = player;
  return html`<div class="player ${colourOf(seat)} ${role}" data-seat=${seat}>
    ${playerHeading(player)}
    ${lacksPhone ? html`<small class="no-phone-tag">${t("ui.no-phone")}</small>` : nothing}
    ${pendingDraw > 0 ? html`<span class="startled">${art(pup(seat, 1))}<b aria-hidden="true">+${pendingDraw}</b></span>` : nothing}
    <div class="fan" role="img" aria-label=${t("pups.hand-size", { count: handSize })}>
      <b>${handSize}</b
      >${Array.from({ length: Math.min(handSize, MOST_FANNED_CARDS) }, () => html`<span>${cardBack()}</span>`)}
    </div>
  </div>`;
}

function discardBoard(
  facts: Pick<PupsState, "history" | "discards"> & Pick<PupsState["rules"], "actions">,
): TemplateResult {
  const played = [...facts.history, ...facts.discards];
  const card = (id: string, index: number): unknown =>
    html`<span class=${index < facts.history.length ? "shuffled-back" : ""}
      >${pupCard(id, facts.actions)}</span
    >`;
  return html`<div
    role="img"
    aria-label=${t("pups.discards", { cards: played.map(cardName) })}
    style="--columns: ${columnsFor(played.length)}"
  >
    ${played.map(card)}
  </div>`;
}

function piles(state: PupsState): TemplateResult {
  const { history, discards, rules } = state;

  return html`<figure class="draw-pile ${state.drawPile === 0 ? "empty" : ""}">
      ${cardBack()}
      <figcaption><b>${state.drawPile}</b> ${t("pups.draw-pile")}</figcaption>
    </figure>
    ${topCard(state)}
    ${
      state.correction
        ? correctionPicture(state.correction, state)
        : state.guided
          ? lessonPictures(state)
          : html`<div class="discard-board">
              ${inTurn(discardBoard, { history, discards, actions: rules.actions })}
            </div>`
    }`;
}

/** What the players have entered so far stands in for what the hub believed. */
function asCorrected(state: PupsState): PupsState {
  if (!state.correction) return state;
  const { top, turn, direction, handSizes, step } = state.correction;
  const players = state.players.map((player) => ({ ...player, handSize: handSizes[player.seat] ?? 0 }));
  return {
    ...state,
    discards: top ? [top] : [],
    direction,
    players,
    awaited: step === "top" || step === "turn" ? [] : [turn],
    pendingDraw: 0,
    lastMove: null,
  };
}

function correctionPicture({ step }: Correction, { players }: PupsState): TemplateResult {
  const buttons = players.map(({ seat }) => html`<span>${arcadeButton(seat)}</span>`);
  return html`<div class="correction">
    ${step === "top" ? tapPicture(cardBack()) : step === "win" ? nothing : buttons}
    ${step === "counts" || step === "win" ? html`<p>${holdPicture(players[0]?.seat ?? 1)}${icon("tick")}</p>` : nothing}
  </div>`;
}

export function table(published: PupsState): TemplateResult {
  const state = asCorrected(published);
  const { rules, direction } = state;
  const mustShuffle = state.lastMove?.reshuffled && rules.hands === "cards";
  return html`<div class="pups-table">
    ${hasPodium(state) ? podium(state, (seat) => pup(seat, 3)) : piles(state)}
    <div class="news">
      ${rules.hands === "cards" && state.phase === "playing" ? html`<span class="reader">${art(ICONS.reader)}</span>` : nothing}
      ${
        state.winners.length > 0
          ? hasPodium(state)
            ? nothing
            : champions(state)
          : html`<p class="direction ${direction === 1 ? "" : "reversed"}">
                ${art(ICONS.arrow)}${t(direction === 1 ? "pups.clockwise" : "pups.anticlockwise")}
              </p>
              <p class=${mustShuffle ? "notice" : ""} role="status">${lastMoveText(state)}</p>`
      }
    </div>
    <ul class="players">
      ${state.players.map((player) => place(state, player))}
    </ul>
  </div>`;
}
