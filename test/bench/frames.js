import { setTimeout as sleep } from "node:timers/promises";
import { hubProcess } from "../support/hub.js";
import { launchBrowser, slowDown, SLOWING, TV } from "./browser.js";
import { atMost, figure, median, shown } from "./figures.js";

const BARE_MS = 30_000;
const JOINING_MS = 10_000;
const PODIUM_MS = 5000;
/** The slowing multiplies the speed of this computer, which may be a quick one. The second shows what is to spare. */
const SLOWINGS = [SLOWING, 10];
const RULES = { pounce: { resultMs: 4000 }, "monster-pups": {} };

/** The least that a screen could do: one thing that moves, and a word that changes as often as a match's state. */
const BARE_PAGE = `<style>@keyframes beckon { 50% { transform: scale(1.07) } }</style>
  <p style="animation: beckon 0.8s infinite">Wait</p><h1></h1>
  <script>setInterval(() => (document.querySelector("h1").textContent = Date.now()), 600)</script>`;

function noteFrames() {
  window.framesMs = [];
  window.drawingsMs = [];
  let drawnAtMs;
  const frame = (atMs) => {
    if (!document.body.hasAttribute("aria-busy")) {
      if (drawnAtMs < window.framesMs.at(-1)) window.drawingsMs.push(atMs - drawnAtMs);
      drawnAtMs = atMs;
    }
    window.framesMs.push(atMs);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

/** As a script in the page gets them, which is stricter than what moves on the screen. */
async function framesDuring(page, doing) {
  await page.evaluate(noteFrames);
  await doing();
  const [framesMs, drawingsMs] = await page.evaluate(() => [window.framesMs, window.drawingsMs]);
  await page.close();
  const gapsMs = framesMs.slice(1).map((atMs, index) => atMs - framesMs[index]);
  return {
    perSecond: (1000 * gapsMs.length) / (framesMs.at(-1) - framesMs[0]),
    longestGapMs: Math.max(...gapsMs),
    drawingsMs,
  };
}

async function framesOfMatch(browser, game, slowing) {
  const hub = await hubProcess(["--board", "none"]);
  const page = await browser.newPage(TV);
  await slowDown(page, slowing);
  await page.goto(hub.url);
  // The click lets it make sound.
  await page.locator(".lobby .join h2").click();
  await sleep(JOINING_MS);
  return framesDuring(page, async () => {
    const players = [1, 2, 3, 4, 5].map((seat) => ({ seat, name: `Bot ${seat}`, bot: "normal" }));
    await hub.command({ type: "new-game", game, players, seed: "bench", rules: RULES[game] });
    while (!(await hub.state()).isOver) await sleep(1000);
    await sleep(PODIUM_MS);
  });
}

async function rowsFor(browser, slowing) {
  const barePage = await browser.newPage(TV);
  await barePage.setContent(BARE_PAGE);
  await slowDown(barePage, slowing);
  const bare = await framesDuring(barePage, () => sleep(BARE_MS));
  const rows = [];
  for (const game of Object.keys(RULES)) {
    const { perSecond, longestGapMs, drawingsMs } = await framesOfMatch(browser, game, slowing);
    const percent = (100 * perSecond) / bare.perSecond;
    rows.push(
      figure(
        `Frames in a match of ${game}, slowed ${slowing}×, against a bare page`,
        `${shown(percent)}% (${shown(perSecond)} against ${shown(bare.perSecond)} a second)`,
        "≥ 95%",
        percent >= 95,
      ),
      atMost(
        "Its longest gap between two frames",
        longestGapMs,
        120,
        " ms",
        `bare ${shown(bare.longestGapMs)} ms`,
      ),
      figure(
        "From a new state to its last part drawn: median; longest",
        `${shown(median(drawingsMs))} ms; ${shown(Math.max(...drawingsMs))} ms`,
      ),
    );
  }
  return rows;
}

export async function frames() {
  const browser = await launchBrowser();
  const rows = [];
  for (const slowing of SLOWINGS) rows.push(...(await rowsFor(browser, slowing)));
  return rows;
}
