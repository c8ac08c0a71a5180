// Older browsers, a translator and a USB reader, all imitated in today's Chromium.
import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { COMPAT, isTooNew } from "../support/baseline.js";
import { LAN_NAME, inspect, PHONE, tap, TV, useBrowser } from "../support/browser.js";
import { HOST_KEY, testHub } from "../support/hub.js";
import { outputPath } from "../support/scratch.js";

const open = useBrowser();

const tooNewMembers = [
  "Array",
  "Object",
  "String",
  "Promise",
  "AbortSignal",
  "SubmitEvent",
  "HTMLDialogElement",
  "URL",
].flatMap((owner) =>
  Object.entries(COMPAT.javascript.builtins[owner] ?? COMPAT.api[owner]).flatMap(([member, entry]) =>
    isTooNew(entry) ? [[owner, member.replace("_static", "")]] : [],
  ),
);

async function ageBrowser(page) {
  await page.addInitScript((members) => {
    for (const [owner, member] of members)
      for (const holder of [window[owner], window[owner].prototype]) Reflect.deleteProperty(holder, member);
    CSS.supports = (property) => property === "aspect-ratio";
  }, tooNewMembers);
  await page.route("**/*.css", async (route) => {
    const text = await (await fetch(route.request().url().replace(LAN_NAME, "127.0.0.1"))).text();
    await route.fulfill({ contentType: "text/css", body: text.replace(/cqw|dvh|:has\(/g, "unknown$&") });
  });
}

it("seats a phone and draws a match without what Chromium 94 and iOS 15 lack, and keeps the phone awake", async () => {
  const hub = await testHub();
  const tv = await open(hub.url, TV, { beforeLoad: ageBrowser });
  const beforeLoad = async (page) => {
    await ageBrowser(page);
    await page.addInitScript(
      () => (HTMLMediaElement.prototype.play = async () => (window.isKeptAwake = true)),
    );
  };
  const phone = await open(`${hub.url}/seat`, PHONE, { beforeLoad });
  await phone.getByLabel("Your name").fill("Ann");
  await tap(phone.getByRole("button", { name: "Red" }));
  await tv.getByText("Ann").waitFor();
  await hub.newPounce();
  await tap(phone.getByRole("button", { name: "Attic" }));
  await hub.when(({ players }) => players[0].hasChosen);
  const share = await tv
    .locator(".pile .caption > span")
    .first()
    .evaluate((words) => parseFloat(getComputedStyle(words).fontSize) / words.offsetWidth);
  expect([share, await phone.evaluate(() => window.isKeptAwake)]).toEqual([expect.closeTo(0.175, 2), true]);
  await inspect(tv, "older-tv");

  expect(await tv.locator(".prompt p").evaluate((prompt) => prompt.translate)).toBe(false);
  await tv.locator(".prompt p").evaluate((prompt) => (prompt.innerHTML = "<font>Translated</font>"));
  await hub.command({ type: "pause" });
  await tv.getByText("Paused").waitFor();
});

it("tells a browser that cannot read the script why it does not work", async () => {
  const hub = await testHub({ board: "none" });
  const beforeLoad = (page) =>
    page.route("**/assets/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  const [old, current] = [await open(hub.url, TV, { beforeLoad }), await open(hub.url)];
  await current.getByText("Scan the code to join").waitFor();
  expect([
    await old.getByText("Chromium 94").isVisible(),
    await current.getByText("Chromium 94").isVisible(),
  ]).toEqual([true, false]);
});

/** As a reader does it under a French keyboard: by position, with other characters, and all at once. */
const typeTag = (page, digits) =>
  page.evaluate(
    (codes) => {
      for (const code of codes)
        for (const type of ["keydown", "keyup"])
          document.body.dispatchEvent(new KeyboardEvent(type, { code, key: "é", bubbles: true }));
    },
    [...[...digits].map((digit) => (/\d/.test(digit) ? `Digit${digit}` : `Key${digit}`)), "Enter"],
  );

it("takes a USB reader's typing for a tap on the Cards page and the table screen, and a key for a key", async () => {
  const hub = await testHub();
  const cards = await open(`${hub.url}/cards#key=${HOST_KEY}`, PHONE);
  await tap(cards.getByRole("button", { name: "Enrol the missing cards" }).first());
  await cards.getByText("Tap red kitchen").waitFor();
  await typeTag(cards, "0012345678");
  await cards.getByText("Tap red bathroom").waitFor();
  await typeTag(cards, "12345ABC");
  await cards.getByText("Tap red bedroom").waitFor();
  await typeTag(cards, "0012345678");
  await cards.getByText("already the card red kitchen").waitFor();
  await inspect(cards, "cards-swap");
  await tap(cards.getByRole("button", { name: "Swap" }));
  await cards.getByText("Tap red kitchen").waitFor();
  await tap(cards.getByRole("button", { name: "Stop" }));

  const tv = await open(`${hub.url}/#key=${HOST_KEY}`);
  await tv.locator("emulator-pads").waitFor();
  await typeTag(tv, "0012345123");
  await tv.getByText("That card is not enrolled").waitFor();
  await tv.keyboard.press("Digit3", { delay: 80 });
  expect((await hub.when(({ players }) => players.length > 0)).players.map(({ seat }) => seat)).toEqual([3]);
  await hub.newPounce();
  await typeTag(tv, "0012345678");
  await expect.poll(async () => (await hub.must("seats/1")).choice).toBe("bedroom");
});

it("holds a second key back as long as the first, so that the emulated board gets their true distance", async () => {
  const hub = await testHub();
  const tv = await open(`${hub.url}/#key=${HOST_KEY}`);
  await tv.locator("emulator-pads").waitFor();
  await tv.evaluate(() => {
    const events = ["Digit1", "Digit2"].map((code) => new KeyboardEvent("keydown", { code }));
    window.firstKeyAtMs = events[0].timeStamp;
    for (const event of events) dispatchEvent(event);
  });
  const waitsMs = () =>
    tv.evaluate(() =>
      performance
        .getEntriesByName(new URL("/api/emulator/button", location.href).href)
        .map(({ startTime }) => startTime - window.firstKeyAtMs),
    );
  await expect.poll(waitsMs).toHaveLength(2);
  expect(Math.min(...(await waitsMs()))).toBeGreaterThan(45);
});

it("keeps the distances in a run of keys that was quick enough to be held back as a reader's", async () => {
  const hub = await testHub();
  const tv = await open(`${hub.url}/#key=${HOST_KEY}`);
  await tv.locator("emulator-pads").waitFor();
  await tv.evaluate(() => {
    const send = window.fetch;
    window.waitsMs = [];
    const firstAtMs = performance.now() - 1000;
    window.fetch = (url, options) => {
      if (options?.body?.includes?.('"closed":true'))
        window.waitsMs.push(performance.now() - firstAtMs - 1000);
      return send(url, options);
    };
    for (const index of [0, 1, 2])
      for (const type of ["keydown", "keyup"]) {
        const event = new KeyboardEvent(type, { code: `Digit${index + 1}` });
        dispatchEvent(Object.defineProperty(event, "timeStamp", { value: firstAtMs + index * 400 }));
      }
  });
  const waitsMs = () => tv.evaluate(() => window.waitsMs);
  await expect.poll(waitsMs).toHaveLength(3);
  const [, secondMs, thirdMs] = await waitsMs();
  expect(secondMs).toBeGreaterThan(400);
  expect(thirdMs).toBeGreaterThan(800);
});

it("prints a plate at full size, and gives its files in millimetres", async () => {
  const hub = await testHub({ board: "none" });
  const page = await open(`${hub.url}/print`, { width: 1000, height: 800 });
  await page.getByLabel("What").selectOption("plate-pads");
  await page.getByLabel("Hole").fill("28");
  await page.getByLabel("Hole").blur();
  await page.locator(".plate-tile img").first().waitFor();
  await inspect(page, "plate");
  expect(((await page.locator(".plate-tile img").first().boundingBox()).width * 25.4) / 96).toBeCloseTo(
    432,
    0,
  );
  await page.pdf({ path: outputPath("plate.pdf"), preferCSSPageSize: true });
  expect(execFileSync("pdfinfo", [outputPath("plate.pdf")], { encoding: "utf8" })).toMatch(/Pages: +3\n/);

  for (const [layout, holes] of Object.entries({ seats: 1, rooms: 5, pads: 5 })) {
    const [svg, dxf] = [
      await hub.must(`plates/${layout}/svg?holeMm=28`),
      await hub.must(`plates/${layout}/dxf?holeMm=28`),
    ];
    expect([svg.match(/ r="14"/g).length, dxf.match(/\n40\n14\n/g).length]).toEqual([holes, holes]);
    expect([svg, dxf]).toEqual([
      expect.stringMatching(/width="([\d.]+)mm".*viewBox="0 0 \1 /),
      expect.stringContaining("$INSUNITS\n70\n4\n"),
    ]);
  }
  expect((await hub.call("plates/pads/svg?holeMm=0")).body.message).toMatch(/holeMm must be at least 6/);
});
