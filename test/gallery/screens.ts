// Every screen, as the page that draws it and what a hub or a venue would tell that page.
import type { EveningHistory } from "../../hub/protocol/history.js";
import type { Health } from "../../hub/protocol/info.js";
import { phrase } from "../../hub/protocol/phrase.js";
import type { Caller, PublicState, SeatView } from "../../hub/protocol/state.js";
import { type DoctorReport, type EnrolmentReport, PARTS } from "../../hub/protocol/workshop.js";
import { colourPhrase } from "../../display/widgets/common.js";
import { LOBBY } from "./lobby-states.js";
import { FIRST, LEADERBOARD, MATCH_ID, PLAYERS, RESULT } from "./people.js";
import { inLayout, POUNCE, pounceView } from "./pounce-states.js";
import { PUPS, PUPS_VIEW } from "./pups-states.js";
import { QUIZ } from "./quiz-states.js";
import { desk, OWN_PLACE, VENUE } from "./venue-answers.js";

export interface Screen {
  name: string;
  device: "tv" | "phone";
  path: string;
  query?: Record<string, string>;
  /** By route. */
  answers: Record<string, unknown>;
}

const HOST: Caller = { role: "host" };
const EVENING = "2027-01-31";
const NO_HAND: SeatView = { seat: 1, hand: null, playable: null };

const HEALTH: Health = {
  board: { kind: "serial", ready: true, pads: false, path: "/dev/ttyACM0" },
  reader: { ready: false },
  uplink: null,
  badFrames: 0,
  reconnects: 1,
  replayedRounds: 0,
  warnings: [],
};

const DOCTOR: DoctorReport = {
  findings: [
    {
      part: "button 4",
      verdict: "fault",
      text: phrase("doctor.button-dead", { colour: colourPhrase(4), pin: "D5" }),
    },
  ],
  step: null,
  summary: { passed: PARTS.slice(0, 4), failed: ["button 4"], unchecked: PARTS.slice(5) },
};

const ENROLMENT: EnrolmentReport = {
  enrolled: ["room:kitchen"],
  current: "room:bathroom",
  remaining: 30,
  problem: null,
  clash: null,
  canGoBack: true,
};

const HISTORY: EveningHistory = {
  evening: EVENING,
  matches: [RESULT],
  leaderboard: LEADERBOARD,
  reactions: PLAYERS.flatMap((player) =>
    [210, 260, 275, 390].map((millis) => ({
      ...player,
      matchId: MATCH_ID,
      bot: false,
      reactionMicros: (millis + 60 * player.seat) * 1000,
    })),
  ),
};

const tv = (name: string, state: PublicState, query?: Screen["query"]): Screen => ({
  name: `tv-${name}`,
  device: "tv",
  path: "/",
  query,
  answers: { state, me: HOST, ...(state.players.length > 0 && { leaderboard: LEADERBOARD }) },
});

const phone = (
  name: string,
  state: PublicState,
  view = NO_HAND,
  me: Caller | null = { role: "seat", seat: 1 },
): Screen => ({
  name: `phone-${name}`,
  device: "phone",
  path: "/seat",
  answers: { state, me, "seats/1": view },
});

const forHost = (name: string, path: string, state: PublicState, answers: Screen["answers"]): Screen => ({
  name,
  device: "phone",
  path,
  answers: { state, me: HOST, health: HEALTH, "host-view": { text: "The horse" }, ...answers },
});

const each = <State>(
  prefix: string,
  states: Record<string, State>,
  draw: (name: string, state: State) => Screen,
): Screen[] => Object.entries(states).map(([name, state]) => draw(`${prefix}-${name}`, state));

const { choosing, bruno, call, result, paused, podium } = POUNCE;

export const SCREENS: Screen[] = [
  ...each<PublicState>("lobby", LOBBY, tv),
  ...each<PublicState>("pounce", POUNCE, tv),
  tv("pounce-figures", result, { figures: "" }),
  ...each<PublicState>("pups", PUPS, tv),
  ...each<PublicState>("quiz", QUIZ, tv),
  ...each<unknown>("venue", VENUE, (name, venue) => ({
    name,
    device: "tv",
    path: "/venue",
    answers: { venue },
  })),
  {
    name: "venue-overlay",
    device: "tv",
    path: "/overlay",
    query: { table: "hall-1" },
    answers: { venue: VENUE.heats },
  },

  phone("join", LOBBY.bots, NO_HAND, null),
  phone("waiting", choosing, NO_HAND, { role: "guest", name: FIRST.name, personId: "guest-1" }),
  phone("lobby", LOBBY.full),
  phone("lobby-ways", LOBBY.ways),
  ...each(
    "pounce",
    { choosing, bruno, result, paused, podium, "pause-menu": POUNCE["pause-menu"] },
    (name, state) => phone(name, state, pounceView(state)),
  ),
  ...each(
    "pad",
    { choosing, bruno, call, result, "wrong-pile": POUNCE["wrong-pile"], lesson: POUNCE["lesson-hold-back"] },
    (name, state) => phone(name, inLayout(state, "pads"), pounceView(state)),
  ),
  ...each("pups", { turn: PUPS.turn, "plus-two": PUPS["plus-two"] }, (name, state) =>
    phone(name, state, PUPS_VIEW),
  ),
  phone("quiz-choices", QUIZ.choices),
  { name: "phone-event", device: "phone", path: "/me", answers: { me: OWN_PLACE } },

  forHost("host-lobby", "/host", LOBBY.full, {}),
  { ...forHost("host-people", "/host", LOBBY.full, {}), query: { tab: "1" } },
  { ...forHost("host-table", "/host", LOBBY.full, {}), query: { tab: "2" } },
  forHost("host-pounce", "/host", POUNCE.asking, {}),
  forHost("host-quiz", "/host", QUIZ.answering, {}),
  forHost("doctor", "/doctor", LOBBY.empty, { doctor: DOCTOR }),
  forHost("cards", "/cards", LOBBY.empty, { enrolment: ENROLMENT }),
  forHost("print", "/print", LOBBY.empty, {}),
  forHost("history", "/history", LOBBY.empty, { evenings: [EVENING], [`evenings/${EVENING}`]: HISTORY }),
  ...each<PublicState>(
    "replay",
    { result, bruno, call, podium, pups: PUPS["plus-two"], quiz: QUIZ.choices, answering: QUIZ.answering },
    (name, state) => ({
      ...forHost(name, "/history", LOBBY.empty, {
        evenings: [EVENING],
        [`matches/${MATCH_ID}`]: [state, podium],
      }),
      query: { match: MATCH_ID },
    }),
  ),
  ...["tables", "people", "tournament", "more"].map((name, tab): Screen => ({
    name: `organiser-${name}`,
    device: "phone",
    path: "/organiser",
    query: { tab: String(tab) },
    answers: { desk: desk(false) },
  })),
  { name: "badges", device: "phone", path: "/badges", answers: { desk: desk(false) } },
  { name: "certificates", device: "phone", path: "/certificates", answers: { desk: desk(true) } },
];
