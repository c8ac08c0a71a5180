import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect } from "vitest";
import { REPEAT_MS } from "#hub/protocol/prompts.js";
import { IS_SOAK, KEEPS_PICTURES } from "./depth.js";
import { takeFairShare } from "./fair-share.js";
import { findProgram } from "./programs.js";
import { onCleanUp, outputPath } from "./scratch.js";

export const TV = { width: 1920, height: 1080 };
export const PHONE = { width: 390, height: 800 };

/** Not localhost, which browsers treat as secure; a party's pages get no secure-context APIs. */
export const LAN_NAME = `${hostname().split(".")[0].toLowerCase()}.local`;

export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const args = [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND`,
    ];
    browser = await chromium.launch({ executablePath: findProgram("chromium-headless-shell"), args });
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    takeFairShare(processInfo.find(({ type }) => type === "browser").id);
  });
  afterAll(() => browser.close());

  /** Each page is a device of its own. A script error or a breach of the security policy fails the test. */
  return async function open(url, viewport = TV, { beforeLoad, ...options } = {}) {
    const context = await browser.newContext({
      viewport,
      reducedMotion: "reduce",
      locale: "en-GB",
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.setDefaultTimeout(25_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) ||
        new URL(request.url()).hostname === LAN_NAME ||
        faults.push(`Fetched ${request.url()}`),
    );
    onCleanUp(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await beforeLoad?.(page);
    await page.goto(url.replace("127.0.0.1", LAN_NAME));
    return page;
  };
}

function layoutFaults() {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["The page scrolls sideways"] : [];
  const stage = document.querySelector(".stage");
  if (!stage) return faults;
  if (document.documentElement.scrollHeight > innerHeight) faults.push("The table screen scrolls");
  for (const element of stage.querySelectorAll(
    ".player, .pile, .prompt p, .photo-finish, .discard-board .card, footer > p",
  )) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1)
      faults.push(`Off the screen: ${element.className}`);
  }
  return faults;
}

const lastTapsMs = new WeakMap();

/** A click by someone who means it. Pages take a quicker one in the same place for half of a double tap. */
export async function tap(locator, options) {
  await sleep(Math.max(0, (lastTapsMs.get(locator.page()) ?? -Infinity) + REPEAT_MS - performance.now()));
  await locator.click(options);
  lastTapsMs.set(locator.page(), performance.now());
}

export const openTab = (page, name) => tap(page.getByRole("tab", { name }));

/** Says yes to the question that the page is asking. */
export const agree = (page) => tap(page.locator(".question .primary"));

/** The stage's parts come a frame or a few after its frame. */
export const whenDrawn = (page) => page.locator("body:not([aria-busy])").waitFor({ state: "attached" });

/** Checks that the page fits. A soak run also has axe find nothing. */
export async function inspect(page, name) {
  await whenDrawn(page);
  await page.evaluate(() => document.fonts.ready);
  if (KEEPS_PICTURES) await page.screenshot({ path: outputPath(`${name}.png`), fullPage: true });
  expect(await page.evaluate(layoutFaults), name).toEqual([]);
  if (IS_SOAK) expect(await axeFaults(page), name).toEqual([]);
}

export async function axeFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

export async function textsOf(page, selector) {
  await whenDrawn(page);
  return (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
}

/** A photo finish, as each player's name and figure, whether figures are shown or not. */
export async function lanesOf(page) {
  await whenDrawn(page);
  return (await page.locator(".photo-finish li").allTextContents()).map((text) =>
    text.replace(/\s+/g, " ").trim(),
  );
}
