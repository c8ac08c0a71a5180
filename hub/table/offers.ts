// The ways to play that the lobby offers: only those that the people who are seated can play to the end.
import { hasPhone, type Seating } from "../people/person.js";
import { phrase, type Phrase, refusalOf } from "../protocol/phrase.js";
import type { Equipment, Game, Preset } from "../sdk/game.js";
import { GameFault } from "../sdk/guard.js";
import type { Rules } from "./house-rules.js";
import type { TableParts } from "./parts.js";
import type { Play } from "./play.js";
import { hasControlForEachPile } from "./seat-pads.js";

export interface GameOffer {
  game: Game;
  /** The best comes first. */
  ways: Preset[];
  /** What is missing, if there is no way. */
  lacks?: Phrase;
  fault?: GameFault;
}

type Devices = Pick<TableParts, "games" | "board" | "input" | "cards" | "sheets">;

function equipmentOf(devices: Devices, game: Game, { seats }: Seating, hasHost: boolean): Equipment {
  const { board, input, cards, sheets } = devices;
  const people = seats.filter(({ bot }) => !bot);
  const hasBoard = !board.status.isAbsent;
  return {
    canTap: (wanted) => (board.status.readerReady || input.hasOtherReader) && cards.hasAll(wanted),
    hasHost,
    hasBoard,
    allHavePhones: people.length > 0 && people.every(hasPhone),
    allHavePads:
      (people.length > 0 || !hasBoard) && people.every((person) => hasControlForEachPile(devices, person)),
    hasBots: people.length < seats.length,
    seats: people.map(({ seat }) => seat),
    sheet: sheets?.rowsOf(game) ?? [],
  };
}

function lacksOf(game: Game, equipment: Equipment): Phrase {
  const wouldDo = (change: Partial<Equipment>): boolean =>
    game.presets({ ...equipment, ...change }).length > 0;
  if (wouldDo({ hasBots: false })) return phrase("needs.people");
  if (wouldDo({ hasBots: false, hasHost: true })) return phrase("needs.host");
  if (!wouldDo({ hasBots: false, allHavePhones: true })) return phrase("needs.host-page");
  const takesCards = equipment.hasBoard && wouldDo({ hasBots: false, canTap: () => true });
  return phrase(takesCards ? "needs.cards-or-phones" : "needs.phones");
}

const agrees = ({ rules }: Preset, wanted: Rules): boolean =>
  Object.entries(wanted).every(([name, value]) => !(name in rules) || rules[name] === value);

/** Whether a match with these rules is one of the ways on offer. */
export const isOffered = ({ ways }: GameOffer, rules: Rules): boolean =>
  ways.some((way) => agrees(way, rules));

export function offerOf(
  devices: Devices,
  play: Play,
  game: Game,
  seating: Seating,
  hasHost = play.isHostPresent,
): GameOffer {
  const equipment = equipmentOf(devices, game, seating, hasHost);
  const preferred = play.preferredRules(game);
  try {
    const ways = game
      .presets(equipment)
      .filter(({ rules }) => !refusalOf(() => play.rulesFor(game, preferred, rules, seating)))
      .map((way) =>
        !equipment.hasBoard && way.needs.id === "needs.buttons"
          ? { ...way, needs: phrase("needs.pads") }
          : way,
      )
      .sort((a, b) => Number(agrees(b, preferred)) - Number(agrees(a, preferred)));
    return { game, ways, ...(ways.length === 0 && { lacks: lacksOf(game, equipment) }) };
  } catch (error) {
    if (!(error instanceof GameFault)) throw error;
    return { game, ways: [], lacks: error.reason, fault: error };
  }
}
