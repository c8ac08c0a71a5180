// Where people stand in a table's journals and results, and how they are taken out.
import { basename } from "node:path";
import { filesIn } from "../journal/storage.js";
import { MATCH_ID_PATTERN } from "../protocol/evening.js";
import { DELETED_NAME, type Named } from "../protocol/names.js";
import { withPersonIds } from "../protocol/person-id.js";
import { readBytes, recordIn, salvagePeople } from "./files.js";

type Stored = Named & { bot?: unknown };

/** The fields of a journal's records and of a result that hold people. */
interface PeopleFields {
  kind?: string;
  matchId?: string;
  heatId?: string;
  player?: Stored;
  players?: Stored[];
  morePlayers?: Stored[];
  starters?: { personId: string }[];
  fastestSlap?: Stored | null;
  closestFinish?: Stored | null;
  fastestRemoteSlap?: Stored | null;
}

const SINGLE_FIELDS = ["player", "fastestSlap", "closestFinish", "fastestRemoteSlap"] as const;

export interface StoredMatch {
  matchId: string;
  people: Named[];
  /** Whom the venue sent, if it is a heat. */
  starterIds: string[];
}

export const matchIdOfFile = (path: string): string | undefined =>
  [basename(path, ".jsonl")].find((name) => MATCH_ID_PATTERN.test(name));

/** Someone who was stored without an id gets the one that a replay gives them. */
function mapPeople(record: PeopleFields, change: (person: Stored) => Stored): PeopleFields {
  const changed = { ...record };
  for (const field of ["players", "morePlayers"] as const)
    if (record[field]) changed[field] = withPersonIds(record[field]).map(change);
  for (const field of SINGLE_FIELDS)
    if (record[field]) [changed[field]] = withPersonIds([record[field]]).map(change);
  return changed;
}

function peopleIn(record: PeopleFields): Stored[] {
  const people: Stored[] = [];
  mapPeople(record, (person) => (people.push(person), person));
  return people.filter(({ personId }) => personId);
}

/** Read from the files themselves, so that damaged ones, and matches that never ended, are found too. */
export function storedMatchesIn(eveningFolder: string): StoredMatch[] {
  const matches = new Map<string, StoredMatch>();
  for (const path of filesIn(eveningFolder))
    for (const line of readBytes(path).split("\n")) {
      if (!line.includes('"name"')) continue;
      const record: PeopleFields | undefined = recordIn(line);
      const matchId =
        matchIdOfFile(path) ?? /"matchId":"([\w-]+)"/.exec(line)?.[1] ?? basename(eveningFolder);
      const match = matches.get(matchId) ?? { matchId, people: [], starterIds: [] };
      const people = record ? peopleIn(record) : salvagePeople(line).filter(({ personId }) => personId);
      match.people.push(...people);
      const starters = record?.starters ?? (line.includes('"heatId"') ? people : []);
      if (match.starterIds.length === 0)
        match.starterIds = starters.flatMap(({ personId }) => personId ?? []);
      matches.set(matchId, match);
    }
  return [...matches.values()];
}

/** @param newIds by their own id, which may have been made from their name */
export function anonymised(record: PeopleFields, newIds: Map<string, string>, names: Set<string>): object {
  let isChanged = false;
  const changed = mapPeople(record, (person) => {
    // A bot that sat in for someone has their name, and no id.
    if (!(person.personId ? newIds.has(person.personId) : names.has(person.name))) return person;
    isChanged = true;
    return { ...person, ...DELETED_NAME, personId: newIds.get(person.personId ?? "") };
  });
  const starters = record.starters?.map((each) => ({
    ...each,
    personId: newIds.get(each.personId) ?? each.personId,
  }));
  return isChanged ? { ...changed, starters } : record;
}
