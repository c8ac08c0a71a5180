import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { phrase, Refusal } from "../protocol/phrase.js";

export const FORMAT = 1;

const CAUSES: Record<string, string> = {
  ENOSPC: "storage.full",
  EDQUOT: "storage.full",
  EFBIG: "storage.full",
  EROFS: "storage.read-only",
  EACCES: "storage.read-only",
  EPERM: "storage.read-only",
};

export const errorCode = (error: unknown): string | undefined =>
  (error as NodeJS.ErrnoException | undefined)?.code;

export class StorageFailure extends Refusal {
  constructor(cause: unknown) {
    const code = errorCode(cause) ?? "unknown error";
    super(phrase(CAUSES[code] ?? "storage.failed", { code }), 507);
  }
}

/** Runs a write, and turns whatever the disk says into a sentence. */
export function storing<Result>(write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw error instanceof Refusal ? error : new StorageFailure(error);
  }
}

/** A new or renamed file survives a power cut only once its folder has been flushed too. */
export function flushFolder(path: string): void {
  // Windows cannot open a folder, and needs no such flush.
  if (process.platform === "win32") return;
  const folder = openSync(path, "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

export function makeFolderFor(path: string): void {
  const firstMade = mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (firstMade === undefined) return;
  for (let folder = dirname(path); folder.length >= firstMade.length; folder = dirname(folder))
    flushFolder(dirname(folder));
}

/** Gives undefined when there is no such file or folder. */
export function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

export const filesIn = (folder: string): string[] =>
  (unlessMissing(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));
