// Every control on every page, tapped twice 250 ms apart, in every phase.
import { expect, it } from "vitest";
import { PHONE, useBrowser, whenDrawn } from "../support/browser.js";
import { HOST_KEY, testHub } from "../support/hub.js";

const open = useBrowser();
const GAP_SECONDS = 0.25;
const CONTROLS = ":is(button:enabled, summary, input[type=checkbox]):not(.pads *, .deck > :nth-child(n + 3))";
const PATIENT = { caller: "dealer", brunoMs: 600_000, resultMs: 600_000, slapWindowMs: 60_000 };

/** Each leaves the table in one phase. The players stay who they are, so that the phone keeps its seat. */
function scenesAt(hub) {
  const players = [1, 3].map((seat) => ({ seat, name: seat === 1 ? "Ann" : "Cy" }));
  const start = (game, rules, more) =>
    hub.command({ type: "new-game", game, players, rules, seed: "taps 2", ...more });
  const pounce = (rules, more) => start("pounce", { ...PATIENT, ...rules }, more);
  const inAttic = { 1: "attic", 3: "attic" };
  const toBruno = async (rules) => {
    await pounce({ catCards: "dealt", ...rules });
    return (await hub.state()).bruno;
  };
  const toVerdict = async (rules, more, slaps = { 1: 0 }) => {
    await pounce(rules, more);
    await hub.toCall(inAttic);
    await hub.slap(slaps);
  };
  return {
    lobby: async () => (await pounce(), hub.command({ type: "lobby" })),
    choosing: () => pounce(),
    bruno: async () => expect(await toBruno()).toBe(1),
    ready: async () => hub.command({ type: "close-room", seat: await toBruno(), room: null }),
    slapping: async () => (await pounce(), hub.toCall(inAttic)),
    asking: () => toVerdict({ layout: "rooms" }, {}, { 5: 0 }),
    result: () => toVerdict(),
    over: () => toVerdict({}, { practice: true }),
    paused: async () => (await pounce(), hub.command({ type: "pause" })),
    "pups on phones": () => start("monster-pups", { mustPlay: false }),
    "pups with cards": async () => {
      await start("monster-pups", { hands: "cards" });
      await hub.command({ type: "enter-card", card: "pup:red:1" });
    },
  };
}

/** Notes in the page every change that it asks for, and every click that gets as far as a control. */
const watchEffects = (page) =>
  page.addInitScript(() => {
    window.effects = { count: 0, requests: 0, pending: 0 };

    window.print = () => {};
    const { fetch } = window;
    window.fetch = (url, options) => {
      if (options.method === "GET") return fetch(url, options);
      window.effects.requests++;
      window.effects.pending++;
      return fetch(url, options).finally(() => window.effects.pending--);
    };
    document.addEventListener(
      "click",
      ({ target }) => target.closest("button, a, summary, input[type=checkbox]") && window.effects.count++,
      { capture: true },
    );
  });

async function sweep(hub, page, scenes) {
  const protocol = await page.context().newCDPSession(page);
  // The taps carry their own times, so the test can wait between them for the page to change under the finger.
  let atSeconds = Date.now() / 1000;
  const tap = async ({ x, y }, afterSeconds) => {
    const event = { x, y, button: "left", clickCount: 1, timestamp: (atSeconds += afterSeconds) };
    for (const type of ["mousePressed", "mouseReleased"])
      await protocol.send("Input.dispatchMouseEvent", { ...event, type });
    await page.waitForFunction(() => window.effects.pending === 0);
    await drawn();
    return page.evaluate(() => window.effects);
  };
  const drawn = () =>
    expect
      .poll(
        async () =>
          hub.table.state.seq - (await page.evaluate(() => Number(document.documentElement.dataset.seq))),
      )
      .toBe(0)
      .then(() => whenDrawn(page));
  const tried = new Set();
  for (const [name, setUp] of Object.entries(scenes)) {
    let seq;
    for (;;) {
      const isAsking = await page.locator(".question").isVisible();
      if (hub.table.state.seq !== seq && !isAsking) await setUp(page);
      if (!isAsking) ({ seq } = hub.table.state);
      await drawn();
      const control = await page.evaluate(
        ([selector, scene, done]) => {
          // What is outside the game's own controls is the same in every phase.
          const labelOf = (each) =>
            [
              each.closest("new-match-form, [slot=tab] ~ [slot=tab], [slot=panel] ~ [slot=panel]")
                ? ""
                : scene,
              each.ariaLabel ?? each.closest("label, button, summary").textContent,
            ]
              .join(" ")
              .replace(/\s+/g, " ");
          const question = document.querySelector(".question");
          const next = question
            ? question.querySelector(".primary")
            : [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)]
                .filter((each) => each.checkVisibility() && !done.includes(labelOf(each)))
                .toSorted((a, b) => (a.slot === "tab") - (b.slot === "tab"))[0];
          for (const cover of document.querySelectorAll(":is(.rule-book, .options)[open]"))
            cover.open = cover.contains(next);
          next?.scrollIntoView({ block: "center" });
          const { x, y, width, height } = next?.getBoundingClientRect() ?? {};
          return (
            next && {
              label: labelOf(next),
              x: x + width / 2,
              y: y + height / 2,
              repeats: "repeats" in next.dataset,
            }
          );
        },
        [CONTROLS, name, [...tried]],
      );
      if (!control) break;
      tried.add(control.label);
      if (/Leave|Free Ann|Hand over$/.test(control.label))
        await page.route("**/api/{me,commands}", (route) =>
          route.request().method() === "GET" ? route.continue() : route.fulfill({ json: {} }),
        );
      // The last control's refusal may lie over this one.
      await page.waitForFunction(({ x, y }) => !document.elementFromPoint(x, y).closest(".pinned"), control);
      const before = await page.evaluate(() => window.effects);
      const once = await tap(control, 1);
      const twice = await tap(control, GAP_SECONDS);
      await page.unrouteAll();
      expect(once.count, control.label).toBeGreaterThan(before.count);
      expect(twice.requests - once.requests, control.label).toBe(
        control.repeats ? once.requests - before.requests : 0,
      );
      if (!control.repeats) expect(twice.count, control.label).toBe(once.count);
    }
  }
  return page.evaluate(() => window.effects.requests);
}

function jobScenes(hub, path, body) {
  const stopButton = (page) => page.getByRole("button", { name: "Stop" });
  return {
    idle: (page) =>
      hub.call(path, { method: "DELETE" }).then(() => stopButton(page).waitFor({ state: "detached" })),
    running: (page) => hub.call(path, { body }).then(() => stopButton(page).waitFor()),
  };
}

const PAGES = [
  ["/seat", (scenes) => scenes],
  ["/host", (scenes) => scenes],
  ["/", ({ lobby, choosing, result, "pups on phones": pups }) => ({ lobby, choosing, result, pups })],
  ["/doctor", (_scenes, hub) => jobScenes(hub, "doctor", {})],
  [
    "/cards",
    (_scenes, hub) => jobScenes(hub, "enrolment", { cards: ["bruno", "room:attic", "room:lounge"] }),
  ],
];

it.each(PAGES)("takes a double tap for one on %s", async (path, scenesOf) => {
  const hub = await testHub();
  await hub.ready();
  const token = path === "/seat" && (await hub.must("seats/1/claim", { name: "Ann" }, { key: null })).token;
  for (const name of ["Fay", "Gus"]) await hub.must("waiting", { name });
  const link = `${hub.url}${path}#${token ? `token=${token}` : `key=${HOST_KEY}`}`;
  const page = await open(link, path === "/" ? undefined : PHONE, { beforeLoad: watchEffects });
  expect(await sweep(hub, page, scenesOf(scenesAt(hub), hub))).toBeGreaterThan(1);
});
