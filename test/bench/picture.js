// Films a round of Pounce for the README, and takes the lobby's picture for the manual: node test/bench/picture.js. It needs ffmpeg.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HOST_KEY, hubProcess } from "../support/hub.js";
import { cleanUp, ROOT, scratchFolder } from "../support/scratch.js";
import { wiredBoard } from "../support/wired-board.js";
import { launchBrowser } from "./browser.js";

const PLAYERS = ["Ann", "Ben", "Cy"].map((name, index) => ({ seat: index + 1, name }));
const FILTERS = "fps=12,split[a][b];[a]palettegen=64[colours];[b][colours]paletteuse=dither=none";

const board = await wiredBoard();
const hub = await hubProcess(["--board", board.path, "--public-url", "http://slaptable.local:8420"]);
await hub.ready();
const page = await (await launchBrowser()).newPage({ viewport: { width: 960, height: 540 } });
await page.goto(`${hub.url}/#key=${HOST_KEY}`);
await page.locator(".lobby .join h2").click();
await board.emulator.press(PLAYERS.map(({ seat }) => ({ button: seat })));
await sleep(2000);
await page.screenshot({ path: join(ROOT, "docs/images/lobby.png") });
await hub.newPounce({ caller: "hub", slapWindowMs: 3000 }, PLAYERS);

async function playRound(choices, closed, afterMicros, gapMs) {
  for (const [seat, room] of Object.entries(choices)) {
    await sleep(gapMs);
    await hub.command({ type: "choose", seat: Number(seat), room });
  }
  await hub.command({ type: "close-room", seat: (await hub.state()).bruno, room: closed });
  await hub.phase("slapping");
  await board.emulator.press(
    Object.entries(afterMicros).map(([button, after]) => ({ button: Number(button), afterMicros: after })),
  );
  await hub.phase("result");
}

await playRound({ 1: "lounge", 2: "attic", 3: "kitchen" }, null, { 1: 0, 2: 0, 3: 0 }, 0);
await hub.command({ type: "next" });
await sleep(1000);

const folder = scratchFolder();
const frames = [];
const camera = await page.context().newCDPSession(page);
camera.on("Page.screencastFrame", ({ data, metadata, sessionId }) => {
  writeFileSync(join(folder, `${frames.length}.png`), data, "base64");
  frames.push(metadata.timestamp);
  camera.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
});
await camera.send("Page.startScreencast", { format: "png" });
await playRound(
  { 1: "bedroom", 2: "bedroom", 3: "bedroom" },
  "kitchen",
  { 1: 640_000, 2: 600_000, 3: 800_000 },
  500,
);
await sleep(3500);
await camera.send("Page.stopScreencast");

const lines = frames.map(
  (seconds, index) => `file ${index}.png\nduration ${(frames[index + 1] ?? seconds + 1.5) - seconds}`,
);
writeFileSync(join(folder, "list"), lines.join("\n"));
execFileSync("ffmpeg", [
  "-y",
  "-v",
  "error",
  "-f",
  "concat",
  "-i",
  join(folder, "list"),
  "-vf",
  FILTERS,
  join(ROOT, "docs/images/round.gif"),
]);
await cleanUp();
