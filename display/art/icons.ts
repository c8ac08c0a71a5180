import { html, svg, type SVGTemplateResult, type TemplateResult } from "lit";
import { colourOf, itemAt } from "../../hub/protocol/seats.js";
import { art, draw, drawForSeats, INK, seatFill } from "./drawing.js";
import { wholeCard } from "./pack-art.js";

/** Heart, star, triangle, drop and moon: each seat has a shape, so that colour is never the only signal. */
const SEAT_SHAPES = [
  "M50 78C10 50 28 18 50 38 72 18 90 50 50 78z",
  "m50 19 9 20 22 2-17 15 5 22-19-12-19 12 5-22-17-15 22-2z",
  "m50 21 28 50H22z",
  "M50 18C62 36 72 46 72 59a22 22 0 0 1-44 0c0-13 10-23 22-41z",
  "M54 21a29 29 0 1 0 24 40 23 23 0 0 1-24-40z",
];

const seatShape = (seat: number): string =>
  `<path d="${itemAt(SEAT_SHAPES, seat - 1)}" fill="${INK}" stroke="none"/>`;

export const seatMark = drawForSeats(seatShape);

const token = drawForSeats(
  (seat) => `<circle cx="50" cy="50" r="48.5" fill="${seatFill(seat)}" stroke-width="6"/>${seatShape(seat)}`,
);

export const seatToken = (seat: number): TemplateResult => art(token(seat), `token ${colourOf(seat)}`);

const line = (path: string): SVGTemplateResult =>
  svg`<path d=${path} fill="none" stroke="currentColor" stroke-width="13"/>`;
const SPEAKER = svg`<path d="M8 38h18l24-20v64L26 62H8z" fill="currentColor" stroke="none"/>`;
const PAW =
  "M50 48c14 0 28 20 26 30s-16 4-26 4-24 6-26-4 12-30 26-30zM8 46a9 12 0 1 0 18 0 9 12 0 1 0-18 0zm19-21a10 14 0 1 0 20 0 10 14 0 1 0-20 0zm26 0a10 14 0 1 0 20 0 10 14 0 1 0-20 0zm21 21a9 12 0 1 0 18 0 9 12 0 1 0-18 0z";

export const paw = (fill: string, outline = "none"): string =>
  `<path d="${PAW}" fill="${fill}" stroke="${outline}" stroke-width="10" paint-order="stroke"/>`;

const HAND = `<path d="M30 58V24a6 6 0 0 1 12 0v22V14a6 6 0 0 1 12 0v32V18a6 6 0 0 1 12 0v30V30a6 6 0 0 1 12 0v34q0 28-26 28-16 0-24-14L14 58c-5-9 5-15 11-7z" fill="#ffe3c2" stroke-width="4"/>`;

export const ICONS = {
  tick: line("m14 54 24 24 48-54"),
  cross: line("m20 20 60 60M80 20 20 80"),
  pause: line("M34 18v64M66 18v64"),
  arrow: line("M12 50h72M58 22l28 28-28 28"),
  question: line("M30 34q0-20 20-20t20 18q0 12-20 22v10m0 22v.1"),
  sliders: svg`<path d="M10 30h80M10 70h80" stroke="currentColor" stroke-width="8"/><path d="M34 30h.1M68 70h.1" stroke="currentColor" stroke-width="30"/>`,
  star: draw(
    `<path d="m50 6 13 29 32 3-24 22 7 32-28-17-28 17 7-32L5 38l32-3z" fill="#ffd43b" stroke-width="6"/>`,
  ),
  sound: svg`${SPEAKER}<path d="M64 34q12 16 0 32M78 22q22 28 0 56" fill="none" stroke="currentColor" stroke-width="8"/>`,
  muted: svg`${SPEAKER}<path d="m66 36 26 28m0-28L66 64" stroke="currentColor" stroke-width="8"/>`,
  trophy:
    draw(`<g fill="#ffd43b" stroke-width="4"><g fill="none"><path d="M26 20H10q0 28 22 30M74 20h16q0 28-22 30" stroke-width="13"/><path d="M26 20H10q0 28 22 30M74 20h16q0 28-22 30" stroke="#ffd43b" stroke-width="6"/></g>
    <path d="M44 60h12v18H44zM30 78h40v12H30z"/><path d="M26 10h48v26a24 26 0 0 1-48 0z"/></g>`),
  hand: draw(HAND),
  slap: draw(
    `<path d="m50 2 10 19 20-11-2 23 21 4-15 17 14 17-22 3-1 22-19-12-13 15-8-21-22 6 7-21L2 50l20-10-6-22 22 4z" fill="#f03e3e"/>
    <g transform="translate(16 14) scale(.7)">${HAND}</g>`,
  ),
  phone: draw(
    `<rect x="26" y="6" width="48" height="88" rx="9" fill="#4a3f94" stroke-width="4"/><rect x="32" y="16" width="36" height="62" rx="3" fill="#fff6e3" stroke="none"/><circle cx="50" cy="86" r="3" fill="#fff6e3" stroke="none"/>`,
  ),
  reader: draw(
    `<path d="M20 58h60l14 22v10H6V80z" fill="#cfc8f2" stroke-width="4"/><ellipse cx="50" cy="70" rx="20" ry="6" fill="#ffd43b"/><path d="M38 44q12-10 24 0M29 33q21-18 42 0M20 22q30-26 60 0" fill="none" stroke="#ffd43b" stroke-width="6"/>`,
  ),
  hourglass: draw(
    `<path d="M28 14q0 24 18 36-18 12-18 36h44q0-24-18-36 18-12 18-36z" fill="#a5ecf2"/><path d="M35 30h30q-5 11-15 17-10-6-15-17zm-4 54q9-16 19-16t19 16z" fill="#ff922b" stroke="none"/>
    <g fill="#a9713f"><rect x="20" y="5" width="60" height="10" rx="4"/><rect x="20" y="85" width="60" height="10" rx="4"/></g>`,
  ),
  bulb: draw(
    `<g stroke-width="4"><path d="M36 68C36 54 22 52 22 35a28 28 0 0 1 56 0c0 17-14 19-14 33z" fill="#ffd43b"/><path d="M50 68V48l-9-10m9 10 9-10" fill="none"/>
    <path d="M36 68h28v16l-8 9H44l-8-9zm0 9h28" fill="#cfc8f2"/></g>`,
  ),
  robot: draw(
    `<g stroke-width="4"><path d="M50 28V14M6 58h88"/><circle cx="50" cy="11" r="7" fill="#f03e3e"/><rect x="14" y="28" width="72" height="62" rx="12" fill="#cfc8f2"/>
    <path d="M28 44h14v14H28zm30 0h14v14H58z" fill="#a5ecf2"/><path d="M34 74h32"/></g>`,
  ),
  child: draw(
    `<g stroke-width="4"><circle cx="50" cy="56" r="38" fill="#ffd8a8"/><path d="M50 30q-14-8-4-20t14 2M36 68q14 14 28 0" fill="none"/></g><path d="M36 52h.1M64 52h.1" stroke-width="10"/>`,
  ),
  again: line("M80 60a32 32 0 1 1-8-32m10-16v24H58"),
  more: svg`<path d="M18 50h.1M50 50h.1M82 50h.1" stroke="currentColor" stroke-width="22"/>`,
  back: line("M88 50H16M42 22 14 50l28 28"),
  undo: line("M34 16 14 38l22 20M16 38h46a23 23 0 0 1 0 46H40"),
  play: svg`<path d="M26 14l60 36-60 36z" fill="currentColor" stroke="none"/>`,
  eye: svg`<path d="M6 50q44-50 88 0-44 50-88 0z" fill="none" stroke="currentColor" stroke-width="9"/><circle cx="50" cy="50" r="13" fill="currentColor" stroke="none"/>`,
  pencil: line("M18 82l5-22 44-44 17 17-44 44z"),
  door: line("M52 14H20v72h32M44 50h44M70 32l18 18-18 18"),
  paw: svg`<path d=${PAW} fill="currentColor" stroke="none"/>`,
};

export const icon = (name: keyof typeof ICONS): TemplateResult => art(ICONS[name], "icon");

const button = drawForSeats(
  (
    seat,
  ) => `<rect x="6" y="66" width="88" height="24" rx="10" fill="#cfc8f2"/><path d="M16 68a34 46 0 0 1 68 0z" fill="${seatFill(seat)}"/>
    <g transform="translate(28 26) scale(.44)">${seatShape(seat)}</g>`,
);

export const arcadeButton = (seat: number): TemplateResult => art(button(seat), `art ${colourOf(seat)}`);

/** Words on a card. The outer element is what they scale with. */
export const caption = (text: string, className = text.length > 10 ? "long" : ""): TemplateResult =>
  html`<span class="caption ${className}"><span>${text}</span></span>`;

const BACK =
  draw(`<circle cx="50" cy="50" r="44" fill="#2f2666" stroke="#ffd43b" stroke-dasharray="1 7" stroke-width="3"/>
  <g transform="translate(22 21) scale(.56)">${paw("#ffd43b")}</g>`);

/** One back for both decks. Nothing on it tells one card from another. */
export const cardBack = (): TemplateResult =>
  wholeCard(
    "back",
    html`<span class="card"><span class="face back" style="background-image: ${BACK.image}"></span></span>`,
  );

/** A hand that stays on a button, for those who cannot read "hold". */
export const holdPicture = (seat: number): TemplateResult =>
  html`<span class="button-picture">${arcadeButton(seat)}${art(ICONS.hand)}<i></i></span>`;

export const slapPicture = (seat: number): TemplateResult =>
  html`<span class="button-picture">${arcadeButton(seat)}${art(ICONS.hand, "art slaps")}</span>`;

/** A card on its way to the reader. */
export const tapPicture = (card: unknown): TemplateResult =>
  html`<span class="tap-picture" aria-hidden="true"><span>${card}</span>${art(ICONS.reader)}</span>`;
