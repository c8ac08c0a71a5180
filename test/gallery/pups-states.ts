import { sample } from "../../display/games/monster-pups/sample.js";
import { cardName, DECK, USUAL_ACTIONS } from "../../hub/games/monster-pups/cards.js";
import type { PupsSeatView, PupsState } from "../../hub/games/monster-pups/schema.js";
import { phrase } from "../../hub/protocol/phrase.js";
import { ended, FIRST, PLAYERS, SCENE } from "./people.js";

const TOP_CARD = "pup:yellow:3";
const PLUS_TWO = `pup:yellow:${USUAL_ACTIONS.plusTwo}`;
const played = DECK.filter((card, index) => index % 3 === 0 && card !== TOP_CARD);

const turn: PupsState = {
  ...sample(SCENE),
  cue: phrase("pups.turn-phones", { ...cardName(TOP_CARD).params, names: [FIRST.name] }),
  awaited: [1],
  discards: [...played, TOP_CARD],
  moveCount: played.length,
  players: PLAYERS.map((player, index) => ({ ...player, handSize: [7, 14, 2, 1, 3][index] ?? 0 })),
};

export const PUPS = {
  turn,
  "plus-two": {
    ...turn,
    cue: phrase("pups.stack-or-draw", { names: [FIRST.name], count: 4 }),
    discards: [...played, PLUS_TWO],
    lastMove: { seat: 2, kind: "play", card: PLUS_TWO },
    pendingDraw: 4,
  },
  correction: {
    ...turn,
    rules: { ...turn.rules, hands: "cards" },
    cue: phrase("pups.correct-counts"),
    correction: {
      step: "counts",
      top: TOP_CARD,
      turn: 2,
      direction: 1,
      handSizes: { 1: 7, 2: 3, 3: 2, 4: 0, 5: 3 },
    },
  },
  skip: {
    ...turn,
    rules: { ...turn.rules, hands: "cards" },
    lastMove: { seat: 3, kind: "play", card: "pup:yellow:8", skipped: 2 },
  },
  lesson: { ...turn, guided: true, practice: true, discards: [TOP_CARD], lastMove: null },
  podium: ended(turn, ["pups.honour-bite", "pups.honour-tricks", "pups.honour-pack"]),
} satisfies Record<string, PupsState>;

const hand = DECK.filter((_, index) => index % 7 === 1);

export const PUPS_VIEW: PupsSeatView = {
  seat: 1,
  hand,
  playable: hand.filter((card) => /yellow|:3$/.test(card)),
  canDraw: true,
  canPass: false,
};
