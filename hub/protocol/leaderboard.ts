import { byName, isDeleted, type Named, namedOnly } from "./names.js";
import { personIdOf, personIdOfName } from "./person-id.js";
import { everyoneIn } from "./results.js";
import type { MatchResult } from "./state.js";

export interface Standing extends Named {
  victories: number;
  matchesWon: number;
  matches: number;
  /** On a venue's board, for someone who has played at one table only. */
  table?: string;
}

export interface Leaderboard {
  matches: number;
  players: Standing[];
  fastestSlap: MatchResult["fastestSlap"];
  closestFinish: MatchResult["closestFinish"];
  fastestRemoteSlap?: MatchResult["fastestSlap"];
}

export function smallest<Feat extends { micros: number }>(feats: (Feat | null)[]): Feat | null {
  return feats.reduce((best, feat) => (feat && (!best || feat.micros < best.micros) ? feat : best), null);
}

const byStanding = (a: Standing, b: Standing): number =>
  b.victories - a.victories ||
  a.matches - b.matches ||
  byName(a.name, b.name) ||
  (a.namesake ?? 1) - (b.namesake ?? 1) ||
  byName(a.table ?? "", b.table ?? "");

/** Adds up results one at a time. Bots and deleted people are left out. */
export class Tally {
  readonly #standings = new Map<string, Standing>();
  #totals: Omit<Leaderboard, "players"> = { matches: 0, fastestSlap: null, closestFinish: null };
  /** Kept from one reading to the next, as sorting what is nearly in order costs little. */
  readonly #players: Standing[] = [];

  /** A person is shown under the name of their last match, so that a mended name is mended here too. */
  add(result: MatchResult, table?: string): void {
    if (!result.counts) return;
    for (const player of everyoneIn(result).filter((each) => !each.bot && !isDeleted(each))) {
      // An id that was made from a name says nothing of who that is at another table.
      const isByName = table !== undefined && personIdOf(player) === personIdOfName(player.name);
      const personId = `${personIdOf(player)} ${isByName ? table : ""}`;
      const known = this.#standings.get(personId);
      const standing = known ?? { name: "", victories: 0, matchesWon: 0, matches: 0, table };
      const { name, namesake, madeUp } = player;
      Object.assign(standing, { name, personId: player.personId, namesake, madeUp });
      standing.victories += player.victories;
      standing.matchesWon += Number(player.won);
      standing.matches++;
      if (standing.table !== table) standing.table = undefined;
      if (known) continue;
      this.#standings.set(personId, standing);
      this.#players.push(standing);
    }
    const { matches, fastestSlap, closestFinish, fastestRemoteSlap = null } = this.#totals;
    this.#totals = {
      matches: matches + 1,
      fastestSlap: smallest([fastestSlap, result.fastestSlap]),
      closestFinish: smallest([closestFinish, result.closestFinish]),
      fastestRemoteSlap: smallest([fastestRemoteSlap, result.fastestRemoteSlap ?? null]) ?? undefined,
    };
  }

  leaderboard(mostPlayers?: number): Leaderboard {
    const players = this.#players
      .sort(byStanding)
      .slice(0, mostPlayers)
      .map(({ victories, matchesWon, matches, table, ...named }) => ({
        ...namedOnly(named),
        victories,
        matchesWon,
        matches,
        table,
      }));
    return { ...this.#totals, players };
  }
}

export function leaderboardOf(results: MatchResult[]): Leaderboard {
  const tally = new Tally();
  for (const result of results) tally.add(result);
  return tally.leaderboard();
}

/** Someone who has been renamed since their last match need not finish another for it to show. */
export function withNamesOf(people: Named[], leaderboard: Leaderboard): Leaderboard {
  const current = <Entry extends Named | null | undefined>(entry: Entry): Entry => {
    const person = entry?.personId && people.find(({ personId }) => personId === entry.personId);
    return person ? { ...entry, namesake: undefined, madeUp: undefined, ...namedOnly(person) } : entry;
  };
  return {
    ...leaderboard,
    players: leaderboard.players.map(current),
    fastestSlap: current(leaderboard.fastestSlap),
    closestFinish: current(leaderboard.closestFinish),
    fastestRemoteSlap: current(leaderboard.fastestRemoteSlap),
  };
}
