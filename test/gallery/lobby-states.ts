import { BACK, CLEAR_SEATS, lessonOption, MORE, PARTY, SWITCHES } from "../../hub/protocol/menu.js";
import { phrase } from "../../hub/protocol/phrase.js";
import type { Menu, PublicState } from "../../hub/protocol/state.js";
import { NAMES, PLAYERS, SCENE, WITH_GUESTS } from "./people.js";

const NEEDS = {
  "preset.pounce-pads": "needs.pads",
  "preset.pounce-chosen": "needs.phones",
  "preset.pounce-dealt": "needs.buttons",
  "preset.pounce-room-by-room": "needs.cards",
  "preset.pounce-rooms": "needs.cards",
  "preset.pups-phones": "needs.phones",
  "preset.pups-cards": "needs.cards",
  "preset.quiz": "quiz.needs-host",
  [lessonOption("pounce")]: "needs.pads",
  [lessonOption("monster-pups")]: "needs.phones",
};

const options = Object.keys(NEEDS);
const waysOf = (prefix: string): string[] => options.filter((id) => id.startsWith(`preset.${prefix}`));

const front = [
  "preset.pounce-pads",
  "preset.pups-phones",
  "preset.quiz",
  lessonOption("pounce"),
  lessonOption("monster-pups"),
  MORE,
];
const more = [...SWITCHES, ...options.filter((id) => !front.includes(id)), CLEAR_SEATS, BACK];

const fullestMore = [
  PARTY,
  ...more.slice(0, -2),
  "preset.quiz-choices",
  ...["pounce", "monster-pups"].map(lessonOption),
  ...more.slice(-2),
];

const MENU: Menu = {
  options,
  stops: front,
  isMoreOpen: false,
  needs: Object.fromEntries(Object.entries(NEEDS).map(([id, needs]) => [id, phrase(needs)])),
  selected: "preset.pounce-pads",
  isHeld: false,
  games: [
    { id: "pounce", ways: waysOf("pounce") },
    { id: "monster-pups", ways: waysOf("pups") },
    { id: "quiz", ways: waysOf("quiz") },
  ],
  wishes: { isLong: true, bots: 0, practice: false },
  hasNewcomers: true,
};

const lobby: PublicState = { ...SCENE, ...WITH_GUESTS, matchId: null, menu: MENU };

export const LOBBY = {
  empty: { ...SCENE, matchId: null, menu: MENU, players: [], cue: phrase("lobby.empty") },
  "no-board": {
    ...SCENE,
    matchId: null,
    menu: MENU,
    players: [],
    cue: phrase("lobby.empty"),
    board: { kind: "emulated", ready: true, fallback: "undecided" },
  },
  request: {
    ...lobby,
    requests: [
      {
        seat: 2,
        text: phrase("pairing-asked", {
          word: "TORNADO",
          colour: phrase("colour.yellow"),
          step: 1,
          steps: 4,
        }),
      },
    ],
  },
  full: lobby,
  ways: {
    ...lobby,
    cue: phrase("lobby.more"),
    menu: { ...MENU, stops: fullestMore, isMoreOpen: true, selected: "preset.pounce-dealt" },
  },
  bots: {
    ...SCENE,
    cue: phrase("lobby.more"),
    players: PLAYERS.slice(0, 2),
    menu: {
      ...MENU,
      stops: more,
      isMoreOpen: true,
      selected: "menu.young",
      wishes: { isLong: false, bots: 2, practice: true },
    },
  },
  heat: {
    ...SCENE,
    cue: phrase("heat.gathering", { names: NAMES.slice(0, 3), count: 3 }),
    awaited: [1, 2, 3],
    heat: { serial: 1, isReserved: true, status: "gathering", round: 2 },
  },
} satisfies Record<string, PublicState>;
