import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { agree, inspect, openTab, PHONE, tap, textsOf, useBrowser } from "../support/browser.js";
import { HOST_KEY, testHub } from "../support/hub.js";

const open = useBrowser();
const asGuest = { key: null };

it("picks persons in the new match form, and follows the table", async () => {
  const hub = await testHub();
  const claim = async (seat, name) => (await hub.must(`seats/${seat}/claim`, { name }, asGuest)).token;
  const [bne, cy] = [await claim(1, "Bne"), await claim(3, "Cy")];
  const { token: ann } = await hub.must("waiting", { name: "ann" }, asGuest);
  const host = await open(`${hub.url}/host#key=${HOST_KEY}`, PHONE);
  const form = host.locator("new-match-form");
  await form.getByLabel("Yellow: played by").selectOption("easy");
  const dee = await claim(2, "Dee");
  await expect.poll(() => form.getByLabel("Yellow: name").inputValue()).toBe("Dee");
  await hub.command({ type: "rename", personId: (await hub.state()).players[0].personId, name: "Ben" });
  await expect.poll(() => form.getByLabel("Red: name").inputValue()).toBe("Ben");
  await form.getByLabel("Purple: played by").selectOption({ label: "Cy, on a phone" });
  for (const [colour, name] of Object.entries({ Green: "Zed", Blue: "Ann" }))
    await form.getByLabel(`${colour}: name`).fill(name);
  await openTab(host, "People");
  await host.locator("waiting-list").getByLabel("Name", { exact: true }).fill("Kid");
  await tap(host.getByRole("button", { name: "Add" }));
  await host.getByText("Kid scans this").waitFor();
  await inspect(host, "host-line-up");
  await openTab(host, "Play");
  await tap(form.getByRole("button", { name: "Start" }));

  const { players, guests, rules } = await hub.phase("choosing");
  expect([players.map(({ name }) => name), guests.map(({ name }) => name), rules.idleMs]).toEqual([
    ["Ben", "Dee", "Zed", "Ann", "Cy"],
    ["ann", "Kid"],
    60_000,
  ]);
  const holders = await Promise.all([bne, dee, cy, ann].map((key) => hub.must("me", undefined, { key })));
  expect(holders.map(({ seat, role }) => seat ?? role)).toEqual([1, 2, 5, "guest"]);
});

it("asks before a change that cannot be taken back, takes no for an answer, and keeps its tab over a reload", async () => {
  const hub = await testHub();
  await hub.must("seats/1/claim", { name: "Bne" }, asGuest);
  const host = await open(`${hub.url}/host#key=${HOST_KEY}`, PHONE);
  const [question, names] = [
    host.getByRole("alertdialog"),
    async () => (await hub.state()).players.map(({ name }) => name),
  ];
  await openTab(host, "People");
  await host.reload();
  await tap(host.getByRole("button", { name: "Rename: Bne" }));
  await question.getByLabel("Name").fill("<b>Ben</b>");
  await inspect(host, "host-question");
  await host.keyboard.press("Enter");
  await expect.poll(names).toEqual(["<b>Ben</b>"]);

  const remove = host.getByRole("tabpanel").getByText("Remove");
  for (const refuse of [() => host.keyboard.press("Escape"), () => host.keyboard.press("Enter")]) {
    await tap(remove);
    await question.getByText("<b>Ben</b>").waitFor();
    await refuse();
    await question.waitFor({ state: "detached" });
    await host.locator("button:focus", { hasText: "Remove" }).waitFor();
  }
  expect(await names()).toHaveLength(1);
  await tap(remove);
  await agree(host);
  await expect.poll(names).toEqual([]);
});

it("does not take a yes about one match for a yes about the next", async () => {
  const hub = await testHub();
  await hub.newPounce();
  const host = await open(`${hub.url}/host#key=${HOST_KEY}`, PHONE);
  await tap(host.getByRole("button", { name: "Back to the lobby" }));
  await host.getByRole("alertdialog").waitFor();
  await hub.newPounce();
  const { matchId, seq } = await hub.state();
  await host.waitForFunction((wanted) => Number(document.documentElement.dataset.seq) >= wanted, seq);
  await agree(host);
  await host.locator(".refusal").waitFor();
  expect((await hub.state()).matchId).toBe(matchId);
});

it("shows a mended name on the leaderboard before its owner has played again", async () => {
  const hub = await testHub();
  await hub.newPounce();
  for (let round = 0; round < 4; round++) {
    await hub.toCall({ 1: "attic", 3: "attic" });
    await hub.slap({ 1: 0 });
  }
  await hub.command({ type: "lobby" });
  const tv = await open(hub.url);
  const named = (name) => tv.locator(".leaderboard").getByText(name, { exact: true }).count();
  await expect.poll(() => named("Ann")).toBeGreaterThan(1);
  await hub.command({ type: "rename", personId: (await hub.state()).players[0].personId, name: "Anna" });
  await expect.poll(() => named("Anna")).toBeGreaterThan(1);
  expect(await named("Ann")).toBe(0);
});

/** Runs in the page's worker, whose socket Playwright cannot route. */
function loseHands() {
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (report) {
    if (report[0].includes("/seat/")) self.hasLostHand = true;
    else postMessage.call(this, report);
  };
}

it("connects over a slow link without crying wolf, sits once, and recovers a hand that was missed", async () => {
  const hub = await testHub();
  const beforeLoad = async (page) => {
    await page.route(
      "**/api/{info,seats/*/claim}",
      async (route) => (await sleep(3000), route.continue().catch(() => {})),
    );
    await page.addInitScript(() =>
      new MutationObserver(() => (window.hasWarned ||= !!document.querySelector(".stale"))).observe(
        document,
        { childList: true, subtree: true },
      ),
    );
  };
  const phone = await open(`${hub.url}/seat`, PHONE, { beforeLoad });
  await phone.getByLabel("Your name").fill("Ann");
  expect(await phone.evaluate(() => window.hasWarned)).toBe(false);
  const [worker] = phone.workers();
  await worker.evaluate(loseHands);
  await tap(phone.getByRole("button", { name: "Green" }));
  await phone.getByRole("button", { name: "Blue" }).click({ force: true });
  await phone.getByText("You are in!").waitFor();
  expect((await hub.state()).players).toMatchObject([{ seat: 3 }]);
  await expect.poll(() => worker.evaluate(() => self.hasLostHand)).toBe(true);

  await hub.newPounce({}, [
    { seat: 1, name: "Ben" },
    { seat: 3, name: "Ann" },
  ]);
  await phone.locator(".playable").first().waitFor();
  await hub.command({ type: "choose", seat: 3, room: "attic" });
  await phone.getByRole("button", { name: "Attic", pressed: true }).waitFor();
});

it("keeps the children who joined by button for a game against bots, and their cards off the TV until asked", async () => {
  const hub = await testHub();
  await hub.ready();
  await hub.emulator.press([{ button: 2 }, { button: 4 }]);
  const tv = await open(`${hub.url}/?lang=de#key=${HOST_KEY}`, { width: 1280, height: 720 });
  await tv.getByText("Blau").waitFor();
  await hub.command({ type: "play-bots", game: "pounce", botNames: ["Schnurri", "Minka"] });
  await expect.poll(() => textsOf(tv, ".player-name")).toEqual(["Schnurri", "Gelb", "Minka", "Blau"]);
  expect(await tv.locator(".dock .playing-card").count()).toBe(0);
  await inspect(tv, "dock-hidden");
  await tap(tv.getByRole("button", { name: "Karten von Blau" }));
  await tap(tv.getByRole("button", { name: "Küche" }));
  await tv.locator(".dock .playing-card").first().waitFor({ state: "detached" });
  expect((await hub.must("seats/4")).choice).toBe("kitchen");
});

it("ends the card wizard when the doctor is opened, and takes a deleted evening off every page", async () => {
  const hub = await testHub();
  await hub.must("enrolment", { cards: ["bruno"] });
  const host = await open(`${hub.url}/doctor#key=${HOST_KEY}`, PHONE);
  await hub.when(({ paused }) => !paused);

  await hub.newPounce();
  for (let round = 0; round < 4; round++) {
    await hub.toCall({ 1: "attic", 3: "attic" });
    await hub.slap({ 1: 0 });
  }
  await hub.command({ type: "lobby" });
  for (const seat of [1, 3]) await hub.command({ type: "free-seat", seat });
  await tap(host.getByRole("link", { name: "History" }));
  const pages = [host, await open(hub.url)];
  for (const page of pages) await page.getByText("Ann").first().waitFor();
  await hub.must(`evenings/${(await hub.must("evenings"))[0]}`, undefined, { method: "DELETE" });
  for (const page of pages) await expect.poll(() => page.getByText("Ann", { exact: true }).count()).toBe(0);
});
