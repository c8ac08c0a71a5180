import { html, type TemplateResult } from "lit";
import {
  type Action,
  actionOf,
  cardName,
  colourOfCard,
  numberOfCard,
  NUMBERS,
  USUAL_ACTIONS,
} from "../../../hub/games/monster-pups/cards.js";
import { itemAt, seatOfColour } from "../../../hub/protocol/seats.js";
import { art, draw, drawForSeats, type Drawing, layers } from "../../art/drawing.js";
import { caption, seatMark } from "../../art/icons.js";
import { wholeCard } from "../../art/pack-art.js";
import { say, t } from "../../locales/language.js";

const eye = (x: number, y: number, radius: number): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="#fff"/><circle cx="${x + 1}" cy="${y + 1}" r="${radius * 0.45}" fill="#221a3d" stroke="none"/>`;

/** A breed for each colour: horns, antennae, spines, fins and bat wings. */
const HEADGEAR = [
  `<path d="M30 30Q18 20 24 4q6 13 18 17zm40 0Q82 20 76 4q-6 13-18 17z" fill="#ffe8a3"/>`,
  `<path d="M40 24 32 9m28 15 8-15"/><g fill="#ff922b"><circle cx="31" cy="8" r="6"/><circle cx="69" cy="8" r="6"/></g>`,
  `<path d="m28 30 2-19 12 9 8-17 8 17 12-9 2 19z" fill="#2f9e44"/>`,
  `<path d="M38 24Q44 2 66 4q-8 9-2 22z" fill="#1c7ed6"/>`,
  `<path d="M34 28Q20 2 2 14q8 3 7 11 8-1 10 9zm32 0Q80 2 98 14q-8 3-7 11-8-1-10 9z" fill="#7048e8"/>`,
];
const EYES = [
  [eye(50, 43, 13)],
  [eye(36, 44, 9), eye(64, 44, 9)],
  [eye(31, 47, 7), eye(50, 38, 8), eye(69, 47, 7)],
  [eye(36, 45, 7), eye(62, 42, 12)],
];
const MOUTHS = [
  `<path d="M43 74h14v11a7 7 0 0 1-14 0z" fill="#f06595"/><path d="M34 70q8 9 16 1 8 8 16-1" fill="none"/>`,
  `<path d="M33 71h34q-3 14-17 14T33 71z" fill="#221a3d"/><path d="m38 71 4 8 4-8m8 0 4 8 4-8" fill="#fff" stroke-width="1"/>`,
  `<path d="m37 76 3-9 4 11m12 0 4-11 3 9" fill="#fff"/><path d="M33 74q17 10 34 0" fill="none"/>`,
];

const headgear = drawForSeats((seat) => itemAt(HEADGEAR, seat - 1));

/** No two numbers have the same face. */
const FACES = NUMBERS.map((number) =>
  draw(`<path d="M50 20q34 0 35 36t-35 36q-36 0-35-36t35-36z" fill="#fff6e3"/><path d="M24 30Q2 34 4 68q14 6 17-14zm52 0q22 4 20 38-14 6-17-14z" fill="#5b4a8f"/>
    ${itemAt(EYES, number % EYES.length).join("")}<path d="M43 60q7-4 14 0-2 7-7 7t-7-7z" fill="#221a3d"/>${itemAt(MOUTHS, number % MOUTHS.length)}`),
);

export const pup = (seat: number, number: number): Drawing =>
  layers(itemAt(FACES, number - 1), headgear(seat));

const badge = (shapes: string): Drawing =>
  draw(`<circle cx="50" cy="50" r="47" fill="#fff" stroke-width="5"/>${shapes}`);

const ACTION_ART: Record<Action, Drawing> = {
  plusTwo: badge(
    `<path d="M16 52h26M29 39v26M54 38q2-11 13-11t12 11q0 8-24 33h26" fill="none" stroke-width="10"/>`,
  ),
  skip: badge(
    `<g fill="none" stroke-width="11"><circle cx="50" cy="50" r="28"/><path d="m31 69 38-38"/></g>`,
  ),
  reverse: badge(`<path d="M24 36h50L61 22m15 42H26l13 14" fill="none" stroke-width="10"/>`),
};

export function pupName(card: string, actions = USUAL_ACTIONS): string {
  const action = actionOf(card, actions);
  return say(cardName(card)) + (action ? ` (${t(`pups.${action}`)})` : "");
}

export function pupCard(card: string, actions = USUAL_ACTIONS): TemplateResult {
  const [colour, number, action] = [colourOfCard(card), numberOfCard(card), actionOf(card, actions)];
  const seat = seatOfColour(colour);
  const face = layers(seatMark(seat), ...(action ? [ACTION_ART[action]] : []), pup(seat, number));
  return wholeCard(
    card,
    html`<span class="card ${colour}" data-card=${card}
      ><span class="face"
        >${art(face, action ? "art pup acts" : "art pup")}${caption(String(number), "pup-number")}</span
      ></span
    >`,
  );
}
