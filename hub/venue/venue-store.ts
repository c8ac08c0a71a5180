import { EventEmitter } from "node:events";
import { z } from "zod";
import { openJournal, type RecordWriter } from "../journal/journal.js";
import { encodeLine } from "../journal/lines.js";
import { FORMAT } from "../journal/storage.js";
import { replaceFile } from "../journal/stored-value.js";
import { newToken } from "../people/tokens.js";
import { randomPersonId } from "../protocol/person-id.js";
import { phrase, type Phrase, Refusal, refusalOf } from "../protocol/phrase.js";
import {
  type Change,
  type Deletion,
  type Heat,
  type JoinedTable,
  type Person,
  recordSchema,
  type Tournament,
  type TournamentRecord,
  type VenueRecord,
} from "./records.js";
import type { Event } from "./standings.js";

const NOWHERE: RecordWriter = { append: () => {} };

/** All that a venue knows of its event. A change is in the journal before it counts. */
export class VenueStore extends EventEmitter<{ change: [Change] }> {
  serial = 0;
  eventId = "";
  joinCode = "";
  /** Oldest first. Only the latest can change. */
  tournaments: TournamentRecord[] = [];
  readonly people = new Map<string, Person>();
  readonly tables = new Map<string, JoinedTable>();

  /** By secret, as a name can be given to another table. */
  readonly removedTables = new Map<string, JoinedTable>();
  /** Also of those who have been taken off the roster. */
  readonly everyPersonId = new Set<string>();
  deletions: Deletion[] = [];
  /** Why the last write failed. */
  failure: Phrase | undefined;
  readonly path: string | undefined;
  #writer = NOWHERE;
  /** In place of a file. */
  #unstored: VenueRecord[] = [];
  #isFlushed = true;

  /** Throws a refusal for a journal that cannot be read, and leaves it untouched. Without a path, nothing is kept.
   * @param isLazy makes no file until there is a change */
  constructor(path?: string, isLazy = false) {
    super();
    this.path = path;
    this.#load();
    if (this.serial === 0 && !isLazy) this.append({});
  }

  get latest(): TournamentRecord | undefined {
    return this.tournaments.at(-1);
  }

  /** The latest tournament, with everyone whom it may speak of. */
  get event(): Event | undefined {
    return this.latest && { ...this.latest, people: this.people };
  }

  get tournament(): Tournament | undefined {
    return this.latest?.tournament;
  }

  /** Of the latest tournament. */
  get heats(): ReadonlyMap<string, Heat> {
    return this.latest?.heats ?? new Map();
  }

  /** Whether some tournament's standings have them, or may soon. */
  hasPlayed(personId: string): boolean {
    return this.tournaments.some(
      ({ tournament, heats }) =>
        tournament.byes.some((bye) => bye.personId === personId) ||
        [...heats.values()].some(
          ({ status, players }) =>
            ["playing", "done", "replaced"].includes(status) &&
            players.some((each) => each.personId === personId),
        ),
    );
  }

  get deletionSerial(): number {
    return this.deletions.at(-1)?.serial ?? 0;
  }

  /** @param flush false for what the tables would say again after a power cut */
  append(change: Change, flush = true): void {
    const opening = this.serial === 0 && { eventId: randomPersonId(), joinCode: newToken().token };
    const record = { atMs: Date.now(), serial: this.serial + 1, ...opening, ...change };
    const failure = refusalOf(() => this.#writer.append({ format: FORMAT, ...record }, flush));
    this.failure = failure?.reason;
    if (failure) throw failure;
    if (!this.path) this.#unstored.push(record);
    this.#isFlushed = flush;
    this.#absorb(record);
    this.emit("change", record);
  }

  /** Also finds out whether a disk that has failed works again. */
  flush(): void {
    if (!this.#isFlushed || this.failure) this.append({});
  }

  /** Replaces the whole journal, in one step, with these records and one more. */
  rewrite(changeAll: (records: VenueRecord[]) => VenueRecord[], last: Change): void {
    const records = [...changeAll(this.#read()), { atMs: Date.now(), serial: this.serial + 1, ...last }];
    if (this.path)
      replaceFile(
        this.path,
        Buffer.concat(records.map((record) => encodeLine({ format: FORMAT, ...record }))),
      );
    else this.#unstored = records;
    this.#load();
    this.emit("change", { people: [] });
  }

  /** After its file has been replaced. */
  reload(): void {
    this.#load();
    this.emit("change", {});
  }

  #load(): void {
    const records = this.#read();
    this.serial = 0;
    for (const part of [this.people, this.tables, this.removedTables, this.everyPersonId]) part.clear();
    this.tournaments = [];
    this.deletions = [];
    for (const record of records) this.#absorb(record);
  }

  #read(): VenueRecord[] {
    if (!this.path) return this.#unstored;
    const { records: lines, writer } = openJournal(this.path, this.path);
    const records = z.array(recordSchema).safeParse(lines).data;
    const [first] = records ?? [];
    // A line that is missing altogether leaves every checksum right.
    const isWhole =
      !first ||
      (first.eventId &&
        first.joinCode &&
        records?.every(({ serial }, index) => serial === first.serial + index));
    if (!writer || !records || !isWhole) throw new Refusal(phrase("venue.unreadable", { file: this.path }));
    this.#writer = writer;
    return records;
  }

  #absorb({
    serial,
    atMs,
    eventId,
    joinCode,
    tournament,
    entries = [],
    people = [],
    tables = [],
    heats = [],
    deletions = [],
  }: VenueRecord): void {
    const isNew = tournament && tournament.tournamentId !== this.tournament?.tournamentId;
    if (isNew) this.tournaments.push({ tournament, startedAtMs: atMs, entries: new Map(), heats: new Map() });
    this.serial = serial;
    this.eventId = eventId ?? this.eventId;
    this.joinCode = joinCode ?? this.joinCode;

    for (const person of people)
      void (person.status === "removed"
        ? this.people.delete(person.personId)
        : this.people.set(person.personId, person));
    for (const { personId } of people) this.everyPersonId.add(personId);
    for (const table of tables) {
      const { name, secret, status } = table;
      this.removedTables.delete(secret);
      if (status === "removed") this.removedTables.set(secret, table);
      if (status === "in" || status === "out") this.tables.set(name, table);
      else if (this.tables.get(name)?.secret === secret) this.tables.delete(name);
    }
    this.deletions.push(...deletions);
    const { latest } = this;
    if (!latest) return;
    latest.tournament = tournament ?? latest.tournament;
    for (const entry of entries) latest.entries.set(entry.personId, entry);
    for (const heat of heats)
      void (heat.status === "dropped"
        ? latest.heats.delete(heat.heatId)
        : latest.heats.set(heat.heatId, heat));
    // A tournament that was stored without entries took whoever was on the roster, until it ended.
    const { admits, isOver, keepsGroupsApart } = latest.tournament;
    for (const { personId, group, status } of admits || isOver ? [] : isNew ? this.people.values() : people)
      if (status === "present" || latest.entries.has(personId))
        latest.entries.set(personId, { personId, group: keepsGroupsApart ? group : undefined });
  }
}
