import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { create } from "fontkit";
import { expect, it } from "vitest";
import { ENGLISH } from "../../display/locales/english.js";
import { SHIPPED_GAMES } from "#hub/app/games.js";
import { parametersOf, speakerOf } from "#hub/protocol/speaker.js";
import { terminalPhrases } from "#hub/protocol/phrases.js";
import { describeGames } from "#hub/sdk/schemas.js";
import { ROOT } from "../support/scratch.js";

const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(ROOT, folder, name)));
const placeholdersIn = (catalogue) =>
  Object.fromEntries(Object.entries(catalogue).map(([id, text]) => [id, parametersOf(text).sort()]));

it("loads at most 200 kB of gzipped script for any page, with its language", () => {
  const chunks = JSON.parse(readFileSync(join(ROOT, "dist/display/.vite/manifest.json"), "utf8"));
  const needs = (name) => [name, ...(chunks[name].imports ?? []).flatMap(needs)];
  const bytesOf = (name) => gzipSync(readFileSync(join(ROOT, "dist/display", chunks[name].file))).length;
  const pages = Object.keys(chunks).filter((name) => name.startsWith("pages/"));
  const workers = Object.keys(chunks).filter((name) => chunks[name].isWorker);
  expect(workers).toHaveLength(1);
  const totals = pages.map((page) =>
    [...new Set([...needs(page), ...workers, "locales/de.json"])].reduce(
      (total, name) => total + bytesOf(name),
      0,
    ),
  );
  expect(Math.max(...totals)).toBeGreaterThan(50_000);
  expect(Math.max(...totals)).toBeLessThanOrEqual(200_000);
});

it("has every sentence in every language, with the same placeholders", () => {
  for (const file of filesIn("display/locales", ".json"))
    expect(placeholdersIn(JSON.parse(file))).toEqual(placeholdersIn(ENGLISH));
});

it("can say every sentence in every language", () => {
  for (const catalogue of [ENGLISH, ...filesIn("display/locales", ".json").map((file) => JSON.parse(file))]) {
    const say = speakerOf(catalogue, "en");
    for (const [id, text] of Object.entries(catalogue)) {
      const params = Object.fromEntries(parametersOf(text).map((name) => [name, 77]));
      expect(say({ id, params }).split("77").length - 1, id).toBeGreaterThanOrEqual(
        Object.keys(params).filter((name) => !text.includes(`{${name}, `)).length,
      );
    }
  }
});

/** The words in quotes in the first argument of each call, but not those that a condition compares. */
function idsPassedTo(functions, source) {
  const calls = source.matchAll(new RegExp(`\\b(?:${functions})\\(([^,()\`]*)[,)]`, "g"));
  return [...calls].flatMap(([, first]) => [...first.matchAll(/(?<!== )"([\w.-]+)"/g)].map(([, id]) => id));
}

it("has a sentence for every id that the code spells out", () => {
  const source = [...filesIn("hub", ".ts"), ...filesIn("display", ".ts")].join("\n");
  // Each game's `refuse` and `say` put its prefix in front.
  const ofGames = Object.entries({ pounce: "pounce", "monster-pups": "pups" }).map(([folder, prefix]) =>
    idsPassedTo("refuse|say", filesIn(`hub/games/${folder}`, ".ts").join("\n")).map(
      (id) => `${prefix}.${id}`,
    ),
  );
  const presets = [...source.matchAll(/"(preset\.[\w-]+)"/g)].map(([, id]) => id);
  const lists = [idsPassedTo("phrase|t", source), ...ofGames, presets];
  expect(Math.min(...lists.map(({ length }) => length))).toBeGreaterThan(5);
  expect(lists.flat().filter((id) => !(id in ENGLISH || id in terminalPhrases))).toEqual([]);
});

it("names every game, and explains every house rule in one line", () => {
  const ids = describeGames(SHIPPED_GAMES, {}).flatMap(({ id, rules }) => [
    `game.${id}`,
    ...Object.entries(rules).flatMap(([name, schema]) => {
      const rule = `rule.${name}` in ENGLISH ? `rule.${name}` : `${id}.rule.${name}`;
      return ["", ".help", ...(schema.enum ?? []).map((value) => `.${value}`)].map((ending) => rule + ending);
    }),
  ]);
  expect(ids.filter((id) => !(id in ENGLISH))).toEqual([]);
});

it("has every letter of every language in the font that it is set in", () => {
  const fontOf = (name) =>
    create(
      readFileSync(
        join(
          ROOT,
          `node_modules/@fontsource-variable/${name.replace(/-latin.*/, "")}/files/${name}-wght-normal.woff2`,
        ),
      ),
    );
  for (const language of ["de", "fr", "es", "nl", "pl"]) {
    const fonts = (language === "pl" ? ["baloo-2-latin", "baloo-2-latin-ext"] : ["fredoka-latin"]).map(
      fontOf,
    );
    const letters = new Set(
      readFileSync(join(ROOT, `display/locales/${language}.json`), "utf8").match(/\p{L}/gu),
    );
    expect(
      [...letters].filter(
        (letter) => !fonts.some((font) => font.hasGlyphForCodePoint(letter.codePointAt(0))),
      ),
      language,
    ).toEqual([]);
  }
});
