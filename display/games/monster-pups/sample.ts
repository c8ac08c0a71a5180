import { USUAL_ACTIONS } from "../../../hub/games/monster-pups/cards.js";
import type { PupsState } from "../../../hub/games/monster-pups/schema.js";
import type { PublicState } from "../../../hub/protocol/state.js";

export const sample = (scene: PublicState): PupsState => ({
  ...scene,
  game: "monster-pups",
  rules: {
    victories: 3,
    hands: "phones",
    stackPlusTwo: true,
    plusTwoEndsTurn: true,
    mustPlay: true,
    actions: USUAL_ACTIONS,
    resultMs: 8000,
  },
  phase: "playing",
  round: 2,
  dealer: 5,
  turn: 1,
  direction: -1,
  discards: ["pup:yellow:3"],
  history: [],
  drawPile: 7,
  pendingDraw: 0,
  hasDrawn: false,
  moveCount: 1,
  correction: null,
  lastMove: { seat: 2, kind: "play", card: "pup:yellow:3" },
  players: scene.players.map((player) => ({ ...player, handSize: 7 })),
});
