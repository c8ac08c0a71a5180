import "./photo-finish.css";
import { html, nothing, type TemplateResult } from "lit";
import { phrase } from "../../hub/protocol/phrase.js";
import { type PlacedSlap, gapErrorMicros } from "../../hub/protocol/race.js";
import { colourOf } from "../../hub/protocol/seats.js";
import { art } from "../art/drawing.js";
import { ICONS, seatToken } from "../art/icons.js";
import { formatMicros, measured, t } from "../locales/language.js";
import { nameAt, type Seated } from "./common.js";

const TICK_MICROS = [1, 1e3, 1e6];
const MINOR_TICK_MICROS = [10, 100, 1e4, 1e5];
const AXIS_DECADES = 7.5;
const FAR_BEHIND_MICROS = 500_000;

/** Each tenfold gap takes the same width, which is what lets 40 µs and 400 ms share one picture. */
const percentAt = (behindMicros: number): number =>
  Math.min(100, (100 * Math.log10(1 + 9 * behindMicros)) / AXIS_DECADES);

/** Without figures, a paw that has won is on the card, and a near miss looks like one. */
const reachPercent = ({ hasWon }: PlacedSlap, behindMicros: number): number =>
  !hasWon ? 5 + 60 * Math.sqrt(Math.min(1, behindMicros / FAR_BEHIND_MICROS)) : 0;

/** With no more digits than the error allows. */
export function marginInWords(micros: number, errorMicros: number): string {
  const [unit, unitMicros] =
    micros < 100 && errorMicros === 0
      ? (["millionths", 1] as const)
      : micros < 100_000
        ? (["thousandths", 1000] as const)
        : (["seconds", 1e6] as const);
  const count = Number((micros / unitMicros).toPrecision(micros < 1000 && unit !== "millionths" ? 1 : 2));
  const margin = phrase(`race.${unit}`, {
    count: errorMicros > 0 && unit === "thousandths" ? Math.max(1, Math.round(count)) : count,
  });
  return t(errorMicros > 0 ? "race.by-about" : "race.by", { margin });
}

/** @param slaps at least two, quickest first */
export function photoFinish(
  state: { players: Seated[] },
  slaps: PlacedSlap[],
  prize: unknown = nothing,
): TemplateResult {
  const [first, second] = slaps as [PlacedSlap, PlacedSlap];
  const isDeadHeat = second.hasWon;
  const lane = (slap: PlacedSlap, index: number): TemplateResult => {
    const { seat, reactionMicros, errorMicros = 0 } = slap;
    const behindMicros = reactionMicros - first.reactionMicros;
    const percent = percentAt(behindMicros);
    const [from, to] = [
      percentAt(Math.max(0, behindMicros - errorMicros)),
      percentAt(behindMicros + errorMicros),
    ];
    return html`<li
      class="${colourOf(seat)} ${percent > 62 ? "far" : ""}"
      style="--at: ${percent}%; --reach: ${reachPercent(slap, behindMicros)}%"
    >
      ${errorMicros > 0 ? html`<i class="error-bar figure" style="left: ${from}%; width: ${to - from}%"></i>` : nothing}
      <span class="arm"
        >${art(ICONS.paw)}${seatToken(seat)}<span class="unseen">${nameAt(state, seat)}</span></span
      >
      <span class="time figure">
        ${index === 0 ? measured(reactionMicros, errorMicros) : `+${measured(behindMicros, gapErrorMicros(first, slap))}`}</span
      >
    </li>`;
  };
  const tick = (micros: number): TemplateResult =>
    html`<span style="left: ${percentAt(micros)}%"
      >${TICK_MICROS.includes(micros) ? formatMicros(micros) : ""}</span
    >`;
  return html`<figure class="photo-finish" style="--lanes: ${slaps.length}">
    <figcaption>${prize}${t(isDeadHeat ? "race.dead-heat" : "race.photo-finish")}</figcaption>
    <div class="track">
      <div class="axis figure" aria-hidden="true">${[...TICK_MICROS, ...MINOR_TICK_MICROS].map(tick)}</div>
      <ol>
        ${slaps.map(lane)}
      </ol>
    </div>
    <p class="margin no-figure">
      ${isDeadHeat ? t("race.level") : marginInWords(second.reactionMicros - first.reactionMicros, gapErrorMicros(first, second))}
    </p>
  </figure>`;
}
