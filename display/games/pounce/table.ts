import "./pounce.css";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { type Room, ROOMS } from "../../../hub/games/pounce/cards.js";
import type { PounceState } from "../../../hub/games/pounce/schema.js";
import { namedOnly } from "../../../hub/protocol/names.js";
import type { PlacedSlap } from "../../../hub/protocol/race.js";
import { art } from "../../art/drawing.js";
import {
  arcadeButton,
  cardBack,
  holdPicture,
  icon,
  ICONS,
  slapPicture,
  tapPicture,
} from "../../art/icons.js";
import { t } from "../../locales/language.js";
import { inTurn } from "../../shell/in-turn.js";
import { champions } from "../../widgets/champions.js";
import type { Seated } from "../../widgets/common.js";
import { photoFinish } from "../../widgets/photo-finish.js";
import { hasPodium, podium } from "../../widgets/podium.js";
import { brunoArt, cat, roomCard, roomLabel, type RoomNames, roomTile } from "./art.js";
import { chasers, pile } from "./pile.js";
import { playerPanel, showsResult } from "./player-panel.js";
import { takings } from "./takings.js";
import { goal, lessonPictures, picture, usesReader } from "./teaching.js";

const finishFor = (facts: {
  room: Room;
  names?: RoomNames;
  slaps: PlacedSlap[];
  players: Seated[];
}): TemplateResult =>
  photoFinish(
    facts,
    facts.slaps,
    html`${roomTile(facts.room)}<span class="unseen">${roomLabel(facts.room, facts.names)}</span>`,
  );

/** For each pile that more than one player slapped cleanly. */
function photoFinishes(state: PounceState): unknown[] {
  const players = state.players.map((player) => ({ ...namedOnly(player), seat: player.seat }));
  return ROOMS.flatMap((room) => {
    const slaps = (state.result?.slaps ?? []).flatMap(({ seat, ...slap }) =>
      seat && slap.room === room && slap.marginMicros !== null
        ? { ...slap, seat, hasWon: slap.outcome !== "beaten" }
        : [],
    );

    return slaps.length > 1
      ? [inTurn(finishFor, { room, names: state.rules.roomNames, slaps, players })]
      : [];
  });
}

/** It is no ornament, and so runs with reduced motion too. */
function countdown({ timer }: PounceState, clock: () => number): unknown {
  const style =
    timer &&
    `animation: run-out ${timer.lengthMs}ms ${timer.startClockMs - clock()}ms linear both !important`;
  return style ? keyed(timer.startClockMs, html`<div class="countdown" style=${style}></div>`) : nothing;
}

function waysToPlace(state: PounceState): unknown {
  const holder = state.players.find(({ seat }) => seat === state.bruno);
  if (!holder || holder.bot) return nothing;
  const byCard = usesReader(state)
    ? [
        tapPicture(roomCard("kitchen", state.rules.roomNames)),
        html`<p class="how">${t("pounce.how-bruno")}</p>`,
      ]
    : nothing;
  if (state.rules.layout !== "seats" || state.isBrunoLifted) return byCard;
  return html`${state.highlight ? nothing : byCard}${picture(slapPicture(holder.seat))}${state.highlight ? [picture(art(ICONS.arrow), "small"), picture(holdPicture(holder.seat)), picture(art(ICONS.tick), "small")] : nothing}
    <p class="pass ${state.highlight === "pass" ? "lit" : ""}">${icon("cross")} ${t("pounce.pass")}</p>`;
}

/** It lies ready before its moment. The hands stay still, as a browser with nothing to move shows it sooner. */
function call({ phase, rules, called }: PounceState): unknown {
  const isComing = phase === "ready" && rules.calls === "all-at-once";
  if (!isComing && phase !== "slapping") return nothing;
  const [room, hand] = [called.at(-1), picture(art(ICONS.slap))];
  return html`<p class="call" aria-hidden=${isComing}>
      ${room ? html`${roomTile(room)}<span class="room-called">${roomLabel(room, rules.roomNames)}</span>` : [hand, t("pounce.call"), hand]}
    </p>
    ${isComing ? nothing : html`<root-class name="racing"></root-class>`}`;
}

/** Says in pictures what the prompt says in words. */
function middle(state: PounceState, clock: () => number): unknown {
  const slapOn = (seats: number[]): unknown => [
    // A browser that has nothing to move draws the call at once, and not at its next frame.
    picture(art(ICONS.hand), state.phase === "ready" ? "" : "beckons"),
    ...seats.map((seat) => picture(arcadeButton(seat))),
  ];
  if (showsResult(state)) {
    if (state.lesson === "hold-back") return html`<div class="big-goal">${goal()}</div>`;
    const hasChampions = state.winners.length > 0 && !hasPodium(state);
    const verdict = [...(hasChampions ? [champions(state)] : []), ...photoFinishes(state)];
    const bark = state.result?.fouls.length
      ? html`<div class="bark">
          ${picture(art(brunoArt()), "narrow barks")}
          <p class="bubble">${t("pounce.woof")}</p>
        </div>`
      : nothing;
    return [bark, verdict.length > 0 ? verdict : takings(state)];
  }
  switch (state.phase) {
    case "choosing":
      if (usesReader(state)) return [tapPicture(cardBack()), html`<p class="how">${t("pounce.how-tap")}</p>`];
      return [
        state.players.some(({ phone }) => phone) ? picture(art(ICONS.phone)) : nothing,
        picture(art(cat())),
        picture(art(ICONS.arrow), "small"),
        state.lesson
          ? ROOMS.map((room) => picture(roomTile(room), "narrow beckons"))
          : picture(cardBack(), "narrow beckons"),
      ];
    case "bruno":
      return [
        picture(art(brunoArt())),
        waysToPlace(state),
        guard([state.timer?.startClockMs], () => countdown(state, clock)),
      ];
    case "ready":
      if (state.lesson && state.awaited.length === 0) return lessonPictures(state);
      return state.awaited.length > 0
        ? slapOn(state.awaited)
        : [picture(art(ICONS.hand)), picture(art(ICONS.hourglass))];
    case "slapping":
      return nothing;
    default:
      return [html`<p class="dots" aria-hidden="true">?</p>`, slapOn(state.awaited)];
  }
}

export function table(state: PounceState, clock: () => number): TemplateResult {
  const piles = (): TemplateResult =>
    html`<ul class="piles">
        ${state.order.map((room) => pile(state, room))}
      </ul>
      ${chasers(state)}`;
  const isArmed = state.phase === "ready" || state.phase === "slapping";
  return html`<div class="pounce-table ${inTurn(String, isArmed ? "armed" : "")}">
    ${hasPodium(state) ? podium(state, cat) : piles()}
    <div class="middle">${inTurn(() => middle(state, clock))}${call(state)}</div>
    <ul class="players">
      ${state.players.map((player) => playerPanel(state, player))}
    </ul>
  </div>`;
}
