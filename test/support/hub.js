// A whole hub, in this process or its own, and the clients that people would use on it.
import { startVenue } from "#hub/app/venue.js";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import mqtt from "mqtt";
import { SHIPPED_GAMES } from "#hub/app/games.js";
import { createHub } from "#hub/app/hub.js";
import { readyMadeUid } from "#hub/cards/card-book.js";
import { freePort, launch, LOOPBACK, onCleanUp, ROOT, scratchFolder, until } from "./scratch.js";

export const HOST_KEY = "the-host-key";
const PATIENCE_MS = 4000;
export const MAIN = join(ROOT, "dist/hub/cli/main.js");
/** A press sooner after the call than a person could make it would be a false start. */
export const REACTION_MS = 300;

export const TWO_PLAYERS = [
  { seat: 1, name: "Ann" },
  { seat: 3, name: "Cy" },
];

/** A UID for each card that the emulator's own deck does not know. */
export const uidOf = (card) => `05${readyMadeUid(card).slice(2)}`;

export function clientOf(url) {
  const call = async (
    path,
    { key = HOST_KEY, body, method = body === undefined ? "GET" : "POST", headers } = {},
  ) => {
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers: {
        ...(key && { authorization: `Bearer ${key}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    return {
      status: response.status,
      body: response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text,
    };
  };
  const must = async (path, body, options) => {
    const answer = await call(path, { body, ...options });
    if (answer.status !== 200) throw new Error(`${path} ${JSON.stringify(body)}: ${answer.body.message}`);
    return answer.body;
  };
  const client = {
    url,
    socketUrl: `${url.replace("http", "ws")}/mqtt`,
    call,
    must,
    state: () => must("state"),
    health: () => must("health"),
    command: (body, key) => must("commands", body, { key }),
    when: (check) =>
      until(async () => [await client.state()].find(check)).catch(async (error) => {
        const { phase, prompt, warnings } = await client.state();
        throw new Error(
          `Never came ${check}, but ${JSON.stringify([phase, prompt, warnings, await client.health()])}`,
          { cause: error },
        );
      }),
    phase: (...phases) => client.when(({ phase }) => phases.includes(phase)),
    /** As people do. On a starved computer a reader's answer can be given up, and a page's pad lose its clock. */
    async insist(action, hasWorked) {
      const { seq } = await client.state();
      hasWorked ??= (state) => state.seq > seq;
      await until(async () => {
        await action();
        return until(async () => hasWorked(await client.state()), PATIENCE_MS).catch(() => false);
      });
    },
    /** By the table's clock, which on a starved computer falls behind with the emulated board. */
    async wait(millis) {
      const clockMs = async () => (await must("info")).clockMs;
      const endMs = (await clockMs()) + millis;
      for (let leftMs = millis; leftMs > 0; leftMs = endMs - (await clockMs())) await sleep(leftMs);
    },
    ready: () => client.when(({ board, reader }) => board.ready && reader.ready),
    enrol: (cards) =>
      must("cards.csv", `card,uid\n${cards.map((card) => `${card},${uidOf(card)}`).join("\n")}`, {
        headers: { "content-type": "text/csv" },
      }),
    /** With the dealer as caller and long timers, nothing moves until the test says so. */
    newPounce: (rules, players = TWO_PLAYERS) =>
      client.command({
        type: "new-game",
        game: "pounce",
        players,
        rules: {
          minReactionMs: 0,
          idleMs: 0,
          caller: "dealer",
          brunoMs: 600_000,
          resultMs: 600_000,
          slapWindowMs: 20_000,
          ...rules,
        },
      }),
    /** Plays a round of Pounce by command as far as the call. */
    async toCall(choices, closed = null) {
      if ((await client.state()).phase === "result") await client.command({ type: "next" });
      for (const [seat, room] of Object.entries(choices))
        await client.command({ type: "choose", seat: Number(seat), room });
      await client.command({ type: "close-room", seat: (await client.state()).bruno, room: closed });
      await client.command({ type: "call" });
      await client.phase("slapping");
    },
    /** Presses emulated buttons at these offsets in microseconds, and waits for what comes of it. */
    async slap(offsets) {
      const { rules, players } = await client.state();
      const reactionMicros = 1100 * (rules.minReactionMs ?? 0);
      // Whoever else wants one of those rooms comes late, or the hub would wait for them.
      const rooms = players.flatMap(({ seat, cat }) =>
        seat in offsets && rules.layout === "seats" ? cat : [],
      );
      const late = players.flatMap(({ seat, cat }) =>
        rules.slapWindowMs > 3000 && rooms.includes(cat) ? [[seat, 300_000]] : [],
      );
      offsets = { ...Object.fromEntries(late), ...offsets };
      await must("emulator/press", {
        presses: Object.entries(offsets).map(([button, afterMicros]) => ({
          button: Number(button),
          afterMicros: reactionMicros + afterMicros,
        })),
      });
      return client.phase("asking", "result", "over");
    },
  };
  return client;
}

export async function testHub(options = {}) {
  const settings = {
    games: SHIPPED_GAMES,
    listPorts: async () => [],
    board: "emulated",
    listen: LOOPBACK,
    port: 0,
    mqttPort: await freePort(),
    table: "main",
    isTableNamed: true,
    data: scratchFolder(),
    hostKey: HOST_KEY,
    defaults: { names: {}, rules: {} },
    homeAssistant: false,
    logLevel: "silent",
    ...options,
  };
  const hub = await createHub(settings);
  onCleanUp(hub.stop);
  return {
    ...hub,
    ...clientOf(hub.url),
    ...settings,
    table: hub.table,
    emulator: hub.finder.emulator,
    mqttUrl: `mqtt://${LOOPBACK}:${settings.mqttPort}`,
  };
}

/** Keeps a test away from the real user's data and settings. */
export function isolatedEnvironment(more) {
  const home = scratchFolder();
  return {
    PATH: process.env.PATH,
    HOME: home,
    XDG_DATA_HOME: join(home, "data"),
    XDG_CONFIG_HOME: join(home, "config"),
    SLAPTABLE_HOST_KEY: HOST_KEY,
    ...more,
  };
}

export const slaptable = (args, env) =>
  launch(process.execPath, [MAIN, ...args], { env: isolatedEnvironment(env) });

export async function hubProcess(flags = [], { env, command = [process.execPath, MAIN], cwd } = {}) {
  const defaults = [
    ...(command.includes("venue") ? [] : ["--board", "emulated"]),
    "--listen",
    LOOPBACK,
    "--port",
    "0",
    "--mqtt-port",
    "0",
  ];
  const running = launch(command[0], [...command.slice(1), ...defaults, ...flags], {
    env: isolatedEnvironment(env),
    cwd,
  });
  const [url] = await until(() => {
    if (running.child.exitCode !== null) throw new Error(`The hub ended: ${running.printed.stderr}`);
    return /http:\/\/[\d.:]+(?=\/)/.exec(running.printed.stdout);
  });
  return { ...running, ...clientOf(url) };
}

/** Subscribes, and gathers what arrives. */
export async function subscriber(url, topics = "#", options = {}) {
  const client = await mqtt.connectAsync(url, { reconnectPeriod: 0, ...options }, false);
  onCleanUp(() => client.end(true));
  const messages = [];
  client.on("error", () => {});
  client.on("message", (topic, payload, { qos, retain }) => {
    const text = payload.toString();
    messages.push({ topic, text, qos, retain, json: text.startsWith("{") ? JSON.parse(text) : undefined });
  });
  await client.subscribeAsync(topics, { qos: 1 });
  const on = (leaf) => messages.filter(({ topic }) => topic.endsWith(`/${leaf}`));
  return {
    client,
    messages,
    on,
    events: (type) =>
      on("event")
        .map(({ json }) => json)
        .filter((event) => event.type === type),
  };
}

export async function testVenue(options = {}) {
  const settings = {
    listen: LOOPBACK,
    port: 0,
    data: scratchFolder(),
    hostKey: HOST_KEY,
    logLevel: "silent",
    ...options,
  };
  const venue = await startVenue(settings);
  onCleanUp(venue.stop);
  return { ...clientOf(venue.url), ...settings, stop: venue.stop };
}
