// Runs a tournament by itself: draws heats, calls them to free tables, and takes in what the tables report.
import type { Logger } from "pino";
import { StorageFailure } from "../journal/storage.js";
import { type Assignment } from "../protocol/assignment.js";
import { namedOnly } from "../protocol/names.js";
import type { MatchResult } from "../protocol/state.js";
import { UPLINK_PULSE_INTERVAL_MS } from "../protocol/topics.js";
import type { SheetRow } from "../sdk/game.js";
import { changeForResult } from "./heat-results.js";
import type { Heat, JoinedTable, Tournament } from "./records.js";
import { seatTokenHashOf } from "./roster.js";
import { idsIn, isAtTable, isUnstarted, nextChange } from "./rounds.js";
import type { VenueStore } from "./venue-store.js";
import type { Venue } from "./venue.js";

/** A hall's news comes in bursts, which are dealt with together. */
const GATHER_MS = 200;
/** A table cannot use up its serials by claiming more than this. */
const HIGHEST_SERIAL = 2 ** 40;

/** What the runner needs to hear of its tables. */
export type Tables = Pick<Venue, "activityOf"> & {
  on(event: "activity", listener: () => void): unknown;
  on(event: "result", listener: (table: string, result: MatchResult) => void): unknown;
  removeAllListeners(): unknown;
};

export interface RunnerParts {
  store: VenueStore;
  tables: Tables;
  tell(table: JoinedTable, assignment: Assignment): void;
  /** The rows of the game's set for the heat that was called after so many others. */
  sheetFor?(tournament: Tournament, callNumber: number): SheetRow[] | undefined;
  log: Pick<Logger, "warn">;
}

export class TournamentRunner {
  readonly #store: VenueStore;
  readonly #venue: Tables;
  readonly #parts: RunnerParts;
  /** By table: what it was last told, and under which serial. */
  readonly #told = new Map<string, { text: string; serial: number }>();
  /** Results that the disk has refused so far. */
  readonly #unstored = new Map<string, [string, MatchResult]>();
  readonly #beat: NodeJS.Timeout;
  #soon: NodeJS.Timeout | undefined;

  constructor(parts: RunnerParts) {
    const { store, tables: venue } = (this.#parts = parts);
    this.#store = store;
    this.#venue = venue;
    venue.on("result", (table, result) => {
      if (result.heatId) this.#unstored.set(`${table} ${result.matchId} ${result.revision}`, [table, result]);
      if (result.heatId) this.#reconcileSoon();
    });
    venue.on("activity", () => this.#reconcileSoon());
    this.#beat = setInterval(() => {
      // A broker can drop a message that races with a new subscription.
      for (const [name, told] of this.#told)
        if (this.isBehind(name) && venue.activityOf(name).isLive) told.text = "";
      this.reconcile();
    }, UPLINK_PULSE_INTERVAL_MS).unref();
  }

  /** Whether this table has yet to act on what it was last told. */
  isBehind(table: string): boolean {
    return (this.#venue.activityOf(table).heat?.serial ?? 0) < (this.#told.get(table)?.serial ?? 0);
  }

  /** For when the broker may have lost what it held. */
  tellAgain(table?: string): void {
    for (const [name, told] of this.#told) if ((table ?? name) === name) told.text = "";
    this.#reconcileSoon();
  }

  /** Call it after every change. It starts from how things are, so a venue that was killed goes on the same way. */
  reconcile(): void {
    clearTimeout(this.#soon);
    this.#soon = undefined;
    try {
      for (const [key, [table, result]] of this.#unstored) {
        const change = this.#store.event && changeForResult(this.#store.event, table, result);
        if (change) this.#store.append(change, false);
        this.#unstored.delete(key);
      }
      this.#followTables();
      for (
        let change;
        (change =
          this.#store.event &&
          nextChange(this.#store.event, (table) => this.#venue.activityOf(table).isLive));
      )
        this.#store.append(change);
      this.#callHeats();
      if (this.#store.failure) this.#store.flush();
    } catch (error) {
      if (!(error instanceof StorageFailure)) throw error;
      this.#parts.log.warn(
        { problem: error.reason.id },
        "The venue's journal cannot be written; heats wait until it can",
      );
    }
    this.#tellTables();
  }

  stop(): void {
    clearInterval(this.#beat);
    clearTimeout(this.#soon);
    this.#venue.removeAllListeners();
  }

  #reconcileSoon(): void {
    this.#soon ??= setTimeout(() => this.reconcile(), GATHER_MS);
  }

  #followTables(): void {
    const heats = [...this.#store.heats.values()].filter(isAtTable).flatMap((heat): Heat[] => {
      const shown = this.#venue.activityOf(heat.table ?? "").heat;
      const status = shown?.status === "gathering" ? "called" : "playing";
      return shown?.heatId === heat.heatId && status !== heat.status ? [{ ...heat, status }] : [];
    });
    if (heats.length > 0) this.#store.append({ heats }, false);
  }

  #callHeats(): void {
    const all = [...this.#store.heats.values()];
    const active = all.filter(isAtTable);
    const [takenTables, takenPeople] = [
      new Set(active.map(({ table }) => table)),
      new Set(active.flatMap(idsIn)),
    ];
    const free = [...this.#store.tables.values()].filter(({ name, status }) => {
      const { isLive, isBusy } = this.#venue.activityOf(name);
      return status === "in" && isLive && !isBusy && !takenTables.has(name);
    });
    let callNumber = all.reduce((next, heat) => Math.max(next, (heat.callNumber ?? -1) + 1), 0);
    const heats = all
      .filter((heat) => isUnstarted(heat) && heat.table === null)
      .flatMap((heat): Heat[] => {
        const table = idsIn(heat).some((personId) => takenPeople.has(personId)) ? undefined : free.shift();
        for (const personId of table ? idsIn(heat) : []) takenPeople.add(personId);
        return table ? [{ ...heat, table: table.name, status: "called", callNumber: callNumber++ }] : [];
      });
    if (heats.length > 0) this.#store.append({ heats });
  }

  #tellTables(): void {
    const { tables, heats, people, tournament, eventId, deletionSerial } = this.#store;
    const heatAt = new Map([...heats.values()].filter(isAtTable).map((heat) => [heat.table, heat]));
    const describe = ({ heatId, round, isFinal, players, callNumber = 0 }: Heat): Assignment["heat"] => ({
      sheet: tournament && this.#parts.sheetFor?.(tournament, callNumber),
      ...{ heatId, round, isFinal, game: tournament?.game ?? "", rules: tournament?.rules ?? {} },
      players: players.flatMap(({ seat, personId }) =>
        [people.get(personId) ?? []]
          .flat()
          .map((person) => ({ ...namedOnly(person), seat, personId, tokenHash: seatTokenHashOf(person) })),
      ),
    });
    const news = [...tables.values()].flatMap((table) => {
      const [heat, told, shown] = [
        heatAt.get(table.name),
        this.#told.get(table.name),
        this.#venue.activityOf(table.name).heat,
      ];
      const wanted = {
        eventId,
        ...(deletionSerial > 0 && { deletionSerial }),
        isReserved: table.status === "in" && tournament?.isOver === false,
        heat: heat ? describe(heat) : null,
      };
      const text = JSON.stringify([wanted, table.secret]);
      // After the folder was put back from a copy, the table has acted on serials that this journal has yet to reach.
      const shownSerial = Math.min(shown?.serial ?? 0, HIGHEST_SERIAL);
      const isAhead =
        told &&
        (shownSerial > told.serial || (shownSerial === told.serial && shown?.heatId !== heat?.heatId));

      return text !== told?.text || isAhead
        ? { table, wanted, text, leastSerial: Math.max(shownSerial, told?.serial ?? 0) + 1 }
        : [];
    });
    try {
      // No serial may be sent that a power cut could take back.
      if (news.length > 0) this.#store.flush();
    } catch (error) {
      if (error instanceof StorageFailure) return;
      throw error;
    }
    for (const { table, wanted, text, leastSerial } of news) {
      const serial = Math.max(this.#store.serial, leastSerial);
      this.#told.set(table.name, { text, serial });
      this.#parts.tell(table, { serial, ...wanted });
    }
  }
}
