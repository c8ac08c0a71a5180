import { expect, it } from "vitest";
import { inspect, openTab, PHONE, tap, textsOf, useBrowser } from "../support/browser.js";
import { HOST_KEY, hubProcess } from "../support/hub.js";
import { freePort, scratchFolder } from "../support/scratch.js";

const open = useBrowser();
const COLOURS = ["Red", "Yellow", "Green", "Blue", "Purple"];
/** As the screens show them. The second Sam types the same name as the first. */
const GUESTS = ["Ann", "Sam", "Cy", "Dee", "Eve", "Sam (2)", "Gus", "Hal"];

it(
  "seats eight guests over three matches, with a hand-over, a walk-away and a killed hub",
  { timeout: 600_000 },
  async () => {
    const flags = ["--port", String(await freePort()), "--data", scratchFolder()];
    let hub = await hubProcess(flags);
    const tv = await open(hub.url, { width: 1280, height: 720 });
    const host = await open(`${hub.url}/host#key=${HOST_KEY}`, PHONE);
    const phones = {};
    for (const [index, guest] of GUESTS.entries()) {
      const phone = (phones[guest] = await open(`${hub.url}/seat`, PHONE));
      await phone.getByLabel("Your name").fill(guest.slice(0, 3));
      await tap(phone.getByRole("button", { name: COLOURS[index] ?? "Join the waiting list" }));
      await phone.getByRole("button", { name: "Leave" }).waitFor();
    }

    let seated;
    async function expectPlaces(nowSeated, waiting, headings = {}) {
      seated = nowSeated;
      await expect.poll(() => textsOf(tv, ".player-name")).toEqual(seated);
      await expect
        .poll(async () => (await textsOf(tv, "footer .waiting")).join().replace(" and ", ", "))
        .toBe(`Waiting: ${waiting.join(", ")}`);
      for (const [guest, phone] of Object.entries(phones)) {
        const place = waiting.indexOf(guest) + 1;
        const heading = seated.includes(guest)
          ? guest
          : place
            ? `${guest}, you are number ${place} on the waiting list.`
            : "Take a seat";
        await expect.poll(() => textsOf(phone, "main h1")).toEqual([headings[guest] ?? heading]);
        if (seated.includes(guest))
          await phone.locator(`.own-seat.${COLOURS[seated.indexOf(guest)].toLowerCase()}`).waitFor();
        else expect(await phone.locator(".playing-card").count()).toBe(0);
      }
    }
    async function expectHands() {
      for (const [index, guest] of seated.entries()) {
        const cards = () =>
          phones[guest]
            .locator(".playing-card [data-card]")
            .evaluateAll((all) => all.map(({ dataset }) => dataset.card));
        await expect.poll(cards).toEqual((await hub.must(`seats/${index + 1}`)).hand);
      }
    }
    async function start(game, fields) {
      await host.getByLabel(/^\s*Game/).selectOption(game);
      await host.locator("new-match-form details").evaluate((details) => (details.open = true));
      if (game === "pounce")
        await host.locator("new-match-form select:has([value=seats])").selectOption("seats");
      for (const [label, value] of Object.entries(fields)) await host.getByLabel(label).fill(String(value));
      await tap(host.getByRole("button", { name: "Start" }));
      await hub.when((state) => state.game === game && !state.isOver);
    }
    async function pounceRound(winner, absent) {
      const { rules, players } = await hub.phase("choosing");
      for (const [index, guest] of seated.entries()) {
        const room = guest === winner ? "Attic" : "Kitchen";
        // On a slow computer, four phones in turn would try the table's patience too.
        if (rules.idleMs === 0) await tap(phones[guest].getByRole("button", { name: room }));
        else if (guest !== absent && !players[index].hasChosen)
          await hub.command({ type: "choose", seat: index + 1, room: room.toLowerCase() });
      }
      if (absent) await tv.getByText(`The table moves for ${absent}`).waitFor();
      await hub.phase("slapping");
      const { phase } = await hub.slap({ [seated.indexOf(winner) + 1]: 0 });
      if (phase === "result") await tap(host.getByRole("button", { name: "Next round" }));
    }
    const PATIENT = { "Bruno time": 0.2, "Result time": 600, Patience: 0 };

    await expectPlaces(["Ann", "Sam", "Cy", "Dee", "Eve"], ["Sam (2)", "Gus", "Hal"]);
    await start("pounce", PATIENT);
    await pounceRound("Sam");
    await openTab(host, "People");
    await tap(host.getByText("Hand over a seat"));
    await host
      .locator(".hand-over")
      .getByLabel("Green: played by")
      .selectOption({ label: "Gus, on a phone" });
    await tap(host.getByRole("button", { name: "Hand over" }).nth(2));
    await openTab(host, "Play");
    await expectPlaces(["Ann", "Sam", "Gus", "Dee", "Eve"], ["Sam (2)", "Hal"]);
    await phones.Cy.getByText("You no longer have a seat.").waitFor();
    for (let round = 0; round < 3; round++) await pounceRound("Sam");
    await expectPlaces(seated, ["Sam (2)", "Hal"], {
      "Sam (2)": "Sam (2), you are next: sit at red.",
      Hal: "Hal, you are next: sit at green.",
    });
    await phones.Ann.getByText("Sam (2) takes your seat").waitFor();
    await inspect(tv, "guests-next-up");
    await inspect(phones.Ann, "guests-gives-way");
    await inspect(phones.Hal, "guests-next");
    await inspect(host, "guests-host");

    await start("monster-pups", { Patience: 0 });
    await expectPlaces(["Sam (2)", "Sam", "Hal", "Dee", "Eve"], ["Ann", "Gus"]);
    await expectHands();
    for (let state = await hub.state(); !state.isOver;) {
      const { turn, moveCount } = state;
      if (moveCount === 4) {
        await hub.stop("SIGKILL");
        await tv.locator(".stale").waitFor();
        hub = await hubProcess(flags);
        for (const page of [tv, ...Object.values(phones)])
          await page.locator(".stale").waitFor({ state: "detached" });
        await expectPlaces(seated, ["Ann", "Gus"]);
        await expectHands();
      }
      const { playable, canDraw } = await hub.must(`seats/${turn}`);
      const move =
        playable.length > 0 ? { type: "play", card: playable[0] } : { type: canDraw ? "draw" : "pass" };
      // Twice round the table by phone, and the rest by command.
      if (moveCount < 10)
        await tap(
          phones[seated[turn - 1]].locator(
            move.card ? `.playable [data-card="${move.card}"]` : "button.primary:enabled",
          ),
        );
      else await hub.command({ ...move, seat: turn });
      state = await hub.when((next) => next.moveCount > moveCount);
    }
    const pupsWinner = seated[(await hub.state()).winners[0] - 1];
    await expect.poll(() => textsOf(tv, ".champion")).toEqual([pupsWinner]);

    // Sam, Dee and Eve have sat longest, and the winner stays.
    const leavers = ["Sam", "Dee", "Eve"].filter((guest) => guest !== pupsWinner).slice(0, 2);
    await tap(host.getByRole("button", { name: "Back to the lobby" }));
    await expectPlaces(
      seated.map((guest) => ["Ann", "Gus"][leavers.indexOf(guest)] ?? guest),
      leavers,
    );
    const victories = { Sam: 1, [pupsWinner]: pupsWinner === "Sam" ? 2 : 1 };
    const rowsOf = () =>
      Object.entries(victories)
        .map(([guest, count]) => `${guest} ${count}`)
        .sort();
    const expectLeaderboard = () =>
      expect
        .poll(async () =>
          (await textsOf(tv, ".leaderboard tbody tr")).filter((row) => !row.endsWith(" 0")).sort(),
        )
        .toEqual(rowsOf());
    await expectLeaderboard();

    await start("pounce", { ...PATIENT, Patience: 12 });
    await pounceRound("Sam (2)", "Hal");
    await pounceRound("Sam (2)", "Hal");
    await tv.getByText("Away: a bot plays").waitFor();
    await inspect(tv, "guests-away");
    await inspect(phones.Hal, "guests-away-phone");
    await tap(phones.Hal.getByRole("button", { name: "I am here" }));
    await tv.getByText("Away: a bot plays").waitFor({ state: "detached" });
    while (!(await hub.state()).isOver) await pounceRound("Sam (2)");
    victories["Sam (2)"] = (victories["Sam (2)"] ?? 0) + 1;
    await hub.command({ type: "lobby" });
    await expectLeaderboard();
    await inspect(tv, "guests-lobby");
  },
);
