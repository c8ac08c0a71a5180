// Pounce in pictures: its goal, its rules, and what to do in each step of the lesson.
import { html, type TemplateResult } from "lit";
import { type Room, ROOMS, SET_SIZE } from "../../../hub/games/pounce/cards.js";
import type { PounceState } from "../../../hub/games/pounce/schema.js";
import { art } from "../../art/drawing.js";
import { arcadeButton, icon, ICONS, seatToken, slapPicture } from "../../art/icons.js";
import { t } from "../../locales/language.js";
import type { RuleStep } from "../../shell/game-display.js";
import { inTurn } from "../../shell/in-turn.js";
import { brunoArt, cat, roomTile } from "./art.js";

export const picture = (content: unknown, className = ""): TemplateResult =>
  html`<div class="picture ${className}">${content}</div>`;

const tiles = (rooms: readonly Room[]): TemplateResult =>
  html`<span class="set">${rooms.map(roomTile)}</span>`;

export const goal = (): TemplateResult =>
  html`<p class="goal">
    ${icon("trophy")}<span>${t("pounce.goal")}</span>
    ${tiles(Array<Room>(SET_SIZE).fill("kitchen"))}${tiles(ROOMS.slice(1))}
  </p>`;

/** Whether somebody at the table chooses their cat by tapping a real card. */
export const usesReader = ({ rules, reader, players, board }: PounceState): boolean =>
  rules.catCards === "chosen" &&
  rules.layout !== "pads" &&
  !board.isAbsent &&
  (reader.ready || board.kind === "serial") &&
  players.some(({ personId, phone }) => personId && !phone);

/** While a verdict is up, it says how to get on with the next round. */
export function goalOrNext(state: PounceState): unknown {
  if (!state.takesNext || state.winners.length > 0 || state.players.every(({ bot }) => bot))
    return inTurn(goal);
  const id =
    state.rules.catCards === "dealt"
      ? "pounce.next-dealt"
      : usesReader(state)
        ? "pounce.next-tap"
        : "pounce.next-pick";
  const awaited = state.players.filter(({ isReady, bot }) => !isReady && !bot);
  return html`<p class="goal next">
    ${icon(id === "pounce.next-tap" ? "reader" : "hand")}<span>${t(id)}</span>${awaited.map(({ seat }) => seatToken(seat))}
  </p>`;
}

export const steps = (state?: PounceState): RuleStep[] => [
  {
    picture: art(cat()),
    text: t(state?.rules.catCards === "dealt" ? "pounce.step-dealt" : "pounce.step-choose"),
  },
  { picture: art(brunoArt()), text: t("pounce.step-bruno") },
  { picture: art(ICONS.hourglass), text: t("pounce.step-wait") },
  { picture: arcadeButton(1), text: t("pounce.step-slap") },
  { picture: art(ICONS.cross), text: t("pounce.step-foul") },
];

export function hint({ phase, rules, bruno, lesson }: PounceState, seat: number): string {
  if (phase === "choosing") return t(rules.layout === "pads" ? "pounce.hint-pads" : "pounce.hint");
  if (phase === "bruno" && bruno === seat)
    return t(rules.layout === "seats" ? "pounce.hint-bruno" : "pounce.hint-bruno-piles", { key: seat });
  if (phase === "asking") return t("pounce.hint-answer", { key: seat });
  if (lesson === "hold-back") return t("pounce.step-foul");
  if (phase === "result" || phase === "over") return t("pounce.goal");
  return t(rules.layout === "seats" ? "pounce.hint-slap" : "pounce.hint-slap-piles", { key: seat });
}

export function lessonPictures({ lesson, rules }: PounceState): TemplateResult[] {
  const arrow = picture(art(ICONS.arrow), "small");
  const hand = art(ICONS.hand);
  if (lesson === "hold-back")
    return [picture(art(brunoArt())), arrow, picture([hand, art(ICONS.cross, "art forbids")])];
  return [
    picture(art(ICONS.hourglass)),
    arrow,
    html`<p class="bubble">${icon("sound")} ${t("pounce.call")}</p>`,
    arrow,
    picture(rules.layout === "seats" ? slapPicture(1) : [art(cat()), art(ICONS.hand, "art slaps")]),
  ];
}
