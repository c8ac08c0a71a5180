// A JSON file of ICU messages in this folder adds a language.
import type { Catalogue, Phrase } from "../../hub/protocol/phrase.js";
import { speakerOf } from "../../hub/protocol/speaker.js";
import { additions } from "../shell/additions.js";
import { recall, remember } from "../shell/memory.js";

const FILES = import.meta.glob<Catalogue>("./*.json", { import: "default" });
const TRANSLATIONS = Object.keys(FILES).map((path) => path.slice("./".length, -".json".length));

export const languages = (): string[] => [
  ...new Set(["en", ...TRANSLATIONS, ...Object.keys(additions.pack.languages)]),
];

export const languageChanges = new EventTarget();

let current = {
  language: "en",
  sources: "",
  catalogue: {} as Catalogue,
  speaker: speakerOf({}, "en-GB"),
  numbers: [] as Intl.NumberFormat[],
};

export const currentLanguage = (): string => current.language;
export const phraseIds = (): string[] => Object.keys(current.catalogue);
export const hasPhrase = (id: string): boolean => id in current.catalogue;
export const say = (phrase: Phrase): string => current.speaker(phrase);
export const t = (id: string, params?: Phrase["params"]): string => say({ id, params });

async function use(...wishes: (string | null | undefined)[]): Promise<void> {
  const language = wishes.find((wish) => languages().includes(wish ?? "")) ?? "en";
  const { games, pack } = additions;
  const sources = JSON.stringify([language, pack, games.map(({ phrases }) => phrases)]);
  if (sources === current.sources) return;
  const packUrl = pack.languages[language];
  const [shipped, ofPack] = await Promise.all([
    // Every shipped language is complete, so English is loaded only for itself and under a pack's own language.
    FILES[`./${language}.json`]?.() ?? import("./english.js").then(({ ENGLISH }) => ENGLISH),
    packUrl && fetch(packUrl).then((response) => response.json()),
  ]);
  const catalogue: Catalogue = Object.assign(
    {},
    ...games.map(({ phrases }) => phrases),
    shipped,
    pack.phrases,
    ofPack,
  );
  current = {
    language,
    sources,
    catalogue,
    speaker: speakerOf(catalogue, language === "en" ? "en-GB" : language),
    // By their decimals. Making one takes far longer than using it.
    numbers: [0, 1, 2].map(
      (maximumFractionDigits) => new Intl.NumberFormat(language, { maximumFractionDigits }),
    ),
  };
  document.documentElement.lang = language;
  languageChanges.dispatchEvent(new Event("change"));
}

/** The link and this device's choice come before the hub's setting, and that before the browser's. */
export const suggestLanguage = (ofHub?: string): Promise<void> =>
  use(
    new URLSearchParams(location.search).get("lang"),
    recall("language"),
    ofHub,
    ...navigator.languages.map((tag) => tag.slice(0, 2)),
  );

export const startLanguage = (): Promise<void> => suggestLanguage().catch(() => {});

export function chooseLanguage(language: string): Promise<void> {
  remember("language", language);
  return use(language);
}

/** To about three figures, in the unit that suits it, and with no digit finer than the error's first. */
export function formatMicros(exactMicros: number, errorMicros = 0): string {
  const stepMicros = errorMicros > 0 ? 10 ** Math.floor(Math.log10(Math.max(1000, errorMicros))) : 0.1;
  const micros = Math.round(exactMicros / stepMicros) * stepMicros;
  const [value, unit] =
    Math.max(micros, stepMicros) < 1000
      ? [micros, "µs"]
      : micros < 1e6
        ? [micros / 1000, "ms"]
        : [micros / 1e6, "s"];
  return `${current.numbers[unit === "s" ? 2 : value < 10 ? 1 : 0]?.format(value)}\u00a0${unit}`;
}

/** With its error, rounded up to whole milliseconds, if it has one. */
export function measured(micros: number, errorMicros = 0): string {
  if (errorMicros === 0) return formatMicros(micros);
  const shownErrorMicros = Math.ceil(errorMicros / 1000) * 1000;
  return `${formatMicros(micros, shownErrorMicros)} ±\u00a0${formatMicros(shownErrorMicros, 1)}`;
}
