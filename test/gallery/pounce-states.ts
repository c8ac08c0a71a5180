import { sample } from "../../display/games/pounce/sample.js";
import { catCard, type Room, roomName, ROOMS } from "../../hub/games/pounce/cards.js";
import type { JudgedSlap, PounceSeatView, PounceState } from "../../hub/games/pounce/schema.js";
import { phrase } from "../../hub/protocol/phrase.js";
import { ended, FIRST, NAMES, PLAYERS, SCENE, WITH_GUESTS } from "./people.js";

const WON: Room[][] = [
  ["kitchen", "kitchen", "bathroom", "attic"],
  ["bedroom", "bedroom", "bedroom", "lounge", "lounge", "lounge", "attic", "attic"],
  ["bathroom"],
  ["kitchen", "bathroom"],
  [],
];
const CATS: Room[] = ["bedroom", "bedroom", "bedroom", "kitchen", "kitchen"];

const choosing: PounceState = {
  ...sample(SCENE),
  ...WITH_GUESTS,
  phase: "choosing",
  cue: phrase("pounce.choose", { names: NAMES.slice(0, 4) }),
  awaited: [1, 2, 3, 4],
  closed: null,
  result: null,
  players: PLAYERS.map((player, index) => ({
    ...player,
    cards: WON[index] ?? [],
    hasChosen: index === 4,
    isReady: false,
    cat: null,
    falseStart: false,
  })),
};

const ready: PounceState = {
  ...choosing,
  phase: "ready",
  cue: phrase("pounce.ready"),
  awaited: [],
  closed: "kitchen",
  players: choosing.players.map((player) => ({ ...player, hasChosen: true, falseStart: player.seat === 2 })),
};

const call: PounceState = {
  ...ready,
  phase: "slapping",
  cue: phrase("pounce.call"),
  players: ready.players.map((player, index) => ({ ...player, cat: CATS[index] ?? null, falseStart: false })),
};

const slap = (seat: number, behindMicros: number, outcome: JudgedSlap["outcome"]): JudgedSlap => ({
  seat,
  room: CATS[seat - 1] ?? "attic",
  reactionMicros: 412_300 + behindMicros,
  handicapMs: seat === 3 ? 0 : 180,
  marginMicros: outcome === "foul" ? null : behindMicros || 42,
  outcome,
  bot: false,
});

const result: PounceState = {
  ...call,
  phase: "result",
  cue: phrase("pounce.takes", { names: [FIRST.name] }),
  players: call.players.map((player) => (player.young ? { ...player, headStartMs: 180 } : player)),
  result: {
    round: 12,
    closed: "kitchen",
    choices: CATS.map((room, index) => ({ seat: index + 1, room })),
    slaps: [slap(1, 0, "won"), slap(2, 42, "beaten"), slap(3, 212_000, "beaten"), slap(4, 90_000, "foul")],
    awards: [{ seat: 1, room: "bedroom" }],
    fouls: [{ seat: 4, reason: "closed-pile", lost: "kitchen" }],
    stuck: false,
  },
};

export const inLayout = (state: PounceState, layout: "rooms" | "pads"): PounceState => ({
  ...state,
  rules: { ...state.rules, layout },
});

const inLesson = (lesson: PounceState["lesson"]): PounceState => ({
  ...ready,
  guided: true,
  practice: true,
  lesson,
  cue: phrase(`pounce.lesson-${lesson}`),
  players: ready.players.map((player) => ({ ...player, cards: [], falseStart: false })),
});

const wrongPile: PounceState = {
  ...inLayout(result, "pads"),
  result: result.result && {
    ...result.result,
    slaps: [{ ...slap(1, 0, "foul"), room: "lounge" }, slap(2, 42, "won")],
    awards: [{ seat: 2, room: "bedroom" }],
    fouls: [{ seat: 1, reason: "wrong-pile", lost: null }],
  },
};

/** A hand brushes an empty pile, which is no foul, on the way to its own. */
const emptyPile: PounceState = {
  ...inLayout(result, "pads"),
  piles: { ...result.piles, lounge: 0 },
  result: result.result && {
    ...result.result,
    slaps: [{ ...slap(1, -20_000, "empty"), room: "lounge", marginMicros: null }, ...result.result.slaps],
  },
};

const withCards = (state: PounceState): PounceState => ({
  ...state,
  players: state.players.map((player) => ({ ...player, phone: false })),
});

export const POUNCE = {
  choosing,
  "choosing-cards": withCards(choosing),
  "bruno-cards": withCards({
    ...ready,
    phase: "bruno",
    closed: null,
    cue: phrase("pounce.place-bruno-seats", { names: [FIRST.name] }),
    awaited: [1],
  }),
  "result-cards": withCards({
    ...result,
    takesNext: true,
    players: result.players.map((player) => ({ ...player, isReady: player.seat === 2 })),
  }),
  warned: {
    ...result,
    warnings: [phrase("reader.lost"), phrase("button.stuck", { colour: phrase("colour.purple") })],
  },
  "pause-menu": {
    ...choosing,
    paused: true,
    pausedBy: "question",
    cue: phrase("pause.cue"),
    pausedAt: choosing.cue,
    awaited: [],
    pauseMenu: {
      options: ["go-on", "undo", "replay", "correct", "leave"],
      selected: "undo",
      isConfirming: false,
      isHeld: false,
    },
  },
  "wrong-pile": wrongPile,
  "empty-pile": emptyPile,
  bruno: {
    ...ready,
    phase: "bruno",
    closed: null,
    cue: phrase("pounce.place-bruno-seats", { names: [FIRST.name] }),
    awaited: [1],
    timer: { startClockMs: 0, lengthMs: 600_000 },
  },
  ready,
  call,
  result,
  asking: {
    ...inLayout(call, "rooms"),
    phase: "asking",
    cue: phrase("pounce.ask-lowest-hand", { room: roomName("bedroom") }),
    awaited: [1, 2, 3],
    question: { kind: "lowest-hand", room: "bedroom", seats: [1, 2, 3] },
  },
  paused: {
    ...choosing,
    paused: true,
    pausedBy: "absence",
    cue: phrase("table.deserted-with-guests"),
    pausedAt: choosing.cue,
    players: choosing.players.map((player) => ({ ...player, away: player.seat <= 2 })),
  },
  "lesson-slap": inLesson("slap"),
  "lesson-hold-back": inLesson("hold-back"),
  podium: ended(result, ["pounce.honour-quickest", "pounce.honour-steady", "pounce.honour-blocker"]),
} satisfies Record<string, PounceState>;

const cats = ROOMS.map((room) => catCard(1, room));

export const pounceView = ({ phase }: PounceState): PounceSeatView => ({
  seat: 1,
  hand: cats,
  playable: phase === "choosing" ? cats : [],
  choice: phase === "choosing" ? null : "bedroom",
  nextChoice: null,
  order: ROOMS,
});
