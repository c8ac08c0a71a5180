import { chromium } from "playwright-core";
import { findProgram } from "../support/programs.js";
import { onCleanUp } from "../support/scratch.js";

export const FRAME_MS = 1000 / 60;
export const TV = { viewport: { width: 1280, height: 720 } };

export async function launchBrowser() {
  const browser = await chromium.launch({
    executablePath: findProgram("chromium-headless-shell"),
    args: ["--disable-gpu", "--no-proxy-server"],
  });
  onCleanUp(() => browser.close());
  return browser;
}

export const SLOWING = 6;

/** A stand-in for a Pi. */
export const slowDown = async (page, rate = SLOWING) =>
  (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
