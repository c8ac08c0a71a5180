// Walks /gallery. SCREENS=pattern picks some.
import { beforeAll, expect, it } from "vitest";
import { SHIPPED_LANGUAGES } from "#hub/protocol/languages.js";
import { NAMES } from "../gallery/people.js";
import { axeFaults, PHONE, useBrowser, whenDrawn } from "../support/browser.js";
import { IS_SOAK, IS_THOROUGH, KEEPS_PICTURES } from "../support/depth.js";
import { serveGallery } from "../gallery/serve.js";
import { outputPath } from "../support/scratch.js";
import { flashFaults, textFaults } from "../support/text-faults.js";

const open = useBrowser();
let gallery;
beforeAll(async () => {
  gallery = await serveGallery();
  return gallery.stop;
});

const SIZES = {
  tv: { "720p": { width: 1280, height: 720 }, "4k": { width: 3840, height: 2160 } },
  phone: {
    phone: { width: 360, height: 740 },
    narrow: { width: 320, height: 568 },
    sideways: { width: 667, height: 340 },
  },
};
/** Of the screen's height. */
const SMALLEST_ON_TV = 0.02;
/** Its sentences are the longest, in sum. CI tries the others at the smallest size, and a soak run at every size. */
const LONGEST_LANGUAGE = "fr";

async function faultsOf(page, device, size) {
  await page.setViewportSize(size);
  await whenDrawn(page);
  await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
  return page.evaluate(textFaults, {
    names: NAMES,
    smallestPx: device === "tv" ? SMALLEST_ON_TV * size.height : 0,
  });
}

/** A box or a field counts with the label that works it. */
const smallTargets = () =>
  [...document.querySelectorAll("button, a.button, summary, select, input")]
    .filter((each) => each.checkVisibility() && !each.closest("#gallery-language"))
    .map((each) => each.closest("label") ?? each)
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(
      (each) =>
        `Under 44 px (${each.offsetWidth} × ${each.offsetHeight}): ${each.outerHTML.replace(/<!--.*?-->/g, "").slice(0, 70)}`,
    );

async function speak(page, language) {
  await page.locator("#gallery-language select").selectOption(language, { force: true });
  await page.locator(`html[lang=${language}]`).waitFor({ state: "attached" });
}

it.each(["tv", "phone"])(
  "draws every %s screen whole, legible and accessible",
  { timeout: IS_SOAK ? 3_600_000 : 900_000 },
  async (device) => {
    const page = await open(`${gallery.url}/gallery?lang=${LONGEST_LANGUAGE}`, PHONE, {
      reducedMotion: "no-preference",
    });
    await page.locator("nav a").first().waitFor();
    const links = await page
      .locator(`a[data-device=${device}]`)
      .evaluateAll((all) => all.map(({ href, text }) => ({ href, name: text })));
    expect(links.length).toBeGreaterThan(20);
    const [firstSize] = Object.values(SIZES[device]);
    const smallest = SIZES[device].narrow ?? firstSize;
    const faults = [];
    for (const { href, name } of links.filter(({ name }) => name.match(process.env.SCREENS ?? ""))) {
      const note = (where, found) => faults.push(...found.map((fault) => `${name}, ${where}: ${fault}`));
      await page.emulateMedia({ reducedMotion: "no-preference" });
      await page.setViewportSize(firstSize);
      await page.goto(href, { waitUntil: "commit" });
      await page.locator("#gallery-language select").waitFor({ state: "attached" });
      note("moving", await page.evaluate(flashFaults));
      await page.emulateMedia({ reducedMotion: "reduce" });
      note(
        "still",
        await page.evaluate(() =>
          document
            .getAnimations()
            .filter(({ animationName }) => animationName !== "run-out")
            .map(({ animationName }) => `Moves: ${animationName}`),
        ),
      );

      if (device === "phone") note("touch", await page.evaluate(smallTargets));
      if (IS_THOROUGH) note("axe", await axeFaults(page));
      const languages = SHIPPED_LANGUAGES.filter((other) => IS_THOROUGH && other !== LONGEST_LANGUAGE);
      for (const language of [LONGEST_LANGUAGE, ...languages]) {
        await speak(page, language);
        for (const [sizeName, size] of Object.entries(SIZES[device])) {
          if (language !== LONGEST_LANGUAGE && size !== smallest && !IS_SOAK) continue;
          note(`${language} ${sizeName}`, await faultsOf(page, device, size));
          if (KEEPS_PICTURES)
            await page.screenshot({ path: outputPath(`gallery/${name}-${language}-${sizeName}.png`) });
        }
      }
    }
    expect(faults.length, faults.map((fault) => `\n@${fault}`).join("")).toBe(0);
  },
);

it("marks the pile of a wrong slap, but not an empty pile that a winner brushed", async () => {
  const shown = async (screen) => {
    const page = await open(`${gallery.url}/gallery`);
    await page.goto(
      await page.locator("a[data-device=tv]", { hasText: screen }).evaluate(({ href }) => href),
    );
    await page.locator("#gallery-language").waitFor({ state: "attached" });
    const note = await page.locator(".player[data-seat='1'] .note").textContent();
    const marked = await page
      .locator(".pile:has(.strays)")
      .evaluateAll((piles) => piles.map(({ dataset }) => dataset.room));
    return { note, marked };
  };
  expect(await shown("wrong-pile")).toEqual({
    note: expect.stringContaining("wrong pile"),
    marked: ["lounge"],
  });
  expect(await shown("empty-pile")).toEqual({ note: expect.stringContaining("Got it"), marked: [] });
});

it("would notice text that is cut off, overlaps, is too small or flashes", async () => {
  const page = await open("about:blank", PHONE, { reducedMotion: "no-preference" });
  await page.setContent(`<style>@keyframes blink { to { opacity: 0.5 } } p { white-space: nowrap; margin: 0 }</style>
    <p style="width: 20px; overflow: hidden">Too wide</p>
    <p style="width: 90px; overflow: hidden; text-overflow: ellipsis">${NAMES[0]}</p>
    <p>Under</p><p style="margin-top: -1em">Over</p>
    <p style="font-size: 8px; animation: blink 0.2s infinite">Tiny</p>`);
  expect(await page.evaluate(textFaults, { names: NAMES, smallestPx: 10 })).toEqual([
    "Cut off: Too wide",
    "Small (8.0 px): Tiny",
    expect.stringMatching(/^Cut to a stub/),
    "Overlap: Under / Over",
  ]);
  expect(await page.evaluate(flashFaults)).toEqual(["Flashes: blink"]);
});
