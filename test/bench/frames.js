import { setTimeout as sleep } from "node:timers/promises";
import { hubProcess } from "../support/hub.js";
import { launchBrowser, slowDown, SLOWING, TV } from "./browser.js";
import { atMost, figure, shown } from "./figures.js";

const BARE_MS = 30_000;
const JOINING_MS = 10_000;
const PODIUM_MS = 5000;
const RULES = { pounce: { resultMs: 4000 }, "monster-pups": {} };

/** The least that a screen could do: one thing that moves, and a word that changes as often as a match's state. */
const BARE_PAGE = `<style>@keyframes beckon { 50% { transform: scale(1.07) } }</style>
  <p style="animation: beckon 0.8s infinite">Wait</p><h1></h1>
  <script>setInterval(() => (document.querySelector("h1").textContent = Date.now()), 600)</script>`;

function noteFrames() {
  window.framesMs = [];
  const frame = (atMs) => {
    window.framesMs.push(atMs);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

/** As a script in the page gets them, which is stricter than what moves on the screen. */
async function framesDuring(page, doing) {
  await page.evaluate(noteFrames);
  await doing();
  const framesMs = await page.evaluate(() => window.framesMs);
  await page.close();
  const gapsMs = framesMs.slice(1).map((atMs, index) => atMs - framesMs[index]);
  return {
    perSecond: (1000 * gapsMs.length) / (framesMs.at(-1) - framesMs[0]),
    longestGapMs: Math.max(...gapsMs),
  };
}

async function framesOfMatch(browser, game) {
  const hub = await hubProcess(["--board", "none"]);
  const page = await browser.newPage(TV);
  await slowDown(page);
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

export async function frames() {
  const browser = await launchBrowser();
  const barePage = await browser.newPage(TV);
  await barePage.setContent(BARE_PAGE);
  await slowDown(barePage);
  const bare = await framesDuring(barePage, () => sleep(BARE_MS));
  const rows = [];
  for (const game of Object.keys(RULES)) {
    const { perSecond, longestGapMs } = await framesOfMatch(browser, game);
    const percent = (100 * perSecond) / bare.perSecond;
    rows.push(
      figure(
        `Frames in a match of ${game}, slowed ${SLOWING}×, against a bare page`,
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
    );
  }
  return rows;
}
