import "./podium.css";
import { html, type TemplateResult } from "lit";
import { STAND_IN } from "../../hub/protocol/names.js";
import { colourOf } from "../../hub/protocol/seats.js";
import type { Player, PublicState } from "../../hub/protocol/state.js";
import { art, type Drawing } from "../art/drawing.js";
import { icon, seatToken } from "../art/icons.js";
import { t } from "../locales/language.js";
import { inTurn } from "../shell/in-turn.js";
import { nameOf } from "./common.js";

const MOST_HONOURS_EACH = 2;

type Finish = Pick<PublicState, "players" | "honours" | "victors" | "isOver" | "practice">;

export const hasPodium = ({ isOver, practice, players, victors }: Finish): boolean =>
  isOver && !practice && victors.length > 0 && players.some(({ place }) => place);

export const honoursOf = ({ honours = [] }: Pick<Finish, "honours">, seat: number): TemplateResult[] =>
  honours
    .filter((honour) => honour.seat === seat)
    .slice(0, MOST_HONOURS_EACH)
    .map(({ id }) => html`<small class="honour">${icon("star")}${t(id)}</small>`);

interface StepFacts {
  seat: number;
  place: number;
  name: string;
  mascot: Drawing | undefined;
  honours: Finish["honours"];
}

const step = ({ seat, place, name, mascot, honours }: StepFacts): TemplateResult =>
  html`<span class="mascot">${mascot ? art(mascot) : seatToken(seat)}</span>
    <div class="step">
      <b>${place === 1 ? icon("trophy") : seatToken(seat)}${place}</b>
      <bdi class=${place === 1 ? "champion" : ""}>${name}</bdi>
      ${honoursOf({ honours }, seat)}
    </div>`;

/** Everyone has a step, with the winner's in the middle. */
export function podium(state: Finish, mascotOf?: (seat: number) => Drawing): TemplateResult {
  const lastPlace = Math.max(2, ...state.players.map(({ place = 1 }) => place));
  const item = (player: Player, rank: number): TemplateResult => {
    const { seat, place = 1 } = player;
    // A seat that has changed hands since was won by whoever had it then.
    const named =
      state.victors.find((victor) => victor.seat === seat) ?? (player.away && player.bot ? STAND_IN : player);
    return html`<li
      class="${colourOf(seat)} place-${place}"
      style="order: ${rank % 2 ? -rank : rank}; --beaten: ${lastPlace - place}; --height: ${(lastPlace - place) / (lastPlace - 1)}"
    >
      ${inTurn(step, { seat, place, name: nameOf(named), mascot: mascotOf?.(seat), honours: state.honours })}
    </li>`;
  };
  return html`<ol class="podium">
    ${[...state.players].sort((a, b) => (a.place ?? 0) - (b.place ?? 0)).map(item)}
  </ol>`;
}
