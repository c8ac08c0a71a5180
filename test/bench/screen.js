import { setTimeout as sleep } from "node:timers/promises";
import { FRAME } from "#hub/board/frames.js";
import { hubProcess } from "../support/hub.js";
import { cleanUp, until } from "../support/scratch.js";
import { wiredBoard } from "../support/wired-board.js";
import { FRAME_MS, launchBrowser, slowDown, SLOWING, TV } from "./browser.js";
import { atMost, median, percentile, program, shown } from "./figures.js";
import { atWirePace, frameWatcher } from "./frame-watchers.js";

const ROUNDS = 25;
const BLOCKS = 2;
const SEATS = [1, 2];
/** From "wait" to the call, as in a game. */
const LEAST_WAIT_MS = 1000;
const SETTLING_MS = 3000;

/** A clock that pages and programs of one computer share. */
const epochMs = () => performance.timeOrigin + performance.now();

/** Notes when the frame that first shows each phase has been painted, which is before the next task. */
function notePaints() {
  window.paintsMs = {};
  let shownPhase;
  new MutationObserver(() => {
    const phase = document.querySelector("[data-slapped], .slapped")
      ? "slapped"
      : document.querySelector("[data-called]")
        ? "slapping"
        : /phase-(\w+)/.exec(document.querySelector("[class*=phase-]")?.className)?.[1];
    if (phase === shownPhase) return;
    shownPhase = phase;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (window.paintsMs[phase] = performance.timeOrigin + performance.now());
    requestAnimationFrame(() => port2.postMessage(0));
  }).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["class", "data-slapped", "data-called"],
  });
}

/** From a frame's last byte going into the pseudo-terminal to the paint. */
async function paintDelays(isBare, isSlowed) {
  const board = await wiredBoard({ pace: atWirePace });
  const relay = isBare ? await program("page-relay", board.path) : undefined;
  const hub = isBare ? undefined : await hubProcess(["--board", board.path]);
  await hub?.ready();
  const page = await (await launchBrowser()).newPage(TV);
  await page.addInitScript(notePaints);
  await page.goto(relay?.first ?? hub.url);
  await sleep(SETTLING_MS);
  if (isSlowed) await slowDown(page);
  const watchers = { slapping: frameWatcher(FRAME.call), slapped: frameWatcher(FRAME.press) };
  const sentMs = {};
  board.tamper = (bytes) => {
    for (const [phase, isComplete] of Object.entries(watchers))
      if (isComplete(bytes)) sentMs[phase] = epochMs();
    return bytes;
  };
  const delays = { slapping: [], slapped: [] };
  const note = async (phase) => {
    await sleep(400);
    const paintedMs = await until(() => page.evaluate((name) => window.paintsMs[name], phase));
    delays[phase].push(paintedMs - sentMs[phase]);
  };
  for (let round = 0; round < ROUNDS; round++) {
    await hub?.newPounce(
      {},
      SEATS.map((seat) => ({ seat, name: `P${seat}` })),
    );
    for (const seat of SEATS) await hub?.command({ type: "choose", seat, room: "attic" });
    await hub?.command({ type: "close-room", seat: (await hub.state()).bruno, room: null });
    await page.evaluate(() => (window.paintsMs = {}));
    await sleep(LEAST_WAIT_MS + (round % 17));
    await (hub ? hub.command({ type: "call" }) : relay.ask("call"));
    await note("slapping");
    // At every moment of a frame.
    await sleep(round % 17);
    await board.emulator.press([{ button: 1 }]);
    await note("slapped");
  }
  await cleanUp();
  return delays;
}

async function rowsFor(isSlowed) {
  const [ours, bare] = [[], []];
  for (let block = 0; block < BLOCKS; block++) {
    ours.push(await paintDelays(false, isSlowed));
    bare.push(await paintDelays(true, isSlowed));
  }
  const row = (what, phase, name, pick) => {
    const [oursMs, bareMs] = [ours, bare].map((blocks) => pick(blocks.flatMap((delays) => delays[phase])));
    return atMost(
      `${what}${isSlowed ? `, slowed ${SLOWING}×` : ""}, ${name}, behind a bare page`,
      (oursMs - bareMs) / FRAME_MS,
      1,
      " frames",
      `${shown(oursMs)} against ${shown(bareMs)} ms`,
    );
  };
  return Object.entries({
    slapped: "A slap to its mark on the TV",
    slapping: "The board's call to the call on the TV",
  }).flatMap(([phase, what]) => [
    row(what, phase, "median", median),
    row(what, phase, "p95", (millis) => percentile(millis, 95)),
  ]);
}

export const screen = async () => [...(await rowsFor(false)), ...(await rowsFor(true))];
