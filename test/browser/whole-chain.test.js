import { expect, it } from "vitest";
import { CARDS } from "#hub/games/pounce/cards.js";
import { inspect, lanesOf, tap, textsOf, useBrowser } from "../support/browser.js";
import { HOST_KEY, hubProcess, REACTION_MS, testHub, uidOf } from "../support/hub.js";
import { wiredBoard } from "../support/wired-board.js";

const open = useBrowser();

it("plays a match by pins and tags through a serial port, and shows a win by one microsecond", async () => {
  const { emulator, path } = await wiredBoard();
  const hub = await hubProcess(["--board", path]);
  await hub.ready();
  await hub.enrol(CARDS);
  await hub.newPounce();
  const tv = await open(hub.url);
  expect((await hub.health()).board).toMatchObject({ kind: "serial", ready: true });

  const rounds = [
    { red: "attic", green: "attic", offsets: { 3: 0, 1: 1 } },
    { red: "kitchen", green: "kitchen", offsets: { 1: 0, 3: 250 } },
    { red: "lounge", green: "attic", offsets: { 1: 0, 3: 9000 } },
    { red: "attic", green: "attic", offsets: { 3: 0, 1: 40 } },
    { red: "attic", green: "attic", offsets: { 3: 0, 1: 1 } },
  ];
  for (const { red, green, offsets } of rounds) {
    await hub.phase("choosing");
    for (const card of [`cat:red:${red}`, `cat:green:${green}`, "room:bedroom"])
      await hub.insist(() => emulator.tap(uidOf(card)));
    const { dealer } = await hub.phase("ready");
    // A call that is held up for too long is made again. One press too many would be the dealer's slap.
    await hub.insist(
      async () => (await hub.state()).awaited.includes(dealer) && emulator.press([{ button: dealer }]),
      ({ phase }) => phase === "slapping",
    );
    await emulator.press(
      Object.entries(offsets).map(([button, afterMicros]) => ({ button: Number(button), afterMicros })),
    );
    if ((await hub.phase("result", "over")).phase === "result") await hub.command({ type: "next" });
  }

  await tv.locator(".champion").waitFor();
  expect(await textsOf(tv, ".champion")).toEqual(["Cy"]);
  expect(Object.values((await hub.state()).piles)).toEqual([4, 5, 5, 4, 1]);
  expect(await tv.locator('[data-seat="3"] .won').getAttribute("aria-label")).toBe(
    "Cards won: Attic, Attic, Attic and Attic",
  );
  expect((await lanesOf(tv))[1]).toMatch(/^Ann \+(0\.[5-9]|1(\.[0-5])?) µs$/);
  expect(await tv.locator(".emulated").count()).toBe(0);
  await inspect(tv, "whole-chain");
});

it("lets a newcomer play against bots with the one link, the mouse and the keys", async () => {
  const hub = await testHub({
    defaults: { names: {}, rules: { pounce: { brunoMs: 600_000, slapWindowMs: 20_000, resultMs: 600_000 } } },
  });
  const tv = await open(`${hub.url}/#key=${HOST_KEY}`, { width: 1366, height: 768 });
  await tv.getByText("browser timing is approximate").waitFor();
  expect(tv.url()).not.toContain(HOST_KEY);
  await inspect(tv, "solo-lobby");

  await tap(tv.getByRole("button", { name: "Play against bots" }));
  await tv.locator(".dock .playable").first().waitFor();
  await inspect(tv, "solo-choosing");
  await hub.when(({ players }) => players[0].pad === "fixed");
  await tap(tv.locator('[data-pile="5"]'));
  if ((await hub.phase("bruno", "ready")).bruno === 1) await tap(tv.getByRole("button", { name: "Pass" }));
  await tv.locator(".phase-slapping .call").waitFor();
  await hub.wait(REACTION_MS);
  await tv.keyboard.press("5");

  const { result } = await hub.phase("result");
  expect(result.slaps.find(({ seat }) => seat === 1)).toMatchObject({
    room: "attic",
    bot: false,
    remote: true,
  });
  await tv.locator(".phase-result").waitFor();
  await inspect(tv, "solo-result");

  await hub.command({ type: "lobby" });
  await tap(tv.getByRole("button", { name: "Monster-Pups against bots" }));
  await hub.when(({ game, turn }) => game === "monster-pups" && turn === 1);
  await inspect(tv, "solo-pups");
  await tv.setViewportSize({ width: 390, height: 800 });
  await inspect(tv, "solo-phone");
});
