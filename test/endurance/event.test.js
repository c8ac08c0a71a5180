// A fair, with real venues, tables and brokers that are killed along the way.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import {
  agree,
  inspect,
  LAN_NAME,
  openTab,
  PHONE,
  tap,
  textsOf,
  TV,
  useBrowser,
} from "../support/browser.js";
import { rosterCsv } from "../support/event.js";
import { mosquittoFolder, startMosquitto } from "../support/hall.js";
import { clientOf, HOST_KEY, hubProcess, slaptable, subscriber, testHub } from "../support/hub.js";
import { freePort, LOOPBACK, ROOT, scratchFolder, until } from "../support/scratch.js";

const open = useBrowser();
const SLOW = 500_000;
const AS_CSV = { headers: { "content-type": "text/csv" } };

async function venueProcess(port, data, flags = [], env = {}) {
  const running = slaptable(
    ["venue", "--listen", LOOPBACK, "--port", String(port), "--data", data, ...flags],
    env,
  );
  await until(() => running.printed.stdout.includes("Run the event"));
  return { ...running, ...clientOf(`http://${LOOPBACK}:${port}`) };
}

async function gather(table) {
  const { players } = await table.when(
    ({ heat, game, board }) => heat?.status === "gathering" && !game && board.ready,
  );
  await until(async () => {
    await table.must("emulator/press", {
      presses: players.map(({ seat }, index) => ({ button: seat, afterMicros: 600_000 + index })),
    });
    return (await table.state()).game;
  });
}

/** One question, which the first seat gets. */
async function finish(table) {
  await table.when(({ paused, phase }) => !paused && phase === "reading");
  await table.command({ type: "call" });
  const [{ seat }] = (await table.phase("open")).players;
  await table.must("emulator/press", { presses: [{ button: seat }] });
  await table.phase("answering");
  await table.command({ type: "judge", correct: true });
}

async function securedMosquitto() {
  const [port, folder] = [await freePort(), mosquittoFolder()];
  writeFileSync(join(folder, "passwords"), "venue:secret\nhall-1:secret\nhall-2:secret\n");
  execFileSync("mosquitto_passwd", ["-U", join(folder, "passwords")], { stdio: "pipe" });
  chmodSync(join(folder, "passwords"), 0o644);
  writeFileSync(join(folder, "acl"), readFileSync(join(ROOT, "docs/examples/mosquitto.acl")));
  const start = () =>
    startMosquitto(
      port,
      `listener ${port} ${LOOPBACK}\npassword_file ${folder}/passwords\nacl_file ${folder}/acl\n`,
    );
  return { start, flags: ["--broker", `mqtt://${LOOPBACK}:${port}`], running: await start() };
}

it.each(["its own broker", "Mosquitto"])(
  "counts each heat once on %s, with the venue, the broker and a table killed",
  async (broker) => {
    const mosquitto = broker === "Mosquitto" ? await securedMosquitto() : undefined;
    const login = (name) =>
      mosquitto ? { SLAPTABLE_BROKER_USERNAME: name, SLAPTABLE_BROKER_PASSWORD: "secret" } : {};
    const [port, data, folders] = [await freePort(), scratchFolder(), [scratchFolder(), scratchFolder()]];
    const startVenue = () => venueProcess(port, data, mosquitto?.flags, login("venue"));
    let venue = await startVenue();
    const { url } = await venue.must("join");
    const startTable = (index, flags) =>
      hubProcess(["--data", folders[index], ...flags], { env: login(`hall-${index + 1}`) });
    const tables = [
      await startTable(0, ["--table", "hall-1", "--join", url]),
      await startTable(1, ["--table", "hall-2", "--join", url]),
    ];
    await venue.must("roster", rosterCsv(6), AS_CSV);
    await venue.must("tournament", {
      game: "quiz",
      rules: { minReactionMs: 0, questions: 1 },
      rounds: 2,
      hasFinal: false,
    });
    for (const table of tables) await gather(table);

    await Promise.all([venue.stop(), mosquitto?.running.stop(), tables[1].stop()]);
    tables[1] = await startTable(1, []);
    for (const table of tables) await finish(table);
    await mosquitto?.start();
    venue = await startVenue();
    for (const table of tables) await gather(table).then(() => finish(table));

    const { heats, standings } = await until(async () =>
      [await venue.must("tournament")].find(({ isOver }) => isOver),
    );
    expect(heats.map(({ round, status }) => `${round} ${status}`)).toEqual([
      "1 done",
      "1 done",
      "2 done",
      "2 done",
    ]);
    expect(standings.reduce((total, { points }) => total + points, 0)).toBe(4 * 21);
    for (const table of tables) expect((await table.must("leaderboard")).matches).toBe(2);

    await venue.must("names", undefined, { method: "DELETE" });
    await expect.poll(() => filesWithNames([data, ...folders])).toBe("");
    await expect.poll(async () => JSON.stringify(await venue.must("venue"))).not.toContain("Kid");
  },
  SLOW,
);

function filesWithNames(folders) {
  try {
    return execFileSync("grep", ["-rl", "Kid", ...folders], { encoding: "utf8" });
  } catch ({ status }) {
    return status === 1 ? "" : "grep failed";
  }
}

it("lets a table speak only as itself, refuses a taken name and a wrong link, and cuts off one that is removed", async () => {
  const venue = await venueProcess(await freePort(), scratchFolder());
  const { url } = await venue.must("join");
  const hub = await testHub({ board: "none", table: "hall-1", join: url });
  await expect(testHub({ board: "none", table: "hall-1", join: url })).rejects.toThrow("join.name-taken");
  await expect(testHub({ board: "none", table: "hall-2", join: `${url}x` })).rejects.toThrow("join.bad-link");

  const { body } = await hub.call("membership", { body: { url, table: "Main Hall" } });
  expect(JSON.stringify(body)).toContain("issue.table-name");

  const secret = "the secret of a second table";
  await venue.must("tables", { table: "hall-2", secret, url: venue.url }, { key: url.split("=")[1] });
  const other = await subscriber(venue.socketUrl, "#", { username: "hall-2", password: secret });
  const watcher = await subscriber(venue.socketUrl, "#", { username: "venue", password: HOST_KEY });
  for (const topic of ["hall-1/event", "hall-1/assignment", "hall-2/assignment", "hall-2/event"])
    await other.client.publishAsync(`slaptable/${topic}`, "forged", { qos: 1 });
  await expect
    .poll(() => watcher.messages.filter(({ text }) => text === "forged").map(({ topic }) => topic))
    .toEqual(["slaptable/hall-2/event"]);
  expect(other.messages.filter(({ topic }) => !topic.includes("/hall-2/"))).toEqual([]);

  await expect.poll(async () => (await hub.health()).uplink.connected).toBe(true);
  await venue.must("tables/hall-1", { status: "removed" });
  await expect.poll(async () => (await hub.health()).uplink.problem).toMatch(/password/);
  expect((await venue.call("tournament", { key: null })).status).toBe(401);
});

it(
  "runs a small fair from its pages: joining, signing up, a badge, a no-show, a final and the papers",
  async () => {
    const venue = await venueProcess(await freePort(), scratchFolder());
    const hub = await testHub();
    const desk = await open(`${venue.url}/organiser#key=${HOST_KEY}`, { width: 1100, height: 800 });
    const host = await open(`${hub.url}/host#key=${HOST_KEY}`, PHONE);
    await openTab(host, "Table");
    await tap(host.getByText("Event", { exact: true }));
    await host.getByLabel("The link for tables").fill(await desk.getByLabel("To add a table").inputValue());
    await host.getByLabel("This table's name").fill("garden");
    await tap(host.getByRole("button", { name: "Join", exact: true }));
    await host.getByText("This is the table garden").waitFor();

    await openTab(desk, "People");
    const buffer = Buffer.from("Name;Badge\nSam;04:A1:B2:C3\nSam;\n<b>Bo</b>;\n");
    await desk
      .locator("file-import input[type=file]")
      .setInputFiles({ name: "roster.csv", mimeType: "text/csv", buffer });

    await tap(desk.getByRole("button", { name: "Import 3" }));
    await desk.getByText("People here: 3").waitFor();
    await hub.must("tap", { uid: "04A1B2C3" });
    await hub.when(({ players }) => players[0]?.name === "Sam");
    const phone = await open(`${venue.url}/me`, PHONE);
    await phone.getByLabel("Your name").fill("Zed");
    await tap(phone.getByRole("button", { name: "Sign up" }));
    await desk.getByRole("tab", { name: "People 1" }).waitFor();
    await tap(desk.getByRole("button", { name: "Approve" }));
    await desk.getByText("People here: 4").waitFor();
    await venue.must("tournament", { game: "quiz", rules: { minReactionMs: 0, questions: 1 }, rounds: 1 });

    await phone.getByText("Go to the table garden").waitFor();
    await openTab(desk, "Tournament");
    await tap(
      desk.locator(".heat-tile li", { hasText: "<b>Bo</b>" }).getByRole("button", { name: "No-show" }),
    );
    await agree(desk);
    await hub.when(({ players }) => players.length === 3);
    await inspect(desk, "organiser");
    await inspect(phone, "own-page");
    await phone.goto(
      (await phone.getByText("Play on this phone").getAttribute("href")).replace(LOOPBACK, LAN_NAME),
    );
    await hub.when(({ players }) => players.some(({ pad }) => pad));
    await tap(phone.locator("[data-button]"));
    await hub.when(({ awaited }) => awaited.length === 2);
    await phone.goto("about:blank");
    const screen = await open(hub.url, TV);
    await screen.getByText("Is here").waitFor();
    await inspect(screen, "heat-call");
    const visit = (path) => screen.goto(`${venue.url.replace(LOOPBACK, LAN_NAME)}${path}`);
    await visit("/venue");
    await screen.getByText("Go to garden").waitFor();
    await inspect(screen, "venue-heats");
    await gather(hub).then(() => finish(hub));

    await desk.getByText("Take out of the final").first().waitFor();
    await tap(desk.getByRole("button", { name: "Set places" }));
    // Places start blank, so a stray Save ends no heat.
    await tap(desk.getByRole("button", { name: "Save" }));
    expect(await desk.locator(".heat-tile select:invalid").count()).toBeGreaterThan(1);
    for (const place of await desk.getByLabel("Place of").all()) await place.selectOption("2");
    await desk.getByLabel("Place of Zed").selectOption("1");
    await tap(desk.getByRole("button", { name: "Save" }));
    await expect.poll(() => textsOf(screen, ".step-1 bdi")).toEqual(["Zed"]);
    await inspect(screen, "venue-podium");
    await visit("/overlay");
    await screen.getByText("Zed").waitFor();
    expect(await screen.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      "rgba(0, 0, 0, 0)",
    );
    await tap(desk.getByText("Print certificates"));
    await desk.getByText("came 1st in the Quiz tournament").waitFor();
    await inspect(desk, "certificates");
    await desk.goto(desk.url().replace("certificates", "badges"));
    await expect.poll(() => desk.locator(".badge .qr").count()).toBe(4);
    await inspect(desk, "badges");
  },
  SLOW,
);
