// A table keeps names in table.json and its kept copies, in journals, in results and their kept copies, in party.jsonl, and in
// retained messages, which `Table.forget` has replaced. Its log holds none.
import { basename } from "node:path";
import { replacedBackupsIn } from "../backup/backup.js";
import type { Archive } from "../journal/archive.js";
import { filesIn } from "../journal/storage.js";
import type { DeletionPreview, KnownPerson } from "../protocol/deletion.js";
import { eveningOf, eveningOfMatch, MATCH_ID_PATTERN } from "../protocol/evening.js";
import { BOT_NAMES, byName, DELETED_ID_PREFIX, isDeleted, type Named, namedOnly } from "../protocol/names.js";
import { personIdOf, randomPersonId } from "../protocol/person-id.js";
import { phrase, Refusal } from "../protocol/phrase.js";
import type { Forgotten, Table } from "../table/table.js";
import {
  blotOut,
  readBytes,
  removeFile,
  removeLeftovers,
  rewriteFile,
  rewriteJournal,
  salvagePeople,
} from "./files.js";
import { anonymised, matchIdOfFile, type StoredMatch, storedMatchesIn } from "./stored-matches.js";

export type Target = { evening: string } | { personIds: string[] };

interface Plan extends Forgotten {
  people: Named[];
  /** Kept copies of table.json, and of what a restore replaced, that go whole. */
  removedCopies: string[];
}

/** Deletes one person, one evening or one event's people from a table, and nothing else. */
export class TableDeletion {
  /** Set once the hub has one. */
  party: { people: (Named & { evening?: string })[]; forget(personIds: Set<string>): void } | undefined;

  readonly #dataFolder: string;
  readonly #archive: Archive;
  readonly #table: Table;

  constructor(dataFolder: string, archive: Archive, table: Table) {
    this.#dataFolder = dataFolder;
    this.#archive = archive;
    this.#table = table;
  }

  /** Everyone whose name this table has anywhere. */
  people(): KnownPerson[] {
    const known = new Map<string, KnownPerson>();
    const note = (person: Named, evening: string | undefined, matchCount: number): void => {
      const personId = personIdOf(person);
      const before = known.get(personId);
      const evenings = [...new Set([before?.evenings ?? [], evening ?? []].flat())].sort();
      known.set(personId, {
        ...namedOnly(person),
        personId,
        evenings,
        matchCount: (before?.matchCount ?? 0) + matchCount,
      });
    };
    for (const person of this.#peopleInCopies) note(person, undefined, 0);
    for (const { matchId, people } of this.#matches)
      for (const person of new Map(people.map((each) => [each.personId, each])).values())
        note(person, eveningOfMatch(matchId), 1);
    for (const person of this.#peopleOutsideMatches) note(person, person.evening, 0);
    return [...known.values()].filter(({ madeUp }) => !madeUp).sort((a, b) => byName(a.name, b.name));
  }

  /** Those whom a venue sent to play here on these evenings. */
  heatPlayerIds(evenings: string[]): string[] {
    return evenings
      .flatMap((evening) => storedMatchesIn(this.#archive.folderOf(evening)))
      .flatMap(({ starterIds }) => starterIds);
  }

  preview(target: Target): DeletionPreview {
    const { people, removedMatchIds, changedMatchIds, removedCopies } = this.#plan(target);
    return {
      people: [...new Map(people.map((person) => [personIdOf(person), namedOnly(person)])).values()].filter(
        (each) => !isDeleted(each),
      ),
      removedMatchCount: removedMatchIds.length,
      changedMatchCount: changedMatchIds.length,
      removedCopyCount: removedCopies.length,
    };
  }

  /** If it fails halfway, whoever is left is still listed, and it can be done again. */
  delete(target: Target): void {
    const plan = this.#plan(target);
    this.#table.forget(plan, () => {
      try {
        if ("evening" in target) removeFile(this.#archive.folderOf(target.evening));
        else this.#erasePeople(plan);
        for (const path of plan.removedCopies) removeFile(path);
        removeLeftovers(this.#dataFolder);
      } finally {
        this.#archive.reload();
      }
    });
    this.party?.forget(plan.personIds);
  }

  get #peopleOutsideMatches(): (Named & { evening?: string })[] {
    return [...(this.party?.people ?? []), ...this.#table.people];
  }

  get #matches(): StoredMatch[] {
    return this.#archive.evenings().flatMap((evening) => storedMatchesIn(this.#archive.folderOf(evening)));
  }

  get #copies(): string[] {
    return filesIn(this.#dataFolder).filter((path) => basename(path).startsWith("table.json.kept-"));
  }

  get #peopleInCopies(): Named[] {
    const isBot = ({ personId, name }: Named): boolean => !personId && BOT_NAMES.includes(name);
    return this.#copies.flatMap((path) => salvagePeople(readBytes(path))).filter((person) => !isBot(person));
  }

  #plan(target: Target): Plan {
    const plan =
      "evening" in target ? this.#planEvening(target.evening) : this.#planPeople(new Set(target.personIds));
    return { ...plan, removedCopies: [...plan.removedCopies, ...replacedBackupsIn(this.#dataFolder)] };
  }

  /** Also takes whoever has not been here since, and if it is tonight, whoever is here now. */
  #planEvening(evening: string): Plan {
    const { matchId, isOver, players, guests } = this.#table.state;
    const isOnTable = matchId !== null && eveningOfMatch(matchId) === evening;
    if (isOnTable && !isOver) throw new Refusal(phrase("match-not-over"));
    const isAmong = (people: Named[], { personId }: Named): boolean =>
      people.some((each) => each.personId === personId);
    const [playing, isTonight] = [matchId && !isOnTable ? players : [], evening === eveningOf(Date.now())];
    const leavers = this.#peopleOutsideMatches.filter(
      (person) =>
        (person.evening === evening || (isTonight && isAmong([...players, ...guests], person))) &&
        !isAmong(playing, person),
    );
    const matches = storedMatchesIn(this.#archive.folderOf(evening));
    const people = [...matches.flatMap((match) => match.people), ...leavers];
    const isOfEvening = (path: string): boolean =>
      eveningOf(Number(path.split("kept-").at(-1))) === evening || readBytes(path).includes(evening);
    return {
      people,
      personIds: new Set(leavers.map(personIdOf)),
      removedMatchIds: [
        ...new Set([
          ...this.#archive.matchIds(evening),
          ...this.#archive.results(evening).map((result) => result.matchId),
        ]),
      ],
      changedMatchIds: [],
      removedCopies: this.#copies.filter(isOfEvening),
    };
  }

  /** A heat goes whole once none of those whom the venue sent is left in it. Any other match stays for the others. */
  #planPeople(personIds: Set<string>): Plan {
    const isMeant = (person: Named): boolean => personIds.has(personIdOf(person));
    const matches = this.#matches.filter(({ people }) => people.some(isMeant));
    const isEmptied = ({ starterIds }: StoredMatch): boolean =>
      starterIds.length > 0 &&
      starterIds.every((personId) => personIds.has(personId) || isDeleted({ personId }));
    const idsOf = (some: StoredMatch[]): string[] =>
      some.map(({ matchId }) => matchId).filter((id) => MATCH_ID_PATTERN.test(id));
    return {
      personIds,
      people: [
        ...this.#peopleInCopies,
        ...matches.flatMap(({ people }) => people),
        ...this.#peopleOutsideMatches,
      ].filter(isMeant),
      removedMatchIds: idsOf(matches.filter(isEmptied)),
      changedMatchIds: idsOf(matches.filter((match) => !isEmptied(match))),
      removedCopies: [],
    };
  }

  #erasePeople({ people, personIds, removedMatchIds, changedMatchIds }: Plan): void {
    const names = new Set(people.filter(({ madeUp }) => !madeUp).map(({ name }) => name));
    const newIds = new Map(
      [...personIds].map((personId) => [personId, `${DELETED_ID_PREFIX}${randomPersonId()}`]),
    );
    const [removed, changed] = [new Set(removedMatchIds), new Set(changedMatchIds)];
    for (const path of this.#copies) rewriteFile(path, (bytes) => blotOut(bytes, names));
    for (const evening of this.#archive.evenings()) {
      const folder = this.#archive.folderOf(evening);
      removeLeftovers(folder);
      for (const path of filesIn(folder)) {
        const journalId = matchIdOfFile(path);
        if (removed.has(journalId ?? "")) removeFile(path);
        else
          rewriteJournal(path, names, (record: { matchId?: string }) => {
            const matchId = journalId ?? record.matchId ?? "";
            if (removed.has(matchId)) return undefined;
            return changed.has(matchId) ? anonymised(record, newIds, names) : record;
          });
      }
      if (filesIn(folder).length === 0) removeFile(folder);
    }
  }
}
