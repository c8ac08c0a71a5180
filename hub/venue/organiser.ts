// What the organiser may do to a tournament and its tables. Each is one record, and the runner does the rest.
import { hashesMatch, hashOfSecret } from "../people/tokens.js";
import { LIMITS } from "../protocol/limits.js";
import { randomPersonId } from "../protocol/person-id.js";
import { type Phrase, phrase, Refusal } from "../protocol/phrase.js";
import { SEATS } from "../protocol/seats.js";
import { admittedBy } from "./entries.js";
import type { Change, Heat, JoinedTable, Person, Tournament } from "./records.js";
import { again, calledOff, finalistsOf, idsIn, isAtTable, isUnstarted, stands } from "./rounds.js";
import type { Event } from "./standings.js";
import type { VenueStore } from "./venue-store.js";

export const isSameSecret = (a: string, b: string): boolean => hashesMatch(hashOfSecret(a), hashOfSecret(b));

export type Plan = Pick<
  Tournament,
  "game" | "rules" | "rounds" | "heatSize" | "hasFinal" | "keepsGroupsApart" | "hasSharedFinal"
> & { groups?: string[]; personIds?: string[] };

export class Organiser {
  readonly #store: VenueStore;
  /** Gives the change that takes the last action back, as things then stand. It is not kept through a restart. */
  #lastAction: { what: Phrase; tournamentId?: string; undo(): Change } | undefined;

  constructor(store: VenueStore) {
    this.#store = store;
  }

  get undoable(): Phrase | undefined {
    const last = this.#lastAction;
    return last?.tournamentId === this.#store.tournament?.tournamentId ? last?.what : undefined;
  }

  get #event(): Event {
    const { event } = this.#store;
    if (!event) throw new Refusal(phrase("tournament.none"));
    return event;
  }

  get #tournament(): Tournament {
    return this.#event.tournament;
  }

  /** With neither groups nor people, it takes everyone. */
  start({ groups, personIds, ...plan }: Plan): void {
    const { tournament, people } = this.#store;
    if (tournament?.isOver === false) throw new Refusal(phrase("tournament.running"));
    const admits = { everyone: !groups && !personIds, groups: groups ?? [], personIds: personIds ?? [] };
    if (
      [...people.values()].filter(admittedBy({ admits })).filter(({ status }) => status === "present")
        .length < 2
    )
      throw new Refusal(phrase("tournament.too-few"));
    this.#store.append({
      tournament: {
        ...plan,
        admits,
        tournamentId: randomPersonId(),
        round: 1,
        isOver: false,
        byes: [],
        picks: {},
      },
    });
  }

  /** For a latecomer to a tournament of picked people. */
  enter({ personId, group }: Person): void {
    const { tournament, entries } = this.#event;
    if (tournament.isClosed || tournament.isOver) throw new Refusal(phrase("tournament.over"));
    if (!entries.has(personId))
      this.#store.append({ entries: [{ personId, group: tournament.keepsGroupsApart ? group : undefined }] });
  }

  /** The standings stay as they are. */
  end(): void {
    const { isOver, isClosed } = this.#tournament;
    if (isOver) return;
    const heats = [...this.#store.heats.values()]
      .filter((heat) => stands(heat) && heat.status !== "done")
      .map(calledOff);
    this.#do(
      phrase("undo.end"),
      { tournament: { ...this.#tournament, isOver: true, isClosed: true }, heats },
      () => ({ tournament: { ...this.#tournament, isOver: false, isClosed } }),
    );
  }

  /** A result stands until the new heat has one. */
  rerun(heatId: string): void {
    const heat = this.#heat(heatId);
    const isDone = heat.status === "done";
    if ((!isDone && heat.status !== "playing") || this.#rerunsOf(heatId).some(stands))
      throw new Refusal(phrase("tournament.not-played"));
    if (!isDone) return this.#store.append({ heats: [{ ...heat, status: "replaced" }, again(heat)] });
    this.#do(
      phrase("undo.rerun"),
      { ...this.#reopened, heats: [{ ...again(heat), replaces: heatId }] },
      () => ({
        heats: [
          heat,
          ...this.#rerunsOf(heatId).map((rerun): Heat => ({
            ...rerun,
            status: rerun.table === null ? "dropped" : "replaced",
          })),
        ],
      }),
    );
  }

  /** Also for a heat that was played where no table saw it. */
  correct(heatId: string, places: Record<string, number>): void {
    const heat = this.#heat(heatId);
    if (!stands(heat)) throw new Refusal(phrase("tournament.no-heat"), 404);
    if (idsIn(heat).some((personId) => !places[personId]))
      throw new Refusal(phrase("tournament.places"), 400);
    const placeOf = (personId: string): number =>
      1 + idsIn(heat).filter((other) => Number(places[other]) < Number(places[personId])).length;
    const players = heat.players.map((player) => ({ ...player, place: placeOf(player.personId) }));
    const former = [this.#store.heats.get(heat.replaces ?? "") ?? []]
      .flat()
      .filter(({ status }) => status === "done");
    const undo = (): Change =>
      heat.status === "done" || former.length > 0
        ? { heats: [...former, former.length > 0 ? { ...heat, status: "replaced" } : heat] }
        : { ...this.#reopened, heats: [{ ...heat, status: "replaced" }, again(heat)] };
    this.#do(
      phrase("undo.places"),
      {
        heats: [
          { ...heat, players, status: "done", source: undefined },
          ...former.map((each): Heat => ({ ...each, status: "replaced" })),
        ],
      },
      undo,
    );
  }

  /** Gives those who lose their place in the final by it. */
  pickFinalist({ personId }: Person, isIn: boolean, isPreview = false): string[] {
    const event = this.#event;
    const { tournament, entries, heats } = event;
    const groupOf = (id: string): string | undefined =>
      tournament.hasSharedFinal ? undefined : entries.get(id)?.group;
    const [group, all] = [groupOf(personId), [...heats.values()]];
    const finals = all.filter((heat) => heat.isFinal && heat.group === group && stands(heat));
    if (!tournament.hasFinal || tournament.isOver || finals.some((heat) => !isUnstarted(heat)))
      throw new Refusal(phrase("tournament.final-begun"));
    if (
      isIn &&
      tournament.round > tournament.rounds &&
      !all.some((heat) => heat.status === "done" && idsIn(heat).includes(personId))
    )
      throw new Refusal(phrase("tournament.not-qualified"));
    const picks = { ...tournament.picks, [personId]: isIn };
    if (Object.keys(picks).filter((id) => picks[id] && groupOf(id) === group).length > SEATS.length)
      throw new Refusal(phrase("tournament.final-full"));
    const [before = [], after = []] = [tournament, { ...tournament, picks }].map((each) =>
      finalistsOf({ ...event, tournament: each }).get(group),
    );
    // A final that has moved to another table follows the picks from now on.
    const freed = finals.filter(({ isRerun }) => isRerun).map((heat) => ({ ...heat, isRerun: false }));
    if (!isPreview)
      this.#do(phrase("undo.finalist"), { tournament: { ...tournament, picks }, heats: freed }, () => ({
        tournament: { ...this.#tournament, picks: tournament.picks },
      }));
    return before.filter((id) => !after.includes(id));
  }

  /** For someone who has just been marked as away, or taken off the roster. */
  noteGone(before: Person): void {
    const { personId } = before;
    const former = [...this.#store.heats.values()].find(
      (heat) => isUnstarted(heat) && idsIn(heat).includes(personId),
    );
    const undo = (): Change => {
      if (this.#store.deletions.some(({ personIds }) => personIds.includes(personId))) return { people: [] };
      const [person = before, heat] = [
        this.#store.people.get(personId),
        this.#store.heats.get(former?.heatId ?? ""),
      ];
      const others = former && idsIn(former).filter((id) => id !== personId);
      const isStillGone = this.#store.people.get(personId)?.status !== "present";
      // Otherwise they are drawn into another heat, as a latecomer is.
      const isSeatFree = heat && isUnstarted(heat) && idsIn(heat).join() === others?.join();
      return {
        people: [{ ...person, status: before.status }],
        heats: former && isStillGone && isSeatFree ? [{ ...heat, players: former.players }] : [],
      };
    };
    this.#lastAction = {
      what: phrase("undo.away"),
      tournamentId: this.#store.tournament?.tournamentId,
      undo,
    };
  }

  undo(): void {
    if (!this.undoable || !this.#lastAction) throw new Refusal(phrase("tournament.nothing-to-undo"));
    this.#store.append(this.#lastAction.undo());
    this.#lastAction = undefined;
  }

  /** The same table may ask again, also under a new name. */
  admitTable(table: Pick<JoinedTable, "name" | "secret" | "url">): void {
    const { tables, removedTables } = this.#store;
    const known = [...tables.values(), ...removedTables.values()].find(
      ({ secret }) => secret === table.secret,
    );
    const deletionSerial = known ? known.deletionSerial : this.#store.deletionSerial;
    const holder = tables.get(table.name);
    if (holder && !isSameSecret(holder.secret, table.secret))
      throw new Refusal(phrase("join.name-taken", { table: table.name }));
    if (!holder && tables.size >= LIMITS.venueTables) throw new Refusal(phrase("roster.full"));
    for (const { name, secret } of [...tables.values()])
      if (name !== table.name && secret === table.secret) this.setTable(name, "removed");
    this.#store.append({ tables: [{ ...table, deletionSerial, status: holder?.status ?? "in" }] });
  }

  /** The heat of a table that is out goes to another. */
  setTable(name: string, status: JoinedTable["status"]): void {
    const table = this.#store.tables.get(name);
    if (!table) throw new Refusal(phrase("tournament.no-table"), 404);
    const heats = [...this.#store.heats.values()].filter(
      (heat) => status !== "in" && heat.table === name && isAtTable(heat),
    );
    this.#store.append({
      tables: [{ ...table, status }],
      heats: heats.flatMap((heat) => [calledOff(heat), { ...again(heat), isRerun: heat.isRerun }]),
    });
  }

  /** Stops waiting for a removed table to delete its names. */
  forgetTable(name: string): void {
    const removed = [...this.#store.removedTables.values()].filter((table) => table.name === name);
    if (removed.length === 0) throw new Refusal(phrase("tournament.no-table"), 404);
    this.#store.append({ tables: removed.map((table) => ({ ...table, status: "forgotten" })) });
  }

  get #reopened(): Change {
    const tournament = this.#tournament;
    return tournament.isOver ? { tournament: { ...tournament, isOver: false, isClosed: true } } : {};
  }

  #do(what: Phrase, change: Change, undo: () => Change): void {
    this.#store.append(change);
    this.#lastAction = { what, tournamentId: this.#tournament.tournamentId, undo };
  }

  #rerunsOf(heatId: string): Heat[] {
    return [...this.#store.heats.values()].filter(({ replaces }) => replaces === heatId);
  }

  #heat(heatId: string): Heat {
    const heat = this.#store.heats.get(heatId);
    if (!heat) throw new Refusal(phrase("tournament.no-heat"), 404);
    return heat;
  }
}
