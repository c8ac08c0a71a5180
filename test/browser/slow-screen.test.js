import { expect, it } from "vitest";
import { useBrowser, whenDrawn } from "../support/browser.js";
import { HOST_KEY, testHub } from "../support/hub.js";

const open = useBrowser();
const PLAYERS = ["Ann", "Ben", "Cy", "Dee", "Eli"].map((name, index) => ({ seat: index + 1, name }));

/** Every look at the clock takes longer than a frame has, as on the slowest computer there could be. */
function slowClock() {
  const now = performance.now.bind(performance);
  let extraMs = 0;
  window.slowDown = () => (performance.now = () => now() + (extraMs += 6));
}

/** What the MQTT worker passes on comes late, so a pad's call is sure to be there before its state. */
function delayStates() {
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(hear) {
      set.call(this, hear && ((event) => setTimeout(hear, Array.isArray(event.data) ? 200 : 0, event)));
    },
  });
}

function countEachFrame(selector) {
  window.counts = new Set();
  const count = () => {
    window.counts.add(document.querySelectorAll(selector).length);
    requestAnimationFrame(count);
  };
  count();
}

function watchCallAndCats() {
  const has = (selector) => document.querySelector(selector) !== null;
  window.looks = new Set();
  new MutationObserver(() => {
    if (has(".racing, [data-called]")) window.looks.add(has(".chasing") ? "with cats" : "without cats");
  }).observe(document, { subtree: true, attributes: true });
}

async function expectNoCallWithoutCats(tv) {
  await tv.locator(".chasing").first().waitFor();
  expect(await tv.evaluate(() => [...window.looks])).toEqual(["with cats"]);
}

it("draws a slow screen part by part, but turns every cat over in one frame", async () => {
  const hub = await testHub();
  const tv = await open(hub.url, undefined, { beforeLoad: (page) => page.addInitScript(slowClock) });
  const counts = () => tv.evaluate(() => [...window.counts]);
  await tv.locator(".lobby").waitFor();
  await tv.evaluate(() => window.slowDown());
  await tv.evaluate(countEachFrame, ".holdings");
  await hub.newPounce({ slapWindowMs: 60_000 }, PLAYERS);
  await expect.poll(counts).toContain(5);
  expect((await counts()).length).toBeGreaterThan(2);

  await whenDrawn(tv);
  await tv.reload();
  await tv.evaluate(() => window.slowDown());
  await tv.evaluate(countEachFrame, ".cat-slot .peering-cat, .chasing");
  await hub.toCall({ 1: "attic", 2: "attic", 3: "kitchen", 4: "lounge", 5: "bedroom" });
  await expect.poll(counts).toContain(10);
  expect(await counts()).toEqual([0, 10]);
});

it.each([{ catCards: "dealt" }, { calls: "room-by-room" }])(
  "shows no call before the cats that answer it, with %o",
  async (rules) => {
    const hub = await testHub();
    const tv = await open(hub.url, undefined, { beforeLoad: (page) => page.addInitScript(slowClock) });
    await hub.newPounce({ ...rules, slapWindowMs: 60_000 }, PLAYERS);
    await tv.locator(".pounce-table").waitFor();
    await tv.evaluate(() => window.slowDown());
    await tv.evaluate(watchCallAndCats);
    if (!rules.catCards)
      for (const { seat } of PLAYERS) await hub.command({ type: "choose", seat, room: "attic" });
    await hub.command({ type: "close-room", seat: (await hub.state()).bruno, room: null });
    await hub.command({ type: "call" });
    await expectNoCallWithoutCats(tv);
  },
);

// The clock is left alone, as a pad whose clock jumps is given up.
it("shows no call before dealt cats on a TV that is the pad of someone who plays alone", async () => {
  const hub = await testHub({ board: "none" });
  const tv = await open(`${hub.url}/#key=${HOST_KEY}`, undefined, {
    beforeLoad: (page) => page.addInitScript(delayStates),
  });
  const players = [PLAYERS[0], { ...PLAYERS[1], bot: "easy" }];
  await hub.newPounce({ catCards: "dealt", layout: "pads", slapWindowMs: 60_000 }, players);
  await tv.locator(".pounce-table").waitFor();
  await tv.evaluate(watchCallAndCats);
  await hub.command({ type: "close-room", seat: (await hub.state()).bruno, room: null });
  await tv.locator(".armed").waitFor();
  await hub.when(({ players: [ann] }) => ann.pad);
  await hub.insist(
    () => hub.call("commands", { body: { type: "call" } }),
    ({ phase }) => phase === "slapping",
  );
  await expectNoCallWithoutCats(tv);
});

it("rehearses out of sight, and lets every flying card land", async () => {
  const hub = await testHub();
  const tv = await open(hub.url, undefined, {
    reducedMotion: "no-preference",
    beforeLoad: (page) => page.addInitScript(slowClock),
  });
  await tv.locator(".lobby").waitFor();
  await whenDrawn(tv);
  expect(await tv.locator(".stage").count()).toBe(1);
  expect(await tv.locator(".pounce-table, .pups-table, .podium").count()).toBe(0);

  await hub.newPounce({ brunoMs: 60_000 }, PLAYERS);
  for (const { seat } of PLAYERS) await hub.command({ type: "choose", seat, room: "attic" });
  await tv.locator(".phase-bruno").waitFor();
  await whenDrawn(tv);
  await tv.evaluate(() => {
    window.slowDown();
    const { animate } = Element.prototype;
    window.flights = [];
    Element.prototype.animate = function (...args) {
      window.flights.push(animate.apply(this, args));
      return window.flights.at(-1);
    };
  });
  await hub.command({ type: "close-room", seat: (await hub.state()).bruno, room: "kitchen" });
  await expect
    .poll(() => tv.evaluate(() => window.flights.map(({ playState }) => playState)))
    .toEqual(["finished"]);
});

it("connects even if its worker cannot be fetched at first", async () => {
  const hub = await testHub();
  let hasFailed = false;
  const failOnce = (route) => ((hasFailed = true), route.abort());
  const tv = await open(hub.url, undefined, {
    beforeLoad: (page) => page.route("**/mqtt-worker-*.js", failOnce, { times: 1 }),
  });
  await tv.locator(".lobby").waitFor();
  expect(hasFailed).toBe(true);
});

it("draws the TV's art from bitmaps, and paper's from the drawings themselves", async () => {
  const hub = await testHub();
  const imageOf = (page, selector) =>
    page
      .locator(selector)
      .first()
      .evaluate(({ style }) => style.backgroundImage);
  const tv = await open(hub.url);
  await expect
    .poll(async () => {
      await hub.command({ type: "lobby" });
      await hub.newPounce();
      return imageOf(tv, ".pile .art");
    })
    .toContain("blob:");
  expect(await imageOf(await open(`${hub.url}/print`), ".paper .art")).toContain("image/svg+xml");
});
