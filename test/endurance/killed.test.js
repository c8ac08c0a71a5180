import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { Chance } from "#hub/sdk/chance.js";
import { cases } from "../support/depth.js";
import { hubProcess, MAIN, subscriber, TWO_PLAYERS } from "../support/hub.js";
import { scratchFolder } from "../support/scratch.js";
import { wiredBoard } from "../support/wired-board.js";

const KILLS_PER_GAME = cases(100);
const MOST_CHANGES_BEFORE_KILL = 8;
/** The optimising compiler does not pay for itself in a life of a second. */
const command = [process.execPath, "--no-opt", "--single-threaded", MAIN];

const GAMES = {
  pounce: {
    rules: {
      victories: 9,
      catCards: "dealt",
      caller: "dealer",
      brunoMs: 10,
      resultMs: 10,
      slapWindowMs: 100,
    },
    scoreIn: ({ result, players, piles }) =>
      result && JSON.stringify([result, piles, players.map(({ cards, victories }) => [cards, victories])]),
    progressOf: ({ result }) => result?.round ?? 0,
    async move(hub, { phase, board }, slap) {
      if (phase === "ready" && board.ready) await hub.call("commands", { body: { type: "call" } });
      await (phase === "slapping" ? slap() : sleep(10));
    },
  },
  "monster-pups": {
    rules: { victories: 9, resultMs: 10 },
    scoreIn: ({ moveCount, discards, players }) =>
      JSON.stringify([moveCount, discards, players.map(({ handSize, victories }) => [handSize, victories])]),
    progressOf: ({ moveCount }) => moveCount,
    async move(hub, { phase, turn: seat }) {
      if (phase !== "playing") return;
      const {
        playable: [card],
      } = await hub.must(`seats/${seat}`);
      await hub.command(card ? { type: "play", seat, card } : { type: "draw", seat });
    },
  },
};

async function killRepeatedly(game) {
  const { rules, scoreIn, progressOf, move } = GAMES[game];
  const chance = new Chance("kills", game);
  const board = await wiredBoard();
  const slap = () => board.emulator.press([{ button: chance.pick([1, 3]), holdMs: 1 }]);
  const data = scratchFolder();
  const startHub = () => hubProcess(["--data", data, "--board", board.path], { command });
  const newMatch = () => hub.command({ type: "new-game", game, rules, players: TWO_PLAYERS });
  let hub = await startHub();
  const { token } = await hub.must("seats/1/claim", { name: "Ann" });
  await newMatch();
  const shown = [];

  for (let kill = 0; kill < KILLS_PER_GAME; kill++) {
    const tv = await subscriber(hub.socketUrl, "slaptable/main/state");
    const victim = hub;
    // The moment is set by progress and not by the clock, so that a slow computer gets as far.
    const changes = chance.between(0, MOST_CHANGES_BEFORE_KILL);
    const seqs = new Set();
    // A killed round starts again, so every other life first plays on to a score that could be lost.
    const oldScores = new Set([null, ...shown.map(scoreIn)]);
    const isCounted = (state) => kill % 2 === 1 || !oldScores.has(scoreIn(state));
    let killing;
    try {
      for (;;) {
        const state = await hub.state();
        shown.push(state);
        if (isCounted(state) && seqs.add(state.seq).size > changes)
          killing ??= sleep(chance.between(0, 60)).then(() => victim.stop("SIGKILL"));
        await (state.phase === "over" ? newMatch() : move(hub, state, slap));
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    expect(await killing).toMatchObject({ signal: "SIGKILL" });
    shown.push(...tv.messages.map(({ json }) => json));
    tv.client.end(true);

    hub = await startHub();
    const last = shown.reduce((latest, state) => (state.seq > latest.seq ? state : latest));
    const resumed = await hub.state();
    expect(resumed.seq, game).toBeGreaterThan(last.seq);
    if (last.phase !== "over")
      expect([resumed.matchId, progressOf(resumed) >= progressOf(last)]).toEqual([last.matchId, true]);
    expect((await hub.call("seats/1", { key: token })).status).toBe(200);
  }

  const stored = new Set();
  for (const matchId of new Set(shown.map((state) => state.matchId))) {
    for (const frame of await hub.must(`matches/${matchId}`)) stored.add(scoreIn(frame));
  }
  const scores = new Set(shown.map(scoreIn).filter(Boolean));
  expect(
    [...scores].filter((score) => !stored.has(score)),
    game,
  ).toEqual([]);
  expect(scores.size, game).toBeGreaterThanOrEqual(KILLS_PER_GAME / 2);
}

// Side by side, or this would be the last test running, on one core.
it(
  `resumes each game with every shown result, and its tokens, after each of ${KILLS_PER_GAME} kills`,
  { timeout: 1_800_000 },
  () => Promise.all(Object.keys(GAMES).map(killRepeatedly)),
);
