import { expect, it } from "vitest";
import { NAMES, sitDown } from "../support/table.js";

const HOLD_MS = 1600;

function lobbyOf(seats, options) {
  const story = sitDown(options);
  for (const seat of seats) story.table.claimSeat(seat, { name: NAMES[seat] });
  return story;
}

it("offers each game's best way first, by who has joined, and says what a game lacks", () => {
  const story = sitDown({ hasCards: false });
  story.answer(1);
  story.answer(2);
  const offers = () => story.state.menu.games.map(({ id, ways, lacks }) => [id, ways[0] ?? lacks.id]);
  expect(offers()).toEqual([
    ["pounce", "preset.pounce-dealt"],
    ["monster-pups", "needs.cards-or-phones"],
    ["quiz", "needs.host"],
  ]);
  story.table.noteHostPresent(true);
  expect(offers()[2]).toEqual(["quiz", "preset.quiz"]);
  for (const seat of [1, 2]) {
    story.table.claimSeat(seat, { name: NAMES[seat] });
    story.answer(seat, HOLD_MS);
  }
  expect(offers().slice(0, 2)).toEqual([
    ["pounce", "preset.pounce-chosen"],
    ["monster-pups", "preset.pups-phones"],
  ]);
});

it.each([
  [[1], "lobby.alone"],
  [[1, 2], "lobby.ready"],
])("does not say under More that a hold starts a game, with seats %j", (seats, frontCue) => {
  const story = lobbyOf(seats);
  story.takeOption("menu.more");
  expect(story.state.cue.id).toBe("lobby.more");
  story.takeOption("menu.back");
  expect(story.state.cue.id).toBe(frontCue);
});

it("lets the buttons alone ask for three victories, bots, practice and a head start", () => {
  const story = lobbyOf([1, 2]);
  for (const option of ["menu.victories", "menu.bots", "menu.practice", "menu.young"])
    story.takeOption(option, 2);
  story.answer(1, HOLD_MS);
  story.takeOption("preset.pounce-chosen");
  expect(story.state).toMatchObject({
    game: "pounce",
    practice: true,
    rules: { victories: 3 },
    players: [{ name: "Ann", young: true }, { name: "Ben", young: true }, { bot: expect.any(String) }],
  });
});

it.each([{ role: "seat", seat: 2 }, { role: "pads" }])(
  "lets %j do the same, in the lobby alone",
  (caller) => {
    const story = lobbyOf([1, 2]);
    story.send({ type: "set-young", seat: 1, young: true }, caller);
    story.send({ type: "menu", isLong: true, bots: 2, take: "preset.pups-phones" }, caller);
    expect([story.state.game, story.state.rules.victories, story.state.players.length]).toEqual([
      "monster-pups",
      3,
      4,
    ]);
    expect(story.player(1).young).toBe(true);
    for (const command of [
      { type: "menu", take: "preset.pounce-dealt" },
      { type: "set-young", seat: 2, young: true },
    ])
      expect(story.refusal(command, caller)).toBe("That can be done only in the lobby.");
  },
);

it("refuses a guest, an empty table, and what is not on offer", () => {
  const story = lobbyOf([]);
  const take = (option, caller) => story.refusal({ type: "menu", take: option }, caller);
  expect(take("preset.pounce-dealt")).toMatch(/^Join first/);
  story.answer(1);
  expect(take("preset.pounce-dealt", { role: "guest", name: "Gil", personId: "gil" })).toMatch(/host/);
  for (const option of ["preset.pups-phones", "menu.bots", "constructor"])
    expect(take(option)).toMatch(/not on offer/);
});

it("invites to a lesson until everyone who is seated has played", () => {
  const story = lobbyOf([1, 2]);
  expect(story.state.menu.hasNewcomers).toBe(true);
  story.send({ type: "menu", take: "preset.pounce-dealt" });
  while (!story.state.isOver) {
    const { closed, players, phase } = story.waitFor(({ phase }) => phase !== "ready" && phase !== "result");
    if (phase === "bruno") story.send({ type: "close-room", seat: story.state.bruno, room: null });
    if (phase !== "slapping") continue;
    if (players[0].cat !== closed) story.slap(1, 200_000);
    story.waitFor(({ phase }) => phase !== "slapping");
  }
  story.send({ type: "lobby" });
  expect(story.state.menu.hasNewcomers).toBe(false);
  story.answer(4);
  expect(story.state.menu.hasNewcomers).toBe(true);
});

it("starts any game within three slaps and a hold", () => {
  const story = lobbyOf([1, 2]);
  story.table.noteHostPresent(true);
  const { stops, games } = story.state.menu;
  expect(games.map(({ ways }) => stops.indexOf(ways[0]))).toEqual([0, 1, 2]);
});

it("starts what a tile offers, whatever the settings ask for, and keeps the host's house rules", () => {
  const story = sitDown({
    defaults: { names: {}, rules: { pounce: { layout: "pads", shufflePiles: true, brunoMs: 9000 } } },
  });
  for (const seat of [1, 2]) story.answer(seat);
  story.takeOption("preset.pounce-dealt");
  expect(story.state.rules).toMatchObject({ layout: "seats", shufflePiles: false, brunoMs: 9000 });
  story.start("pounce", { falseStart: "foul", layout: "seats" }, [1, 2]).send({ type: "lobby" });
  const restarted = story.restart();
  restarted.takeOption("preset.pounce-dealt");
  expect(restarted.state.rules).toMatchObject({ falseStart: "foul", brunoMs: 9000 });
});

it("seats the first five of ten waiting names at five presses", () => {
  const story = sitDown();
  for (const name of "ABCDEFGHIJ") story.table.joinList({ name, isByHost: true });
  for (const button of [3, 1, 2, 5, 4]) story.answer(button);
  expect(
    [story.state.players, story.state.guests].map((people) => people.map(({ name }) => name).join("")),
  ).toEqual(["BCAED", "FGHIJ"]);
});

it("calls players with no name after animals in Monster-Pups, and lets each pick another", () => {
  const story = sitDown();
  for (const seat of [1, 2]) story.answer(seat);
  story.takeOption("menu.animal", 2);
  story.answer(2, HOLD_MS);
  story.takeOption("preset.pups-cards");
  expect(story.state.players.map(({ name }) => name)).toEqual(["Fox", "Owl"]);
});

it("closes More when the buttons are left alone, but not under a hold, nor on someone with a mouse", () => {
  const story = lobbyOf([1, 2]);
  story.takeOption("menu.more");
  story.wait(11_500);
  story.press(1, HOLD_MS);
  expect([story.state.menu?.isMoreOpen, story.player(1).young]).toEqual([true, true]);
  story.wait(12_100);
  expect(story.state.menu.isMoreOpen).toBe(false);
  story.send({ type: "menu", take: "menu.more" });
  story.wait(60_000);
  expect(story.state.menu.isMoreOpen).toBe(true);
});
