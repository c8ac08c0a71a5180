// Takes names out of files, whole or damaged. Bytes are handled as Latin-1, so that nothing else in a file changes.
import { readFileSync, rmSync } from "node:fs";
import { decodeLine, encodeLine } from "../journal/lines.js";
import { filesIn, storing } from "../journal/storage.js";
import { replaceFile } from "../journal/stored-value.js";
import type { Named } from "../protocol/names.js";

/** What a write that was cut short leaves beside its file. */
const LEFTOVER = /\.(new|tmp-\w+)$/;
const JSON_TEXT = String.raw`"(?:[^"\\\n]|\\.)*"`;
const STORED_PERSON = new RegExp(String.raw`"name": ?(${JSON_TEXT})(?:,\s*"personId": ?"([\w-]+)")?`, "g");

const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
const asText = (bytes: string): string => Buffer.from(bytes, "latin1").toString();

export const readBytes = (path: string): string => storing(() => readFileSync(path, "latin1"));

export const removeFile = (path: string): void =>
  storing(() => rmSync(path, { recursive: true, force: true }));

export function removeLeftovers(folder: string): void {
  for (const path of filesIn(folder)) if (LEFTOVER.test(path)) removeFile(path);
}

export const recordIn = (line: string): object | undefined => decodeLine(asText(line));

/** The people who can still be made out in damaged bytes. */
export function salvagePeople(bytes: string): Named[] {
  return [...asText(bytes).matchAll(STORED_PERSON)].flatMap(([, name = "", personId]) => {
    try {
      return { name: JSON.parse(name) as string, personId };
    } catch {
      return [];
    }
  });
}

/** Overwrites these names wherever they stand, except as a part of someone else's. */
export function blotOut(bytes: string, names: Set<string>): string {
  const spellings = [...names].map((name) => asBytes(JSON.stringify(name).slice(1, -1)));
  return bytes
    .split(new RegExp(String.raw`("name": ?${JSON_TEXT}(?=,\s*"|\s*\}))`))
    .map((part, index) => {
      // Damage to a closing quote makes a name run on, which leaves punctuation in it.
      const isOthers =
        index % 2 === 1 && !/[{}]/.test(part) && !spellings.some((name) => part.endsWith(`"${name}"`));
      return isOthers
        ? part
        : spellings.reduce((rest, name) => rest.replaceAll(name, "?".repeat(name.length)), part);
    })
    .join("");
}

export function rewriteFile(path: string, change: (bytes: string) => string): void {
  const before = readBytes(path);
  const after = change(before);
  if (after === "") removeFile(path);
  else if (after !== before) replaceFile(path, Buffer.from(after, "latin1"));
}

/**
 * Rewrites a journal line by line. A damaged line stays, without these names.
 * @param change gives the same record, another in its place, or undefined to drop it
 */
export function rewriteJournal(
  path: string,
  names: Set<string>,
  change: (record: object) => object | undefined,
): void {
  const changeLine = (line: string): string => {
    const record = line.endsWith("\n") ? recordIn(line.slice(0, -1)) : undefined;
    if (!record) return blotOut(line, names);
    const changed = change(record);
    if (JSON.stringify(changed) === JSON.stringify(record)) return line;
    return changed ? encodeLine(changed).toString("latin1") : "";
  };
  rewriteFile(path, (bytes) =>
    bytes
      .split(/(?<=\n)/)
      .map(changeLine)
      .join(""),
  );
}
