import type { DeletionPreview } from "../../hub/protocol/deletion.js";
import { t } from "../locales/language.js";
import { Connection } from "../shell/connection.js";
import { nameOf } from "./common.js";
import { agrees } from "./question.js";

const MOST_NAMES = 12;

/** Says what would go, and deletes it if the host agrees. Gives whether it did. */
export async function deleteAfterAsking(
  hub: Connection,
  path: string,
  key: string | undefined,
  question: string,
): Promise<boolean> {
  const preview = await hub.ask<DeletionPreview>(`${path}?preview=true`, { key, method: "DELETE" });
  const { people, removedMatchCount, changedMatchCount, removedCopyCount, tables = [] } = preview;
  const few = (names: string[]): string[] =>
    names.length > MOST_NAMES
      ? [...names.slice(0, MOST_NAMES), t("ui.more-people", { count: names.length - MOST_NAMES })]
      : names;
  const lines = [
    question,
    people.length > 0 && t("delete.names", { names: few(people.map(nameOf)) }),
    removedMatchCount > 0 && t("delete.removed", { count: removedMatchCount }),
    changedMatchCount > 0 && t("delete.changed", { count: changedMatchCount }),
    removedCopyCount > 0 && t("delete.copies", { count: removedCopyCount }),
    tables.length > 0 && t("delete.tables", { tables: few(tables) }),
    t("delete.final"),
  ];
  if (!(await agrees("ui.delete", ...lines.filter((line) => line !== false)))) return false;
  await hub.ask(path, { key, method: "DELETE" });
  return true;
}
