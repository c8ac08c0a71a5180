import { parseCard, roomName } from "../../../hub/games/pounce/cards.js";
import type { PounceSeatView, PounceState } from "../../../hub/games/pounce/schema.js";
import { phrase } from "../../../hub/protocol/phrase.js";
import { art } from "../../art/drawing.js";
import { t } from "../../locales/language.js";
import { flyFrom } from "../../shell/element.js";
import type { GameDisplay } from "../../shell/game-display.js";
import { colourPhrase } from "../../widgets/common.js";
import { FANFARE } from "../../widgets/sounds.js";
import { brunoCard, cat, catCardFace, roomArt, roomCard, roomLabel, type RoomNames } from "./art.js";
import { hand, hostControls } from "./controls.js";
import { pad } from "./pad.js";
import { sample } from "./sample.js";
import { table } from "./table.js";
import { goalOrNext, hint, steps } from "./teaching.js";

export const pounce: GameDisplay<PounceState, PounceSeatView> = {
  id: "pounce",
  tunes: {
    call: ["square", 0.11, 880, 1320],
    slap: ["triangle", 0.07, 150],
    choose: ["sine", 0.07, 660],
    "close-room": ["sawtooth", 0.12, [90, 130], [130, 80]],
    award: ["sine", 0.09, 784, 1047],
    foul: ["sawtooth", 0.11, [420, 130], 0, [460, 120]],
    "false-start": ["sawtooth", 0.2, 165],
    win: FANFARE,
  },
  isHushed: ({ phase }) => phase === "ready" || phase === "slapping" || phase === "asking",
  callHasNews: ({ rules }) =>
    rules.catCards === "dealt" || rules.calls === "room-by-room" || rules.shufflePiles,
  goal: goalOrNext,
  steps,
  unspokenEvents: ["choose", "ready"],
  round: ({ round }) => round,
  nextCommand: ({ phase }) => (phase === "result" ? { type: "next" } : undefined),
  rulePartName: (room) => phrase(`room.${room}`),
  emblem: (presetId = "") => {
    if (presetId.endsWith("rooms")) return art(roomArt("lounge"));
    if (presetId.endsWith("room-by-room")) return art(roomArt("bathroom"));
    return art(cat({ chosen: 4, dealt: 2 }[presetId.split("-").at(-1) ?? ""] ?? 1));
  },
  cardFace: (id, rules) => {
    const names = rules?.roomNames as RoomNames | undefined;
    const card = parseCard(id);
    if (card?.kind === "cat") return catCardFace(card.seat, card.room, roomLabel(card.room, names));
    return card?.kind === "room" ? roomCard(card.room, names) : brunoCard(t("pounce.bruno"));
  },
  cardName: (id) => {
    const card = parseCard(id);
    if (card?.kind === "cat")
      return phrase("pounce.cat-card", { colour: colourPhrase(card.seat), room: roomName(card.room) });
    const copy = id.split(":")[2];
    return card?.kind === "room"
      ? phrase("pounce.room-card", {
          room: copy
            ? phrase("name.numbered", { name: roomName(card.room), number: copy })
            : roomName(card.room),
        })
      : phrase("pounce.bruno");
  },
  table,
  sample,
  hand,
  hint,
  hostControls,
  pad,
  react: ({ type, seat, room }, stage) => {
    const slapped = seat ? `.player[data-seat="${seat}"]` : `[data-room="${room}"]`;
    if (type === "slap") stage.querySelector(`.phase-slapping ${slapped}`)?.setAttribute("data-slapped", "");
  },
  animate: ({ type, seat, room, lost }, stage) => {
    const player = `.player[data-seat="${seat}"]`;
    if (type === "award")
      void flyFrom(stage, `[data-room="${room}"] .card`, player, `.slot[data-won="${room}"] .tile`);
    if (type === "foul" && lost) void flyFrom(stage, `${player} .cat-slot`, `[data-room="${lost}"]`, ".card");
    if (type === "close-room") void flyFrom(stage, `${player} .cat-slot`, `[data-room="${room}"]`, ".guard");
  },
  soloRules: (hasDock, mayAim) => ({
    layout: mayAim ? "pads" : "seats",
    calls: "all-at-once",
    shufflePiles: false,
    catCards: hasDock || mayAim ? "chosen" : "dealt",
  }),
};
