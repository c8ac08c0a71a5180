import { expect, it } from "vitest";
import { SHIPPED_LANGUAGES } from "#hub/protocol/languages.js";
import { PHONE, tap, TV, useBrowser, whenDrawn } from "../support/browser.js";
import { HOST_KEY, testHub } from "../support/hub.js";

const open = useBrowser();

async function seatedHub() {
  const hub = await testHub({ board: "none" });
  const claim = async (seat, name) => (await hub.must(`seats/${seat}/claim`, { name }, { key: null })).token;
  return { hub, tokens: [await claim(1, "Ann"), await claim(2, "Ben")] };
}

/** Arrows and OK alone, steering as someone would who can see where the focus is. */
async function byRemote(locator) {
  const page = locator.page();
  const wayTo = (target) => {
    if (document.activeElement === target) return "Enter";
    const [from, to] = [document.activeElement, target].map((element) => element.getBoundingClientRect());
    if (to.top >= from.bottom) return "ArrowDown";
    if (to.bottom <= from.top) return "ArrowUp";
    return to.left > from.left ? "ArrowRight" : "ArrowLeft";
  };
  for (let presses = 0; presses < 20; presses++) {
    const key = await locator.evaluate(wayTo);
    // A quicker OK would be half of a double tap.
    if (key === "Enter") await page.waitForTimeout(500);
    await page.keyboard.press(key);
    if (key === "Enter") return;
  }
  throw new Error(`The arrows do not lead to ${locator}`);
}

it.each([
  ["a mouse", TV, tap],
  ["a TV's remote", TV, byRemote],
  ["a seated phone", PHONE, tap],
])("lets %s pick a game, another way to play it, and every switch", async (_, size, use) => {
  const { hub, tokens } = await seatedHub();
  const { key } = await hub.must("pad-key");
  const page = await open(
    size === TV ? `${hub.url}/#pads=${key}` : `${hub.url}/seat#token=${tokens[0]}`,
    size,
  );
  for (const name of [
    /^Monster-Pups/,
    /^Pounce/,
    "More",
    "First to three",
    "Bots",
    "Practice",
    "Young",
    "Young: Ben",
    /buttons only/,
    "Start",
  ]) {
    const { seq } = await hub.state();
    await use(page.getByRole("button", { name, exact: true }));
    await page.locator(`html:not([data-seq="${seq}"])`).waitFor({ state: "attached" });
    await whenDrawn(page);
  }
  expect(await hub.when(({ game }) => game)).toMatchObject({
    practice: true,
    rules: { victories: 3, catCards: "dealt" },
    players: [{ name: "Ann" }, { name: "Ben", young: true }, { bot: expect.any(String) }],
  });
});

it("has the rules on a phone in a lesson, which that phone can skip", async () => {
  const { hub, tokens } = await seatedHub();
  const phone = await open(`${hub.url}/seat#token=${tokens[0]}`, PHONE);
  await tap(phone.getByRole("button", { name: "Learn in a minute: Pounce" }));
  await phone.locator(".pad-pile").first().waitFor();
  await tap(phone.getByLabel("Rules and settings"));
  await phone.getByText("Is Bruno in your room?").waitFor();
  await tap(phone.getByLabel("Rules and settings"));
  await tap(phone.getByRole("button", { name: "Skip the lesson" }));
  expect(await hub.when(({ guided }) => !guided)).toMatchObject({ game: "pounce", practice: false });
});

it("loads only its own language, and says a file's mistakes in it", async () => {
  const { hub } = await seatedHub();
  const loaded = [];
  const beforeLoad = (page) =>
    page.on("request", (request) => loaded.push(/assets\/(\w\w)-/.exec(request.url())?.[1]));
  const page = await open(`${hub.url}/cards#key=${HOST_KEY}`, PHONE, { locale: "pl-PL", beforeLoad });
  await page.locator("file-import input[type=file]").setInputFiles({
    name: "a.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("card,uid\nnothing,04112233"),
  });
  await page.locator("td", { hasText: /wiersz/i }).waitFor();
  expect(loaded.filter((name) => SHIPPED_LANGUAGES.includes(name))).toEqual(["pl"]);
});
