// A pack, an outside game with and without a display of its own, and the client in a page of another site.
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { defineGame, z } from "slaptable";
import { expect, it } from "vitest";
import { loadAdditions } from "#hub/app/additions.js";
import { gamesWith } from "#hub/app/games.js";
import { LAN_NAME, inspect, PHONE, tap, textsOf, useBrowser } from "../support/browser.js";
import { HOST_KEY, testHub, TWO_PLAYERS } from "../support/hub.js";
import { LOOPBACK, onCleanUp, scratchFolder } from "../support/scratch.js";

const open = useBrowser();
const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="4" fill="teal"/><script>document.title="ran"</script></svg>';

it("lays a pack over the pages and the print, names what is wrong in it, and serves nothing else", async () => {
  const folder = scratchFolder();
  const files = {
    "rooms.json": '{"kitchen":"Galley","cellar":"Hold"}',
    "pictures/kitchen.svg": SVG,
    "pictures/card-pup-red-7.svg": SVG,
    "pictures/atic.svg": SVG,
    "pictures/bruno.png": "<html>",
    "languages/it.json": '{"print.print":"Stampa","ui.round":"Giro {numero}"}',
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const outside = join(scratchFolder(), "private.svg");
  writeFileSync(outside, SVG);
  symlinkSync(outside, join(folder, "pictures/lounge.svg"));
  const additions = await loadAdditions([], [], folder);
  expect(additions.pack.problems).toEqual(
    [
      /it.json: "ui.round" has no \{numero\}/,
      /atic.svg replaces nothing/,
      /bruno.png is not really a .png/,
      /lounge.svg is a link out/,
      /"cellar" is not a room/,
    ].map((each) => expect.stringMatching(each)),
  );

  const hub = await testHub(additions);
  for (const path of ["pictures/lounge.svg", "rooms.json", "..%2f..%2fetc%2fpasswd"])
    expect((await fetch(`${hub.url}/pack/${path}`)).status).toBe(404);
  await hub.newPounce();
  const page = await open(hub.url);
  await page.locator('[data-room="kitchen"] .art[style*="/pack/"]').waitFor();
  expect((await textsOf(page, ".pile .caption")).slice(0, 2)).toEqual(["Galley", "Bathroom"]);
  await inspect(page, "pack");
  const boxOf = (locator) => locator.first().boundingBox();

  const [warning, panel] = [await boxOf(page.getByText("In the pack")), await boxOf(page.locator(".player"))];
  expect(warning.y).toBeGreaterThanOrEqual(panel.y + panel.height);
  await page.goto(new URL("/print?lang=it", page.url()).href);
  await page.getByRole("button", { name: "Stampa" }).waitFor();
  expect([
    await page.locator(".paper").getByText("Galley").count(),
    await page.locator(".pictured").count(),
  ]).toEqual([10, 1]);
  await page.goto(new URL("/pack/pictures/kitchen.svg", page.url()).href);
  expect(await page.title()).not.toBe("ran");
});

const count = defineGame({
  id: "count",
  phrases: { "count.go": "Count to {goal}", "count.add": "Add {by}" },
  rulesSchema: z.strictObject({ goal: z.int().default(12).describe("Where it ends") }),
  seatCommands: [z.strictObject({ type: z.literal("add"), seat: z.int(), by: z.literal([1, 10]) })],
  hostCommands: [z.strictObject({ type: z.literal("give-up") })],
  initial: ({ rules }) => ({ goal: rules.goal, scores: {} }),
  decide: (_state, move) => [move],
  evolve: (state, { seat = 1, by = 99 }) => ({
    ...state,
    scores: { ...state.scores, [seat]: (state.scores[seat] ?? 0) + by },
  }),
  prompt: ({ goal }) => ({ key: "go", cue: { id: "count.go", params: { goal } }, awaited: [] }),
  publicView: ({ scores }) => ({ phase: "counting", scores, text: "<b>Quickly</b>" }),
  outcome: ({ scores, goal }) =>
    Object.values(scores).some((score) => score >= goal) ? { champions: [1] } : undefined,
});

it("draws a game that has no display code, on the TV, a phone and the host page", async () => {
  const hub = await testHub({ games: gamesWith([count]), board: "none" });
  const { token } = await hub.must("seats/1/claim", { name: "Ann" });
  await hub.must("seats/2/claim", { name: "Ben" });
  const [tv, phone, host] = [
    await open(hub.url),
    await open(`${hub.url}/seat#token=${token}`, PHONE),
    await open(`${hub.url}/host#key=${HOST_KEY}`, PHONE),
  ];
  await host.locator("new-match-form select").first().selectOption("count");
  await tap(host.getByText("House rules", { exact: true }));
  await host.getByLabel("Where it ends").fill("20");
  await tap(host.getByRole("button", { name: "Start" }));
  await tap(phone.getByRole("button", { name: "Add 10" }));
  await expect
    .poll(() => textsOf(tv, ".score, .big-text, .prompt p"))
    .toEqual(["Count to 20", "<b>Quickly</b>", "10", "0"]);
  await inspect(tv, "plain-tv");
  await inspect(phone, "plain-phone");
  await tap(host.getByRole("button", { name: "Give up" }));
  await tv.getByText("Victory for Ann").waitFor();
});

const drum = defineGame({
  id: "drum",
  phrases: { "game.drum": "Drum", "drum.go": "Drum away" },
  rulesSchema: z.strictObject({}),
  initial: () => ({ beats: 0 }),
  interpret: (_state, { kind }) => (kind === "press" ? { type: "beat" } : undefined),
  decide: (_state, move) => [move],
  evolve: ({ beats }) => ({ beats: beats + 1 }),
  prompt: () => ({ key: "go", cue: { id: "drum.go" }, awaited: [] }),
  publicView: ({ beats }) => ({ phase: "drumming", scores: { 1: beats } }),
  outcome: () => undefined,
  bot: () => undefined,
});

it("with no board, lets one player slap by key and by touch, and tells several what they lack", async () => {
  const hub = await testHub({ games: gamesWith([drum]), board: "none" });
  const tv = await open(`${hub.url}/#key=${HOST_KEY}`);
  await tap(tv.getByRole("button", { name: "Drum against bots" }));
  await hub.when(({ game, paused }) => game === "drum" && !paused);
  await inspect(tv, "solo-without-board");
  for (const slap of [
    () => tv.keyboard.press("Digit1"),
    () => tv.getByRole("button", { name: "Red button" }).click(),
  ]) {
    const before = (await hub.state()).view.scores[1];
    await hub.insist(slap, ({ view }) => view.scores[1] > before);
  }

  await hub.command({ type: "new-game", game: "drum", players: TWO_PLAYERS });
  await tv.getByText("no pad").waitFor();
  await tv.getByRole("button", { name: "Keys and gamepads" }).waitFor();
  await inspect(tv, "several-without-board");
  for (const name of ["Pause", "Leave the match", "Yes, leave"]) await tap(tv.getByRole("button", { name }));
  await hub.when(({ game }) => game === null);
});

it("draws a game's own element, and serves the client to a site that is allowed", async () => {
  const site = createServer((_request, response) =>
    response.setHeader("content-type", "text/html").end("<title>Mine</title>"),
  ).listen(0, LOOPBACK);
  await once(site, "listening");
  onCleanUp(() => site.close().closeAllConnections());
  const origin = `http://${LAN_NAME}:${site.address().port}`;
  const displayScript =
    "export default ({ LitElement, html }) => class extends LitElement { static properties = { state: {} }; render() { return html`<p>Mine: ${this.state.view.scores[3]}</p>`; } };";
  const hub = await testHub({
    games: gamesWith([{ ...count, displayScript }]),
    board: "none",
    allowedOrigins: [origin],
  });
  const [tv, own] = [await open(hub.url), await open(origin)];
  await own.evaluate(`(async () => {
    const url = "${hub.url.replace(LOOPBACK, LAN_NAME)}";
    const table = await (await import(url + "/client.js")).connect(url, { key: "${HOST_KEY}" });
    table.onState(({ prompt }) => (document.title = prompt));
    await table.send({ type: "new-game", game: "count", players: ${JSON.stringify(TWO_PLAYERS)} });
    await table.send({ type: "add", seat: 3, by: 10 });
  })()`);
  await tv.getByText("Mine: 10").waitFor();
  await expect.poll(() => own.title()).toBe("Count to 12");
});
