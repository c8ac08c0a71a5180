import "./lobby.css";
import { html, nothing, type TemplateResult } from "lit";
import type { Leaderboard } from "../../hub/protocol/leaderboard.js";
import { colourOf, SEATS } from "../../hub/protocol/seats.js";
import type { PublicState } from "../../hub/protocol/state.js";
import { art } from "../art/drawing.js";
import { arcadeButton, ICONS } from "../art/icons.js";
import { t } from "../locales/language.js";
import { type PadMap, firstKeyOf } from "../pads/pad-map.js";
import { linkWithCode, shownCode } from "./code-form.js";
import { leaderboard, playerName, playerTag, qrCode } from "./common.js";
import { menuOf, type MenuParts } from "./menu.js";

const LEADERBOARD_ROWS = 10;
/** With more, there is no room left for the records. */
const ROWS_WITH_RECORDS = 6;
const GAMES_AT_ONCE = 4;

function seatPanel(
  { players, board, menu }: PublicState,
  seat: number,
  key: string | undefined,
): TemplateResult {
  const invitation = key
    ? t("ui.press-to-join", { key })
    : t(board.isAbsent && key === undefined ? "ui.free" : "ui.free-seat");
  const player = players.find((each) => each.seat === seat);
  const freeSeats: number[] = SEATS.filter((free) => players.every((each) => each.seat !== free));
  const isForBot = players.length > 0 && freeSeats.slice(0, menu?.wishes.bots).includes(seat);
  return html`<li class="player ${colourOf(seat)} ${player ? "winner" : "free"}">
    ${arcadeButton(seat)} ${player ? [playerName(player), playerTag(player, true)] : invitation}
    ${players.length === 0 && seat === 1 && !board.isAbsent ? art(ICONS.hand, "art invites") : nothing}
    ${isForBot ? html`<small class="bot-tag">${t("ui.bot")}</small>` : nothing}
  </li>`;
}

/** At a table that a tournament has taken: who is called, and who has slapped. */
export function heatCall(
  { heat, players, awaited, board }: PublicState,
  otherControls: unknown,
): TemplateResult {
  const lacksButtons = board.isAbsent && players.some(({ seat, pad }) => awaited.includes(seat) && !pad);
  return html`<div class="lobby heat-call">
    <h2>
      ${heat?.status === "gathering" ? (heat.isFinal ? t("event.final") : t("ui.round", { number: heat.round ?? 1 })) : art(ICONS.paw)}
    </h2>
    <p class="row">${lacksButtons ? [t("event.no-buttons"), otherControls] : nothing}</p>
    <ul class="players">
      ${players.map((player) => html`<li class="player ${colourOf(player.seat)} ${awaited.includes(player.seat) ? "free" : "winner"}">${arcadeButton(player.seat)}${awaited.includes(player.seat) && !board.isAbsent ? art(ICONS.hand, "art invites") : nothing}${playerName(player)}<small>${t(awaited.includes(player.seat) ? "event.slap-here" : "event.is-here")}</small></li>`)}
    </ul>
  </div>`;
}

export interface LobbyParts extends Pick<MenuParts, "send" | "soloStarter"> {
  state: PublicState;
  joinUrl: string;
  wifi?: string;
  code: string;
  best: Leaderboard | undefined;
  otherControls: unknown;
  /** In place of the menu. */
  choice?: TemplateResult;
  padMap: PadMap;
}

export function lobby({
  wifi,
  choice,
  padMap,
  state,
  joinUrl,
  code,
  best,
  otherControls,
  send,
  soloStarter,
}: LobbyParts): TemplateResult {
  const { menu, players } = state;
  // More needs the leaderboard's room.
  const ranked = menu?.isMoreOpen ? 0 : (best?.players.length ?? 0);
  const shown =
    best && ranked > ROWS_WITH_RECORDS
      ? { ...best, fastestSlap: null, closestFinish: null, fastestRemoteSlap: null }
      : best;
  const isOffline = new URL(joinUrl).hostname === "localhost";
  return html`<div class="lobby ${ranked > 0 ? "" : "unranked"}">
    <section class="join panel">
      ${
        isOffline
          ? html`<p>${t("ui.no-network")}</p>`
          : html`<h2>${t("ui.scan")}</h2>
              ${qrCode(linkWithCode(joinUrl, code))}${shownCode(code)}
              <p class="muted">${joinUrl.replace("http://", "")}</p>
              ${wifi ? html`<p>Wi-Fi: ${wifi}</p>` : nothing}`
      }
      ${otherControls}
    </section>
    ${choice ?? (menu ? menuOf({ menu, players, send, soloStarter }, GAMES_AT_ONCE) : html`<div></div>`)}
    ${shown && ranked > 0 ? leaderboard(shown, LEADERBOARD_ROWS) : nothing}
    <ul class="players">
      ${SEATS.map((seat) => seatPanel(state, seat, firstKeyOf(padMap, seat)))}
    </ul>
  </div>`;
}
