import { describe, expect, it, vi } from "vitest";
import { leaderboardOf } from "#hub/protocol/leaderboard.js";
import { LIMITS } from "#hub/protocol/limits.js";
import { nameSchema } from "#hub/protocol/state.js";
import { pounceTable, sitDown } from "../support/table.js";

const FOUR_ATTICS = ["attic", "attic", "attic", "attic"];
const FIVE = [1, 2, 3, 4, 5];
const HOUR_MS = 3_600_000;
const namesAt = ({ state }) => state.players.map(({ name }) => name);
const standingsAt = (story) =>
  story.history.leaderboard().players.map(({ name, victories }) => `${name} ${victories}`);
const wonBy = (seat, ...setUp) => {
  const story = pounceTable(...setUp);
  story.collect(seat, ...FOUR_ATTICS);
  return story;
};

describe("a person is not a name", () => {
  it("tells two of one name apart, and lets one leave the list alone", () => {
    const story = sitDown();
    const tokens = ["Sam", "sam"].map((name) => story.table.joinList({ name }));
    expect(story.state.guests.map(({ namesake }) => namesake)).toEqual([undefined, 2]);
    story.table.leave(story.holderOf(tokens[1]));
    expect([story.state.guests.map(({ name }) => name), story.holderOf(tokens[0]).role]).toEqual([
      ["Sam"],
      "guest",
    ]);
  });

  it("leaves a waiting Sam alone when another sits down and starts", () => {
    const story = sitDown();
    const waiting = story.table.joinList({ name: "Sam" });
    story.table.claimSeat(1, { name: "sam" });
    story.press(1, 1600);
    expect([
      story.state.game,
      story.state.guests.map(({ name }) => name),
      story.holderOf(waiting).role,
    ]).toEqual(["pounce", ["Sam"], "guest"]);
  });

  it("finds a person by name for a command that gives no id, and adds up their results in any letters", async () => {
    const story = wonBy(1);
    const token = story.table.joinList({ name: "Dee" });
    story.start("pounce", {}, [], {
      players: [
        { seat: 1, name: "dee" },
        { seat: 2, name: "ANN" },
      ],
    });
    story.collect(2, ...FOUR_ATTICS);
    expect([story.holderOf(token), standingsAt(story)[0]]).toEqual([{ role: "seat", seat: 1 }, "ANN 2"]);
    expect(
      new Set((await story.history.of(story.archive.evenings()[0])).reactions.map(({ personId }) => personId))
        .size,
    ).toBe(1);
  });

  it("leaves a record and a victory with whoever made them when the seat changes hands", () => {
    const story = pounceTable({ victories: 2 });
    story.round({ 1: "attic", 2: "attic", 3: "attic" }, { 1: 46 });
    story.collect(1, "attic", "attic", "attic");
    story.send({ type: "hand-over", seat: 1, name: "Zed" });
    expect([story.player(1), story.state.victors]).toMatchObject([
      { name: "Zed", victories: 1, ownVictories: 0 },
      [{ name: "Ann" }],
    ]);
    story.collect(1, ...FOUR_ATTICS);
    expect([standingsAt(story), story.history.leaderboard().fastestSlap]).toMatchObject([
      ["Ann 1", "Zed 1", "Ben 0", "Cy 0"],
      { name: "Ann", micros: 46 },
    ]);
  });

  it("keeps each table's Red apart, and one table's Red together", () => {
    const resultsOfRed = (matches) => {
      const story = pounceTable({}, [], { players: [{ seat: 1 }, { seat: 2 }] });
      for (let match = 0; match < matches; match++) {
        story.start("pounce", {}, [], { players: [{ seat: 1 }, { seat: 2 }] });
        story.collect(1, ...FOUR_ATTICS);
      }
      return story.archive.results(story.archive.evenings()[0]);
    };
    const { players } = leaderboardOf([...resultsOfRed(1), ...resultsOfRed(2)]);
    expect(players.slice(0, 2)).toMatchObject([
      { name: "Red", madeUp: true, victories: 2 },
      { name: "Red", victories: 1 },
    ]);
  });

  it("says that someone has a phone only once a phone has used their token", () => {
    const story = sitDown();
    const token = story.table.joinList({ name: "Kid", isByHost: true });
    expect(story.state.guests[0].phone).toBe(false);
    story.holderOf(token);
    expect(story.state.guests[0].phone).toBe(true);
  });

  it("gives a handed-over seat to the phone that waits, and takes it from the old one under the same name", () => {
    const story = pounceTable();
    const dee = story.table.joinList({ name: "Dee" });
    story.send({ type: "hand-over", seat: 2, name: "Dee" });
    expect([story.holderOf(dee), story.state.guests.map(({ name }) => name)]).toEqual([
      { role: "seat", seat: 2 },
      [],
    ]);
    const { token } = story.send({ type: "hand-over", seat: 2, name: "Dee" });
    expect([story.holderOf(dee), story.holderOf(token)]).toEqual([undefined, { role: "seat", seat: 2 }]);
  });

  it("lets a phone take a colour that was joined by button, after a match too", () => {
    const story = sitDown();
    story.press(1);
    story.answer(1, 1600);
    story.send({ type: "lobby" });
    story.table.claimSeat(1, { name: "Ann" });
    expect(namesAt(story)).toEqual(["Red"]);
    story.answer(1, 1600);
    expect(namesAt(story)).toEqual(["Ann"]);
  });

  it("tidies a name before it is counted or compared", () => {
    const tidied = ["\u200b", "Ann  Lee", "Ann\u00a0Lee", "e\u0301".repeat(24), "👩‍👧"].map(
      (name) => nameSchema.safeParse(name).data,
    );
    expect(tidied).toEqual([undefined, "Ann Lee", "Ann Lee", "é".repeat(24), "👩‍👧"]);
  });

  it("isolates right-to-left names in a prompt", () => {
    const story = pounceTable({}, [], {
      players: ["דנה", "علي", "Cy"].map((name, index) => ({ seat: index + 1, name })),
    });
    story.send({ type: "choose", seat: 3, room: "attic" });
    expect(story.state.prompt).toBe("\u2068דנה\u2069 and \u2068علي\u2069: choose a cat card");
  });
});

describe("more guests than seats", () => {
  it("lets the winner stay, and a guest's token follow them to the seat", () => {
    const story = wonBy(1, {}, FIVE);
    const fay = story.table.joinList({ name: "Fay" });
    expect([story.state.prompt, story.state.guests[0].nextSeat, story.player(2).givesWay]).toEqual([
      expect.stringMatching(/Fay: press your button/),
      2,
      true,
    ]);
    story.send({ type: "rematch" });
    expect([namesAt(story), story.state.guests.map(({ name }) => name), story.holderOf(fay)]).toEqual([
      ["Ann", "Fay", "Cy", "Dee", "Eve"],
      ["Ben"],
      { role: "seat", seat: 2 },
    ]);
    story.collect(1, ...FOUR_ATTICS);
    story.send({ type: "lobby" });
    expect([namesAt(story), story.state.guests.map(({ name }) => name)]).toEqual([
      ["Ann", "Fay", "Ben", "Dee", "Eve"],
      ["Cy"],
    ]);
  });

  it("has the winner give way first, when everyone rotates", () => {
    const story = wonBy(4, {}, FIVE);
    story.send({ type: "set-rotation", rotation: "everyone-rotates" });
    story.table.joinList({ name: "Fay" });
    story.send({ type: "rematch" });
    expect(story.state.guests.map(({ name }) => name)).toEqual(["Dee"]);
  });

  it("puts nobody out while a seat is free", () => {
    const story = wonBy(1);
    story.table.joinList({ name: "Fay" });
    story.send({ type: "rematch" });
    expect([namesAt(story), story.state.guests.map(({ name }) => name)]).toEqual([
      ["Ann", "Ben", "Cy", "Fay"],
      [],
    ]);
  });

  it("limits the guests from one address, but not the host's, and clears the list at once", () => {
    const story = sitDown();
    const join = (address, isByHost) => story.table.joinList({ name: "Spam", address, isByHost });
    for (let count = 0; count < LIMITS.waitingGuestsPerAddress; count++) join("one");
    expect(() => join("one")).toThrow("list-full-here");
    join("two");
    join("one", true);
    expect(story.state.guests).toHaveLength(LIMITS.waitingGuestsPerAddress + 2);
    story.send({ type: "clear-list" });
    expect(story.state.guests).toEqual([]);
  });

  it("lets a bot take over from someone who leaves in mid-match, and ends it when the last has gone", () => {
    const story = pounceTable({}, [1, 2]);
    story.table.leave({ role: "seat", seat: 1 });
    expect(story.player(1)).toMatchObject({ bot: "normal", name: "Robo" });
    story.table.leave({ role: "seat", seat: 2 });
    expect([story.state.phase, story.state.players]).toEqual(["lobby", []]);
  });
});

describe("the wall clock", () => {
  it("can be set back after a match without stopping the buttons", () => {
    const story = wonBy(1);
    vi.setSystemTime(Date.now() - HOUR_MS);
    story.wait(3000);
    story.press(2);
    expect(story.state.phase).toBe("choosing");
  });

  it("puts a match from 05:55 to 06:01 on the new evening's leaderboard, and deletes its names with the old", () => {
    vi.useFakeTimers({ now: new Date("2027-01-31T05:55") });
    const story = pounceTable();
    vi.setSystemTime(new Date("2027-01-31T06:01"));
    story.collect(1, ...FOUR_ATTICS);
    expect(standingsAt(story)[0]).toBe("Ann 1");
    story.send({ type: "lobby" });
    story.send({ type: "free-seat", seat: 2 });
    story.table.joinList({ name: "Dawn" });
    const { historyRevision } = story.state;
    story.deletion.delete({ evening: "2027-01-30" });
    expect(JSON.stringify([story.state, story.file.value]).match(/Ann|Ben|Cy|Dawn/g)).toEqual(
      Array(4).fill("Dawn"),
    );
    expect(story.state.historyRevision).not.toBe(historyRevision);
  });
});

describe("a seat that was joined by button", () => {
  it("stays its owner's when the request of a phone runs out, or another button is held", () => {
    const story = sitDown();
    story.press(1);
    const token = story.table.claimSeat(1, { name: "Eve" });
    story.answer(2, 1600);
    expect([story.holderOf(token).role, story.state.requests.length]).toEqual(["asker", 1]);
    story.wait(31_000);
    expect([story.holderOf(token), namesAt(story)[0], story.state.requests]).toEqual([undefined, "Red", []]);
  });

  it("stays its owner's when the phone stops asking, and can then be asked for by another", () => {
    const story = sitDown();
    story.press(1);
    const token = story.table.claimSeat(1, { name: "Eve" });
    story.table.leave(story.holderOf(token));
    expect([story.holderOf(token), namesAt(story)[0], story.state.requests]).toEqual([undefined, "Red", []]);
    expect(story.holderOf(story.table.claimSeat(1, { name: "Ann" })).role).toBe("asker");
  });

  it("lets a player whose phone has lost its token back in, in mid-match", () => {
    const story = sitDown();
    const lost = story.table.claimSeat(1, { name: "Ann" });
    story.start("monster-pups");
    const { personId } = story.player(1);
    const token = story.table.claimSeat(1, { name: "Ann", isMine: true });
    story.answer(1, 1600);
    expect([story.holderOf(token), story.holderOf(lost), story.player(1).personId]).toEqual([
      { role: "seat", seat: 1 },
      undefined,
      personId,
    ]);
  });
});

describe("between two matches", () => {
  it("tells whoever slaps a free button that they are next, and starts once each new player has pressed", () => {
    const story = pounceTable();
    story.answer(5);
    story.table.joinList({ name: "Fay" });
    expect([story.events("next-match"), story.state.guests]).toMatchObject([
      [{ seat: 5 }],
      [{ isNext: true }, { isNext: true }],
    ]);
    story.collect(1, "attic", "attic", "attic", "attic");
    story.wait(3000);
    for (const button of [1, 2, 5]) story.answer(button);
    expect([story.state.isOver, story.board.lamps]).toEqual([true, [4]]);
    story.answer(4);
    expect([story.state.phase, namesAt(story)]).toEqual(["choosing", ["Ann", "Ben", "Cy", "Fay", "Purple"]]);
  });

  it("has the longest seated give way when everyone has won", () => {
    const story = pounceTable({}, [1, 2, 3, 4, 5]);
    story.table.joinList({ name: "Fay" });
    for (const room of ["kitchen", "bathroom", "bedroom", "lounge"])
      story.round({ 1: room, 2: room, 3: room, 4: room, 5: room }, { 1: 9, 2: 9, 3: 9, 4: 9, 5: 9 });
    expect([story.state.winners.length, story.state.guests[0].nextSeat]).toEqual([5, 1]);
  });

  it("announces those who leave, and gives their bots two names", () => {
    const story = pounceTable();
    for (const seat of [1, 2]) story.table.leave({ role: "seat", seat });
    expect([story.events("leave").map(({ name }) => name), namesAt(story)]).toEqual([
      ["Ann", "Ben"],
      ["Robo", "Bolt", "Cy"],
    ]);
  });
});
