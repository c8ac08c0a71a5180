import { cardName } from "../../../hub/games/monster-pups/cards.js";
import type { PupsSeatView, PupsState } from "../../../hub/games/monster-pups/schema.js";
import { art } from "../../art/drawing.js";
import { t } from "../../locales/language.js";
import { flyFrom } from "../../shell/element.js";
import type { GameDisplay } from "../../shell/game-display.js";
import { FANFARE } from "../../widgets/sounds.js";
import { pup, pupCard } from "./art.js";
import { hand, hostControls } from "./controls.js";
import { sample } from "./sample.js";
import { table } from "./table.js";
import { goal, steps } from "./teaching.js";

export const monsterPups: GameDisplay<PupsState, PupsSeatView> = {
  id: "monster-pups",
  tunes: {
    play: ["triangle", 0.07, 523, 659],
    plusTwo: ["square", 0.13, [500, 1100], [1100, 420]],
    skip: ["sine", 0.2, [400, 1200]],
    reverse: ["sine", 0.14, [400, 900], [900, 400]],
    draw: ["triangle", 0.06, 392],
    win: FANFARE,
  },
  tuneOf: ({ action }) => (typeof action === "string" ? action : undefined),
  needsPhones: ({ hands }) => hands === "phones",
  isHushed: () => false,
  goal,
  steps,
  unspokenEvents: [],
  round: ({ round }) => round,
  nextCommand: ({ phase }) => (phase === "result" ? { type: "next" } : undefined),
  emblem: (presetId) => art(presetId?.endsWith("cards") ? pup(3, 4) : pup(1, 1)),
  cardFace: (card, rules) => pupCard(card, rules?.actions as PupsState["rules"]["actions"] | undefined),
  cardName,
  table,
  sample,
  hand,
  hint: () => t("pups.hint"),
  hostControls,
  animate: ({ type, seat }, stage) => {
    const player = `.player[data-seat="${seat}"]`;
    if (type === "play")
      void flyFrom(stage, `${player} .fan > :last-child`, ".pups-table .top-card", ".card");
    if (type === "draw") void flyFrom(stage, ".draw-pile .card", player, ".fan > :last-child");
  },
  soloRules: (hasDock) => (hasDock ? { hands: "phones" } : undefined),
};
