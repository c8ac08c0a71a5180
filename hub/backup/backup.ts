// A data folder as one zip, and back. The hub's own keys are never in it, and are never replaced.
import { Zip, ZipDeflate } from "fflate";
import { hash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { filesIn, FORMAT, storing } from "../journal/storage.js";
import { replaceFile } from "../journal/stored-value.js";
import { LIMITS } from "../protocol/limits.js";
import { phrase, Refusal } from "../protocol/phrase.js";
import { unzipWithin } from "../sheets/unzip.js";

const MANIFEST = "backup.json";
const STAGING = "restoring";
const REPLACED = /^replaced-\d+\.zip$/;
const manifestSchema = z.object({
  format: z.literal(FORMAT),
  kind: z.string(),
  files: z.record(z.string(), z.string()),
});

export interface Contents {
  kind: "table" | "venue";
  folder: string;
  /** The paths that belong in a backup, with forward slashes. No other is ever written. */
  paths: RegExp;
  /** Whether the files in this folder can be opened. */
  isSound(folder: string): boolean;
  /** Calls `swap`, and then takes up the new files. */
  reload(swap: () => void): void;
  takeTurn?(): Promise<void>;
}

const digest = (bytes: Buffer): string => hash("sha256", bytes);

/** The backups that restores have made of what they replaced, oldest first. They hold names, so a deletion removes them. */
export const replacedBackupsIn = (folder: string): string[] =>
  filesIn(folder)
    .filter((path) => REPLACED.test(basename(path)))
    .sort();

function readAll({ folder, paths }: Contents): Map<string, Buffer> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
    name.replaceAll("\\", "/"),
  );
  return new Map(
    names
      .filter((name) => paths.test(name) && statSync(join(folder, name)).isFile())
      .sort()
      .map((name) => [name, readFileSync(join(folder, name))]),
  );
}

/** The files are read in one go, so that they agree with each other. They are packed between races. */
export async function makeBackup(contents: Contents, takeTurn = contents.takeTurn): Promise<Buffer> {
  const files = readAll(contents);
  const manifest = {
    format: FORMAT,
    kind: contents.kind,
    files: Object.fromEntries([...files].map(([name, bytes]) => [name, digest(bytes)])),
  };
  const pieces: Uint8Array[] = [];
  const zip = new Zip((_error, piece) => pieces.push(piece));
  for (const [name, bytes] of [...files, [MANIFEST, Buffer.from(JSON.stringify(manifest))] as const]) {
    await takeTurn?.();
    const file = new ZipDeflate(name);
    zip.add(file);
    file.push(bytes, true);
  }
  zip.end();
  return Buffer.concat(pieces);
}

function filesOf(zip: Buffer, { kind, paths }: Contents): Map<string, Buffer> {
  try {
    const all = unzipWithin(zip, LIMITS.unpackedBackupBytes) ?? new Map<string, Buffer>();
    const manifest = manifestSchema.parse(JSON.parse(String(all.get(MANIFEST))));
    // Someone may have unpacked it and packed it again, which adds its folders.
    const files = new Map([...all].filter(([name]) => name !== MANIFEST && !name.endsWith("/")));
    const hasEnd =
      zip.includes("PK\x05\x06", -65_557, "latin1") &&
      zip.lastIndexOf("PK\x05\x06", undefined, "latin1") <= zip.length - 22;
    const isWhole =
      files.size === Object.keys(manifest.files).length &&
      [...files].every(([name, bytes]) => paths.test(name) && manifest.files[name] === digest(bytes));
    if (manifest.kind === kind && hasEnd && isWhole) return files;
  } catch {
    // Refused below, as is any other zip that is not a whole backup.
  }
  throw new Refusal(phrase("backup.damaged"), 400);
}

/** Nothing changes unless the whole zip is sound, and what it replaces has been kept. */
export async function restoreBackup(contents: Contents, zip: Buffer): Promise<void> {
  const { folder } = contents;
  const files = filesOf(zip, contents);
  // With no turns, so that nothing can change between this and the swap.
  const replaced = await makeBackup(contents, async () => {});
  const staging = join(folder, STAGING);
  const topsOf = (names: Iterable<string>): Set<string> =>
    new Set([...names].map((name) => name.replace(/\/.*/, "")));
  try {
    storing(() => {
      rmSync(staging, { recursive: true, force: true });
      for (const [name, bytes] of files) {
        mkdirSync(dirname(join(staging, name)), { recursive: true });
        writeFileSync(join(staging, name), bytes, { mode: 0o600, flush: true });
      }
    });
    if (!contents.isSound(staging)) throw new Refusal(phrase("backup.damaged"), 400);
    replaceFile(join(folder, `replaced-${Date.now()}.zip`), replaced);
    contents.reload(() =>
      storing(() => {
        for (const name of topsOf(readAll(contents).keys())) rmSync(join(folder, name), { recursive: true });
        for (const name of topsOf(files.keys())) {
          rmSync(join(folder, name), { recursive: true, force: true });
          renameSync(join(staging, name), join(folder, name));
        }
      }),
    );
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
