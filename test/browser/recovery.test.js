import { expect, it } from "vitest";
import { inspect, openTab, PHONE, tap, textsOf, useBrowser } from "../support/browser.js";
import { HOST_KEY, hubProcess, testHub } from "../support/hub.js";
import { freePort, scratchFolder, until } from "../support/scratch.js";

const open = useBrowser();

it("says that it is stale within three seconds of a silent hub, and recovers by itself", async () => {
  const flags = ["--port", String(await freePort()), "--data", scratchFolder()];
  const hub = await hubProcess(flags);
  const { token } = await hub.must("seats/1/claim", { name: "Ann" });
  await hub.newPounce();
  const phone = await open(`${hub.url}/seat#token=${token}`, PHONE, {
    beforeLoad: (page) => page.clock.install(),
  });
  await phone.locator(".playable").first().waitFor();

  // Frozen, so that no socket closes. The three seconds are the page's own, not the test's.
  hub.child.kill("SIGSTOP");
  await phone.clock.pauseAt((await phone.evaluate(() => Date.now())) + 100);
  await phone.clock.runFor(2900);
  expect(await phone.locator(".stale").count()).toBe(1);
  await phone.clock.resume();
  await inspect(phone, "phone-stale");

  await hub.stop();
  await hubProcess(flags);
  await phone.locator(".stale").waitFor({ state: "detached" });
  await tap(phone.getByRole("button", { name: "Attic" }));
  await expect.poll(async () => (await hub.must("seats/1")).choice).toBe("attic");
});

it("sounds a call once, not again after a reload, and not at all when muted", async () => {
  const hub = await testHub();
  const countNotes = (page) =>
    page.addInitScript(() => {
      window.notes = 0;
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...args) {
        // The music loops.
        if (!this.loop) window.notes++;
        start.apply(this, args);
      };
    });
  const tv = await open(hub.url, undefined, { beforeLoad: countNotes, reducedMotion: "no-preference" });
  const notes = () => tv.evaluate(() => window.notes);
  const unlock = async () => {
    await tap(tv.locator(".prompt"));
    await tv.getByText("for sound").waitFor({ state: "detached" });
  };
  await hub.newPounce({ slapWindowMs: 60_000 });
  await unlock();
  await hub.toCall({ 1: "attic", 3: "kitchen" });
  await tv.locator(".phase-slapping .call").waitFor();
  expect(await notes()).toBeGreaterThan(0);

  await tv.reload();
  await tv.locator(".phase-slapping .call").waitFor();
  await unlock();
  expect(await notes()).toBe(0);

  await tv.getByRole("button", { name: "Mute" }).press("Enter");
  await tv.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      window.moved = [...(window.moved ?? []), this.className];
      return animate.apply(this, args);
    };
  });
  await hub.slap({ 1: 0, 3: 0 });
  await expect.poll(() => tv.evaluate(() => window.moved)).toEqual(["tile", "tile"]);
  expect(await notes()).toBe(0);
});

it("lets the host in by held buttons, and hands a seat from one phone to another", async () => {
  const hub = await testHub();
  const { token } = await hub.must("seats/1/claim", { name: "Ann" });
  const phone = await open(`${hub.url}/seat#token=${token}`, PHONE);
  const host = await open(`${hub.url}/host`, PHONE);
  await host.getByRole("button", { name: "Let me in" }).waitFor();
  await inspect(host, "host-locked");
  await tap(host.getByRole("button", { name: "Let me in" }));
  for (const step of [1, 2, 3, 4]) {
    const { seat: button, text } = (await hub.when(({ requests }) => requests[0]?.text.params.step === step))
      .requests[0];
    await host.getByText(text.params.word).waitFor();
    await until(() => hub.emulator.outputs.lamps.join() === String(button));
    await hub.emulator.press([{ button, holdMs: 1600 }]);
  }

  await hub.newPounce();
  await openTab(host, "People");
  await tap(host.getByText("Hand over a seat"));
  await host.locator(".hand-over").getByLabel("Red: name").fill("Dee");
  await tap(host.getByRole("button", { name: "Hand over" }).first());
  await phone.getByText("You no longer have a seat.").waitFor();
  const newcomer = await open(await host.locator(".hand-over a").getAttribute("href"), PHONE);
  await expect.poll(() => textsOf(newcomer, ".own-seat h1")).toEqual(["Dee"]);
  await inspect(host, "host-hand-over");
});

it("takes a guest from the waiting list to a seat without a reload", async () => {
  const hub = await testHub();
  await hub.newPounce();
  const phone = await open(`${hub.url}/seat`, PHONE);
  await phone.getByLabel("Your name").fill("Dee");
  await tap(phone.getByRole("button", { name: "Join the waiting list" }));
  await phone.getByText("Dee, you are number 1").waitFor();
  await inspect(phone, "phone-waiting");
  for (let round = 0; round < 4; round++) {
    await hub.toCall({ 1: "attic", 3: "attic" });
    await hub.slap({ 1: 0 });
  }
  await hub.command({ type: "rematch" }, HOST_KEY);
  await tap(phone.getByRole("button", { name: "Attic" }));
  await expect.poll(async () => (await hub.must("seats/2")).choice).toBe("attic");
});

it("lets a waiting guest take a seat that was joined by button, and leave it again", async () => {
  const hub = await testHub();
  await hub.ready();
  await hub.emulator.press([{ button: 1 }]);
  await hub.when(({ players }) => players.length === 1);
  const { token } = await hub.must("waiting", { name: "Dee" });
  const phone = await open(`${hub.url}/seat#token=${token}`, PHONE);
  await tap(phone.getByRole("button", { name: "Red" }));
  await hub.when(({ requests }) => requests?.length > 0);
  await hub.wait(600);
  await hub.emulator.press([{ button: 1, holdMs: 1700 }]);
  await phone.getByText("You are in!").waitFor();
  expect(await hub.state()).toMatchObject({ players: [{ seat: 1, name: "Dee", phone: true }], guests: [] });
  await inspect(phone, "phone-seated");
  await tap(phone.getByRole("button", { name: "Leave" }));
  await phone.getByLabel("Your name").waitFor();
  expect((await hub.state()).players).toEqual([]);
  const notice = phone.getByText("You no longer have a seat.");
  expect(await notice.count()).toBe(0);

  await phone.getByLabel("Your name").fill("Dee");
  await tap(phone.getByRole("button", { name: "Red" }));
  await phone.getByText("You are in!").waitFor();
  await hub.command({ type: "free-seat", seat: 1 });
  await expect.poll(() => notice.count()).toBe(1);
});
