// The lobby's choices, on the table screen and on a phone.
import "./menu.css";
import { html, nothing, type TemplateResult } from "lit";
import { lessonOption, BACK, PARTY, SWITCHES, CLEAR_SEATS, MORE } from "../../hub/protocol/menu.js";
import { SEATS, HOLD_MS } from "../../hub/protocol/seats.js";
import type { Menu, Player } from "../../hub/protocol/state.js";
import { art } from "../art/drawing.js";
import { icon, seatToken, ICONS, holdPicture, slapPicture } from "../art/icons.js";
import { t, say, hasPhrase } from "../locales/language.js";
import type { Command } from "../shell/game-display.js";
import { gameOf } from "../shell/games.js";
import { nameOf } from "./common.js";

type Offer = Menu["games"][number];

export interface MenuParts {
  menu: Menu;
  players: Player[];
  send(command: Command): void;
  /** Starts a match against bots for whoever is at this screen, if this game can be played so. */
  soloStarter?(gameId: string, guided: boolean): (() => void) | undefined;
}

/** A way's own name begins with its game's, which the tile already says. */
const wayName = (id: string): string => t(id).replace(/^[^:]*:\s*/, "");

function gameTile(
  { menu, players, send, soloStarter }: MenuParts,
  { id, ways: [best], lacks }: Offer,
): TemplateResult {
  const lesson = lessonOption(id);
  const isEmpty = players.length === 0;
  const startSolo = isEmpty || !best ? soloStarter?.(id, false) : undefined;
  const learn = isEmpty
    ? gameOf(id)?.steps && id === menu.games[0]?.id && soloStarter?.(id, true)
    : menu.stops.includes(lesson) && ((): void => send({ type: "menu", take: lesson }));
  const pick = (): void =>
    send({ type: "menu", [best === menu.selected && !isEmpty ? "take" : "select"]: best });
  const name = t(`game.${id}`);
  const note = best ? (wayName(best) === name ? "" : wayName(best)) : lacks && say(lacks);
  return html`<li class="game-tile">
    <button class="option" aria-current=${best === menu.selected} ?disabled=${!best} @click=${pick}>
      ${gameOf(id)?.emblem()}
      <span><strong>${name}</strong><small>${note}</small></span>
    </button>
    ${learn ? html`<button class="inviting" aria-current=${menu.selected === lesson} aria-label="${t("menu.learn")}: ${name}" @click=${learn}>${icon("question")}${t("menu.learn")}</button>` : nothing}
    ${startSolo ? html`<button @click=${startSolo}>${t(id === menu.games[0]?.id ? "ui.play-bots" : "ui.play-game-bots", { game: name })}</button>` : nothing}
  </li>`;
}

function labelOf({ games, wishes }: Menu, id: string): string {
  const taught = games.find((game) => lessonOption(game.id) === id);
  if (taught) return `${t("menu.learn")}: ${t(`game.${taught.id}`)}`;
  return id === "menu.bots" && wishes.bots > 0 ? t("menu.bot-count", { count: wishes.bots }) : t(id);
}

const PICTURES: Record<string, keyof typeof ICONS> = {
  "menu.young": "child",
  "menu.animal": "paw",
  "menu.bots": "robot",
  "menu.victories": "trophy",
  "menu.practice": "again",
  [PARTY]: "star",
  [CLEAR_SEATS]: "cross",
  [BACK]: "back",
};

/** What is neither a switch nor a way to play is a lesson. */
const pictureOf = ({ games }: Menu, id: string): TemplateResult =>
  gameOf(games.find(({ ways }) => ways.includes(id))?.id ?? null)?.emblem(id) ??
  art(ICONS[PICTURES[id] ?? "question"]);

/** Everything but the games. A switch changes at a tap; anything else is picked by one tap, and taken by another. */
function morePage({ menu, players, send }: MenuParts): TemplateResult {
  const { wishes, selected, stops, needs } = menu;
  const switches: Record<string, [boolean, object]> = {
    "menu.victories": [wishes.isLong, { isLong: !wishes.isLong }],
    "menu.bots": [
      wishes.bots > 0,
      { bots: (wishes.bots + 1) % (Math.min(4, SEATS.length - players.length) + 1) },
    ],
    "menu.practice": [wishes.practice, { practice: !wishes.practice }],
  };
  const stop = (id: string): TemplateResult => {
    const [isOn, change] = switches[id] ?? [];
    const isTaken = id === BACK || (id === selected && !SWITCHES.some((each) => each === id));
    return html`<button
      aria-pressed=${isOn ?? nothing}
      aria-current=${id === selected}
      @click=${() => send({ type: "menu", [isTaken ? "take" : "select"]: id, ...change })}
    >
      ${pictureOf(menu, id)}<span>${labelOf(menu, id)}</span>${isOn ? icon("tick") : nothing}
    </button>`;
  };
  const help = [
    hasPhrase(`${selected}.help`) && t(`${selected}.help`),
    needs[selected] && say(needs[selected]),
  ];
  return html`<div class="more-page">${stops.map(stop)}</div>
    <div class="row more-help">
      ${selected === "menu.young" ? players.map((player) => youngSwitch(player, send)) : nothing}
      <p role="status">${help.filter(Boolean).join(". ")}</p>
    </div>`;
}

const youngSwitch = (player: Player, send: MenuParts["send"]): TemplateResult =>
  html`<button
    aria-pressed=${player.young === true}
    aria-label="${t("menu.young")}: ${nameOf(player)}"
    @click=${() => send({ type: "set-young", seat: player.seat, young: !player.young })}
  >
    ${seatToken(player.seat)}${player.young ? icon("tick") : nothing}
  </button>`;

/** @param pageSize how many games fit at once. The page follows the highlight */
export function menuOf(parts: MenuParts, pageSize = Infinity): TemplateResult {
  const { menu, players, send } = parts;
  const { games, selected, isMoreOpen, needs } = menu;
  const index = games.findIndex(({ id, ways }) => ways.includes(selected) || lessonOption(id) === selected);
  const first = Math.max(0, index - (index % pageSize || 0));
  const shown = games.slice(first, first + pageSize);
  const nextPage = [...games.slice(first + pageSize), ...games].find(
    (game) => game.ways[0] && !shown.includes(game),
  );
  const mayStart =
    players.length > 0 && (selected in needs || selected === CLEAR_SEATS || selected === PARTY);
  const seat = players[0]?.seat ?? 1;
  const stepping = html`<p aria-hidden="true">${slapPicture(seat)}${icon("arrow")}</p>`;
  const tiles = (): TemplateResult =>
    html`<ul class="game-tiles">
      ${shown.map((game) => gameTile(parts, game))}
      <li class="game-tile more">
        <button
          class="option"
          aria-current=${selected === MORE}
          @click=${() => send({ type: "menu", take: MORE })}
        >
          ${art(ICONS.more)}<strong>${t(MORE)}</strong>
        </button>
        ${nextPage ? html`<button @click=${() => send({ type: "menu", select: nextPage.ways[0] })}>${t("menu.more-games")}</button>` : nothing}
      </li>
    </ul>`;
  return html`<div class="menu ${menu.isHeld ? "held" : ""}" style="--hold: ${HOLD_MS}ms">
    ${isMoreOpen ? morePage(parts) : tiles()}
    ${
      mayStart
        ? html`<div class="menu-foot">
            ${stepping}<button class="primary start" @click=${() => send({ type: "menu", take: selected })}>
              ${holdPicture(seat)}${t(selected === CLEAR_SEATS ? CLEAR_SEATS : "menu.start")}${icon("play")}
            </button>
          </div>`
        : players.length > 0 && (selected === MORE || isMoreOpen)
          ? html`<div class="menu-foot">
              ${stepping}
              <p aria-hidden="true">${holdPicture(seat)}${icon(isMoreOpen ? "tick" : "more")}</p>
            </div>`
          : nothing
    }
  </div>`;
}
