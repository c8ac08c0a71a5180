import { html, type TemplateResult } from "lit";
import { type Room, roomName, ROOMS } from "../../../hub/games/pounce/cards.js";
import { colourOf } from "../../../hub/protocol/seats.js";
import { CREAM, draw, drawForSeats, type Drawing, layers, seatFill } from "../../art/drawing.js";
import { art } from "../../art/drawing.js";
import { caption, seatMark } from "../../art/icons.js";
import { packPicture, wholeCard } from "../../art/pack-art.js";
import { say } from "../../locales/language.js";

export type RoomNames = Partial<Record<Room, string>>;

export const ROOM_COLOURS: Record<Room, string> = {
  kitchen: "#ffd8a8",
  bathroom: "#a5ecf2",
  bedroom: "#ffc9de",
  lounge: "#d3f29b",
  attic: "#cdc3ee",
};

const OWN_ROOMS: Record<Room, Drawing> = {
  kitchen:
    draw(`<path d="M38 18q-5-5 0-9t0-7M52 18q-5-5 0-9t0-7M66 18q-5-5 0-9t0-7" fill="none" stroke="#fff" stroke-width="4"/>
    <path d="M18 32h8M78 32h8" stroke-width="5"/><path d="M26 26h52v14q0 8-8 8H34q-8 0-8-8z" fill="#f03e3e"/><path d="M23 26h58" stroke-width="4"/>
    <rect x="12" y="48" width="78" height="48" rx="5" fill="#fff"/><path d="M12 62h78"/><rect x="24" y="69" width="54" height="20" rx="4" fill="#ff922b"/>
    <path d="M26 55h.1M42 55h.1M60 55h.1M76 55h.1" stroke-width="6"/>`),
  bathroom:
    draw(`<path d="M14 52V16q0-10 12-10t12 9" fill="none" stroke-width="4"/><path d="M29 21a9 7 0 0 1 18 0z" fill="#adb5bd"/>
    <path d="m32 28-2 6m8-6v7m6-7 2 6" stroke="#1c7ed6"/><g fill="#fff"><circle cx="28" cy="52" r="9"/><circle cx="43" cy="50" r="10"/><circle cx="88" cy="22" r="4"/></g>
    <path d="M56 44q8 4 14 0h12q2 12-10 12H62z" fill="#ffd43b"/><path d="m84 33 9 3-9 4z" fill="#ff922b"/><circle cx="77" cy="36" r="8" fill="#ffd43b"/><path d="M79 34h.1" stroke-width="3.5"/>
    <path d="m26 84-4 10m52-10 4 10" stroke-width="6"/><path d="M9 60h82q0 27-24 27H33Q9 87 9 60z" fill="#fff"/><rect x="4" y="54" width="92" height="9" rx="4.5" fill="#339af0"/>`),
  bedroom:
    draw(`<path d="M70 6a16 16 0 1 0 16 22A13 13 0 0 1 70 6z" fill="#ffd43b"/><path d="M28 14h11L28 26h11m6 4h7l-7 8h7" fill="none"/>
    <rect x="12" y="66" width="78" height="17" fill="#fff"/><rect x="14" y="52" width="26" height="15" rx="7" fill="#fff"/>
    <path d="M36 80V64q0-9 10-9h42v25z" fill="#e64980"/><path d="M50 65h.1M63 72h.1M74 63h.1" stroke="#fff" stroke-width="6"/>
    <rect x="4" y="38" width="10" height="57" rx="5" fill="#a9713f"/><rect x="86" y="54" width="10" height="41" rx="5" fill="#a9713f"/>`),
  lounge:
    draw(`<rect x="32" y="5" width="36" height="25" rx="2" fill="#fff"/><path d="m36 27 9-12 7 7 5-5 7 10z" fill="#339af0" stroke="none"/>
    <path d="M18 86v9m64-9v9" stroke-width="6"/><g fill="#2f9e44"><rect x="14" y="38" width="36" height="34" rx="10"/><rect x="50" y="38" width="36" height="34" rx="10"/></g>
    <rect x="14" y="67" width="72" height="20" rx="4" fill="#51cf66"/><path d="M50 67v20"/><path d="m23 52 16-4 4 17-16 3z" fill="#ffd43b"/>
    <g fill="#40c057"><rect x="3" y="56" width="16" height="31" rx="8"/><rect x="81" y="56" width="16" height="31" rx="8"/></g>`),
  attic:
    draw(`<path d="M70 12h12v30H70z" fill="#c2553f"/><path d="M50 12 8 68v27h84V68z" fill="#f3dcb8"/><path d="M3 70 50 8l47 62" fill="none" stroke-width="11"/>
    <path d="M3 70 50 8l47 62" fill="none" stroke="#7048e8" stroke-width="6"/><circle cx="50" cy="44" r="11" fill="#ffe066"/><path d="M50 33v22M39 44h22"/>
    <path d="M20 95V76q0-9 9-9h22q9 0 9 9v19z" fill="#a9713f"/><path d="M20 79h40"/><rect x="36" y="75" width="8" height="10" rx="2" fill="#ffd43b"/>
    <path d="M66 78h19v17H66z" fill="#e0b279"/><path d="M75 78v7"/>`),
};

const catShapes = (
  fur: string,
): string => `<path d="M14 44 16 8l24 15q10-2 20 0L84 8l2 36q12 44-36 46Q2 88 14 44z" fill="${fur}"/>
  <path d="m22 19 10 8-9 7zm56 0-10 8 9 7z" fill="#ffa8c5" stroke="none"/><path d="M50 24v10m-8-9 1 7m15-7-1 7" fill="none"/>
  <g fill="#fff"><ellipse cx="34" cy="52" rx="9" ry="10"/><ellipse cx="66" cy="52" rx="9" ry="10"/></g><path d="M35 50v6m30-6v6" stroke-width="7"/>
  <path d="M45 64h10l-5 6z" fill="#f06595"/><path d="M38 74q7 6 12-3 5 9 12 3M22 68 2 64m21 10L5 79m73-11 20-4M77 74l18 5" fill="none"/>`;

const OWN_BRUNO =
  draw(`<path d="M24 80q26 14 52 0v11q-26 12-52 0z" fill="#f03e3e"/><path d="m33 90 1 8 5-6m8 2 3 6 3-6m8-2 5 6 1-8" fill="#fff" stroke-width="1.6"/>
  <path d="M16 36q0-24 34-24t34 24l5 26q2 24-39 24T11 62z" fill="#d9a066"/><path d="M44 13h12l3 36H41z" fill="#fff6e3" stroke="none"/>
  <path d="M30 14Q8 4 3 30q10 9 17 3zm40 0Q92 4 97 30q-10 9-17 3z" fill="#7c4a21"/><g fill="#fff"><circle cx="33" cy="40" r="7"/><circle cx="67" cy="40" r="7"/></g>
  <path d="M35 41h.1M65 41h.1" stroke-width="7"/><path d="m23 29 18 7m36-7-18 7" stroke-width="5"/>
  <path d="M50 49q-28 0-31 22 0 12 13 10h36q13 2 13-10-3-22-31-22z" fill="#fff6e3"/><path d="M31 76q3-9 19-9t19 9q-4 11-19 11t-19-11z" fill="#e9c79c"/>
  <path d="m34 72 2-11 6 7m24 4-2-11-6 7" fill="#fff"/><path d="M41 51q9-6 18 0-2 8-9 8t-9-8z" fill="#221a3d"/><path d="M50 59v8"/>`);

const OWN_CAT = draw(catShapes(CREAM));
const ownSeatCat = drawForSeats((seat) => catShapes(seatFill(seat)));

/** What a cat holds on to, on its card. */
const WALLS = Object.fromEntries(
  ROOMS.map((room) => [
    room,
    draw(
      `<rect x="4" y="34" width="92" height="87" rx="10" fill="${ROOM_COLOURS[room]}"/>
      <path d="M20 35h7m46 0h7" stroke-width="12"/><path d="M20 35h7m46 0h7" stroke="${CREAM}" stroke-width="8"/>`,
      122,
    ),
  ]),
) as Record<Room, Drawing>;

export const roomArt = (room: Room): Drawing => packPicture(room) ?? OWN_ROOMS[room];
export const brunoArt = (): Drawing => packPicture("bruno") ?? OWN_BRUNO;
/** In a seat's colour, if it is given one. */
export const cat = (seat?: number): Drawing => packPicture("cat") ?? (seat ? ownSeatCat(seat) : OWN_CAT);

export function roomLabel(room: Room, names?: RoomNames): string {
  const name = roomName(room, names);
  return typeof name === "string" ? name : say(name);
}

export const roomCard = (room: Room, names?: RoomNames): TemplateResult =>
  wholeCard(
    `room:${room}`,
    html`<span class="card"
      ><span class="face" style="--face: ${ROOM_COLOURS[room]}"
        >${art(roomArt(room))}${caption(roomLabel(room, names))}</span
      ></span
    >`,
  );

export const roomTile = (room: Room): TemplateResult =>
  html`<span
    class="tile"
    style="background-color: ${ROOM_COLOURS[room]}; background-image: ${roomArt(room).image}"
  ></span>`;

/** A cat of the seat's colour peers over its room. They are layers, as a pack may replace either. */
export function catCardFace(seat: number, room: Room, label?: string): TemplateResult {
  const face = layers(roomArt(room), WALLS[room], cat(), seatMark(seat));
  return wholeCard(
    `cat:${colourOf(seat)}:${room}`,
    html`<span class="card ${colourOf(seat)}"
      ><span class="face">${art(face, "art peering-cat")}${label && caption(label)}</span></span
    >`,
  );
}

export const brunoCard = (label: string): TemplateResult =>
  wholeCard(
    "bruno",
    html`<span class="card"
      ><span class="face" style="--face: #ffe8cc">${art(brunoArt())}${caption(label)}</span></span
    >`,
  );
