import { IntlMessageFormat } from "intl-messageformat";
import { capitalised, type Catalogue, type Phrase, type PhraseParam } from "./phrase.js";

export type Speaker = (phrase: Phrase) => string;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const LITERAL = 0;

/** Or two such names in one sentence would swap places. */
export const isolated = (text: string): string => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

type Parts = ReturnType<IntlMessageFormat["getAst"]>;

const namesIn = (parts: Parts): string[] =>
  parts.flatMap((part) => [
    ...(part.type !== LITERAL && "value" in part ? [part.value] : []),
    ...("options" in part ? Object.values(part.options).flatMap(({ value }) => namesIn(value)) : []),
  ]);

const formatOf = (message: string, locale: string): IntlMessageFormat =>
  new IntlMessageFormat(message, locale, undefined, { ignoreTag: true });

/** Throws if it is no ICU message. It only parses, as a format would load the locale's data while the hub starts. */
export const parametersOf = (message: string): string[] => [
  ...new Set(namesIn(IntlMessageFormat.__parse?.(message, { ignoreTag: true }) ?? [])),
];

/** Says phrases from a catalogue of ICU messages. An unknown id is said as it is. */
export function speakerOf(catalogue: Catalogue, locale: string): Speaker {
  const formats = new Map<string, { format: IntlMessageFormat; names: string[] }>();
  let list: Intl.ListFormat | undefined;
  const text = (param: Exclude<PhraseParam, number>): string => {
    if (Array.isArray(param)) return (list ??= new Intl.ListFormat(locale)).format(param.map(text));
    return typeof param === "string" ? isolated(param) : say(param);
  };
  const prepare = (id: string, message: string): { format: IntlMessageFormat; names: string[] } => {
    const format = formatOf(message, locale);
    const prepared = { format, names: namesIn(format.getAst()) };
    formats.set(id, prepared);
    return prepared;
  };
  const say = ({ id, params = {} }: Phrase): string => {
    const message = Object.hasOwn(catalogue, id) ? catalogue[id] : undefined;
    if (!message?.includes("{")) return message ?? id;
    const { format, names } = formats.get(id) ?? prepare(id, message);
    const values = names.map((name): [string, string | number] => {
      const param = params[name] ?? "";
      return [name, typeof param === "number" ? param : text(param)];
    });
    return String(format.format(Object.fromEntries(values)));
  };
  return (phrase) => capitalised(say(phrase));
}
