import { expect, it } from "vitest";
import { inspect, PHONE, tap, textsOf, useBrowser } from "../support/browser.js";
import { HOST_KEY, REACTION_MS, testHub, TWO_PLAYERS } from "../support/hub.js";

const open = useBrowser();

const csvOf = (count) =>
  [
    "question;answer;wrong 1;wrong 2",
    ...Array.from({ length: count }, (_, index) => `What is ${index} and 100?;Sum ${index + 100};Seven;Nine`),
  ].join("\r\n");

async function phoneFor(hub, seat, name) {
  const { token } = await hub.must(`seats/${seat}/claim`, { name });
  return open(`${hub.url}/seat#token=${token}`, PHONE);
}

it("plays ten questions from a file, by buttons and by a phone, judged on the host's phone", async () => {
  const hub = await testHub();
  await hub.ready();
  const phone = await phoneFor(hub, 2, "Ben");
  await hub.emulator.press([{ button: 1 }, { button: 3, afterMicros: 700_000 }]);
  await hub.when(({ players }) => players.length === 3);
  const [tv, host] = [await open(hub.url), await open(`${hub.url}/host#key=${HOST_KEY}`, PHONE)];
  await host.locator("new-match-form select").first().selectOption("quiz");
  await host
    .locator("file-import input[type=file]")
    .setInputFiles({ name: "q.csv", mimeType: "text/csv", buffer: Buffer.from(csvOf(10)) });
  await tap(host.getByRole("button", { name: "Import 10" }));
  await host.getByText("10 questions are loaded").waitFor();
  await tap(host.getByRole("button", { name: "Start" }));

  for (let index = 0; index < 10; index++) {
    await host.getByText(`Answer: Sum ${index + 100}`).waitFor();
    await phone.waitForFunction(() => !document.querySelector(".notes .notice"));
    await tap(host.getByRole("button", { name: "Open the buzzers" }));
    await tv.getByText("Slap if you know").waitFor();
    await hub.wait(REACTION_MS);
    if (index % 2 === 0) await hub.emulator.press([{ button: 3 }, { button: 1, afterMicros: 40 }]);
    else await phone.locator("[data-button]").click();
    await tv.getByText(index % 2 === 0 ? "Green answers" : "Ben answers").waitFor();
    if (index === 2) {
      await expect.poll(() => textsOf(tv, ".buzz-order small")).toEqual(["First", "+40 µs"]);
      await tap(host.getByRole("button", { name: "Wrong" }));
      await tv.getByText("Red answers").waitFor();
      for (const [name, page] of Object.entries({ tv, host, phone })) await inspect(page, `quiz-${name}`);
      expect([await tv.content(), await phone.content()].join()).not.toContain("Answer: ");
    }
    await tap(host.getByRole("button", { name: "Right" }));
  }
  await tv.getByText("Victory for Ben").waitFor();
  expect(await textsOf(tv, ".score")).toEqual(["1", "5", "4"]);
}, 400_000);

it("runs itself on phones, with no board and no host", async () => {
  const hub = await testHub({ board: "none" });
  await hub.must("games/quiz/sheet", csvOf(2), { headers: { "content-type": "text/csv" } });
  const [ann, cy, tv] = [await phoneFor(hub, 1, "Ann"), await phoneFor(hub, 3, "Cy"), await open(hub.url)];
  await hub.when(({ players }) => players.every(({ pad }) => pad));
  await inspect(tv, "lobby-phones");
  await hub.command({ type: "new-game", game: "quiz", players: TWO_PLAYERS });
  const answer = async (phone, name) => {
    const choice = phone.getByRole("button", { name });
    await choice.waitFor();
    await hub.wait(REACTION_MS);
    await choice.click();
  };
  await answer(ann, "Seven");
  await answer(cy, "Sum 100");
  await tv.getByText("A point for Cy").waitFor();
  await hub.command({ type: "pause" });
  await inspect(tv, "quiz-choices-tv");
  await inspect(cy, "quiz-choices-phone");
  await hub.command({ type: "resume" });
  await answer(cy, "Sum 101");
  expect((await hub.phase("over")).view.scores).toEqual({ 1: 0, 3: 2 });
});
