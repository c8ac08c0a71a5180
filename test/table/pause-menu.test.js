import { expect, it } from "vitest";
import { pounceTable, sitDown } from "../support/table.js";

const ALL_ATTIC = { 1: "attic", 2: "attic", 3: "attic" };
const HOLD_MS = 1600;

it("leaves a match at two holds, but not at drumming, another's hold or silence", () => {
  const story = pounceTable();
  const others = [
    () => Array.from({ length: 100 }, (_, index) => (story.press((index % 5) + 1, 80), story.wait(40))),
    () => story.answer(2, HOLD_MS),
    () => story.wait(61_000),
  ];
  for (const other of others) {
    story.fromPauseMenu("leave");
    expect([story.state.pauseMenu.isConfirming, story.board.lamps]).toEqual([true, [1]]);
    other();
    expect([story.state.phase, story.state.pauseMenu?.isConfirming ?? false]).toEqual(["choosing", false]);
  }
  story.fromPauseMenu("leave");
  story.answer(1, 6000);
  expect([story.state.phase, story.history.leaderboard().matches]).toEqual(["lobby", 0]);
});

it("does not close under a hold that began in its last second", () => {
  const story = pounceTable();
  story.fromPauseMenu("leave");
  story.wait(59_200);
  story.press(1, HOLD_MS);
  expect(story.state.phase).toBe("lobby");
});

it("shows the last race again, and takes it back", () => {
  const story = pounceTable();
  story.round(ALL_ATTIC, { 1: 1000, 2: 1400 });
  story.send({ type: "next" });
  story.fromPauseMenu("replay");
  expect(story.state.review.state).toMatchObject({
    phase: "result",
    result: { slaps: [{ marginMicros: 400 }, {}] },
  });
  story.answer(2);
  story.fromPauseMenu("undo");
  expect([story.state.paused, story.player(1).cards, story.events("undo").length]).toEqual([false, [], 1]);
});

it("is worked by any seated phone, between races only", () => {
  const story = pounceTable();
  const phone = { role: "seat", seat: 2 };
  story.toReady(ALL_ATTIC);
  story.call();
  expect(story.refusal({ type: "pause-menu" }, phone)).toMatch(/only between races/);
  story.waitFor(({ phase }) => phase === "choosing");
  story.send({ type: "pause-menu" }, phone);
  expect(story.refusal({ type: "choose", seat: 2, room: "attic" }, phone)).toMatch(/paused/);
  expect(story.refusal({ type: "pause-menu" }, { role: "watcher" })).toMatch(/host/);
  for (const phase of ["choosing", "lobby"]) {
    story.send({ type: "pause-menu", take: "leave" }, phone);
    expect(story.state.phase).toBe(phase);
  }
});

it("asks whether to go on after ten minutes of pause", () => {
  const story = pounceTable({ idleMs: 1000 });
  story.wait(602_000);
  story.press(1);
  expect(story.state.pauseMenu.options).toEqual(["go-on", "afresh"]);
  story.fromPauseMenu("afresh");
  expect(story.state.phase).toBe("lobby");
});

function pupsTable() {
  const story = sitDown().start("monster-pups", { hands: "cards" });
  story.tap("pup:red:1");
  return story;
}

it("takes a stray slap back, and costs no card to open", () => {
  const story = pupsTable();
  const { turn } = story.state;
  story.answer(turn);
  expect([story.player(turn).handSize, story.state.prompt]).toEqual([
    6,
    expect.stringMatching(/take one card/),
  ]);
  story.fromPauseMenu("undo", turn);
  expect([story.player(turn).handSize, story.state.turn, story.state.hasDrawn]).toEqual([5, turn, false]);
});

it("names the top card and the player who may have forgotten, and then offers the correction first", () => {
  const story = pupsTable();
  const other = (story.state.turn % 3) + 1;
  story.tap("pup:blue:2");
  story.answer(other);
  expect(story.events("refused").map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Blue 2 does not fit red 1\. .* tap that one first/),
    expect.stringMatching(new RegExp(`^Did ${story.player(story.state.turn).name} forget to tap`)),
  ]);
  story.answer(other, 4100);
  expect(story.state.pauseMenu.selected).toBe("correct");
});

it("corrects the top card, the turn, the direction and the counts as one move, and wins at zero after a confirmation", () => {
  const story = pupsTable();
  const before = story.state;
  const enter = (slaps) => {
    story.fromPauseMenu("correct");
    story.tap("pup:blue:9");
    for (const button of [3, 2, ...slaps]) story.answer(button);
    story.answer(1, HOLD_MS);
  };
  enter([1, 1, 3]);
  expect(story.state).toMatchObject({
    turn: 3,
    direction: -1,
    discards: ["pup:red:1", "pup:blue:9"],
    players: [{ handSize: 3 }, { handSize: 5 }, { handSize: 4 }],
  });
  story.fromPauseMenu("undo");
  expect(story.state.view).toEqual(before.view);
  enter([2, 2, 2, 2, 2]);
  expect(story.state.isOver).toBe(false);
  story.answer(2, HOLD_MS);
  expect([story.state.winners, story.events("correct").length]).toEqual([[2], 2]);
});
