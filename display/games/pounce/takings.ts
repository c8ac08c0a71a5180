import { html, type TemplateResult } from "lit";
import type { PounceState } from "../../../hub/games/pounce/schema.js";
import { art } from "../../art/drawing.js";
import { ICONS, seatToken } from "../../art/icons.js";
import { roomTile } from "./art.js";

/** A round with no photo finish, in pictures: who takes which card, and who fouled. */
export function takings({ result }: PounceState): TemplateResult {
  const awards = (result?.awards ?? []).map(
    ({ seat, room }) => html`<li>${roomTile(room)}${art(ICONS.arrow)}${seatToken(seat)}</li>`,
  );
  const fouls = (result?.fouls ?? []).map(
    ({ seat }) => html`<li class="fouled">${seatToken(seat)}${art(ICONS.cross)}</li>`,
  );
  // The prompt and the players' panels say the same in words.
  return html`<ul class="takings" aria-hidden="true">
    ${awards}${fouls}
  </ul>`;
}
