import { expect, it } from "vitest";
import { useBrowser, whenDrawn } from "../support/browser.js";
import { testHub } from "../support/hub.js";

const open = useBrowser();
const PLAYERS = ["Ann", "Ben", "Cy", "Dee", "Eli"].map((name, index) => ({ seat: index + 1, name }));

/** Every look at the clock takes longer than a frame has, as on the slowest computer there could be. */
function slowClock() {
  const now = performance.now.bind(performance);
  let extraMs = 0;
  window.slowDown = () => (performance.now = () => now() + (extraMs += 6));
}

function countEachFrame(selector) {
  window.counts = new Set();
  const count = () => {
    window.counts.add(document.querySelectorAll(selector).length);
    requestAnimationFrame(count);
  };
  count();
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
