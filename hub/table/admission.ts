import { absentPerson, findByName, personOnPhone, renamed, requestedPerson } from "../people/identity.js";
import { isPresent, type Occupant, peopleAt, type Person } from "../people/person.js";
import {
  botFor,
  occupantAt,
  withBot,
  withChanged,
  withGone,
  withGuest,
  withMatchBegun,
  withSeated,
  withSeatFreed,
} from "../people/seating.js";
import { hashOfSecret, holdsToken, newToken, withoutToken } from "../people/tokens.js";
import type { SeatRequest } from "../protocol/commands.js";
import { eveningOfMatch } from "../protocol/evening.js";
import { LIMITS } from "../protocol/limits.js";
import { nameKey, shownName } from "../protocol/names.js";
import { phrase, Refusal } from "../protocol/phrase.js";
import { colourOf } from "../protocol/seats.js";
import type { Caller } from "../protocol/state.js";
import type { ButtonRequest, ButtonRequests } from "./button-requests.js";
import type { Play } from "./play.js";

/** Someone who asks for a place. */
export interface JoinRequest {
  name: string;
  /** One that their phone has had before, which says who they are. */
  token?: string;
  address?: string;
  /** The host asks for them, so no phone has their token yet. */
  isByHost?: boolean;
  /** They say that a seat which is taken is theirs. */
  isMine?: boolean;
}

/** People coming, going and changing places. Those that give a place return its token. */
export class Admission {
  readonly #play: Play;
  readonly #requests: ButtonRequests;
  /** Where each guest joined from, by id. */
  #addresses = new Map<string | undefined, string | undefined>();

  constructor(play: Play, requests: ButtonRequests) {
    this.#play = play;
    this.#requests = requests;
  }

  callerWith(tokenHash: string): Caller | undefined {
    const { seats, waiting } = this.#play.seating;
    const occupant = seats.find((each) => holdsToken(each, tokenHash));
    if (occupant) return { role: "seat", seat: occupant.seat };
    const guest = waiting.find((each) => holdsToken(each, tokenHash));
    if (guest) return { role: "guest", name: guest.name, personId: guest.personId ?? "" };
    const [seat] = this.#requests.all.find((request) => request.tokenHash === tokenHash)?.seats ?? [];
    return seat ? { role: "asker", seat } : undefined;
  }

  formerName(tokenHash: string): string | undefined {
    return this.#play.seating.gone.find((person) => holdsToken(person, tokenHash))?.name;
  }

  /** The person whose token this is, if no phone has used it before. */
  unscannedWith(tokenHash: string): Person | undefined {
    return peopleAt(this.#play.seating).find((person) => person.isUnscanned && holdsToken(person, tokenHash));
  }

  notePhone({ personId }: Person): void {
    this.#play.reseat(withChanged(this.#play.seating, personId, { isUnscanned: undefined }));
  }

  claimSeat(seat: number, arrival: JoinRequest): string {
    const { seating, match } = this.#play;
    const { person, token } = this.#identify(arrival);
    const occupant = occupantAt(seating, seat);
    const isTaken = occupant && occupant.personId !== person.personId;
    const mayAsk = isTaken && !occupant.bot && (arrival.isMine || (occupant.open && !match));
    if (match && (!mayAsk || isPresent(seating, person))) throw new Refusal(phrase("lobby-only"));
    if (isTaken && !mayAsk) throw new Refusal(phrase("seat-taken", { seat }));
    if (isTaken) this.#askButton(occupant, person, hashOfSecret(token));
    else this.#play.reseat(withSeated(seating, seat, person));
    return token;
  }

  joinList(arrival: JoinRequest): string {
    const { seating } = this.#play;
    const { person, token } = this.#identify(arrival);
    if (isPresent(seating, person)) return token;
    if (seating.waiting.length >= LIMITS.waitingGuests) throw new Refusal(phrase("list-full"));
    const address = arrival.isByHost ? undefined : arrival.address;
    const addresses = new Map(
      seating.waiting.map(({ personId }) => [personId, this.#addresses.get(personId)]),
    );
    const count = [...addresses.values()].filter((each) => each !== undefined && each === address).length;
    if (count >= LIMITS.waitingGuestsPerAddress) throw new Refusal(phrase("list-full-here", { count }), 429);
    this.#play.reseat(withGuest(seating, person));
    this.#addresses = addresses.set(person.personId, address);
    return token;
  }

  handOver(request: SeatRequest): string | undefined {
    const play = this.#play;
    const { seating } = play;
    const { seat } = request;
    const match = play.match && play.refereeFor(seat).match;
    const bot = botFor(request);
    const refusal = match?.game.validate(match.header.rules, bot !== undefined);
    if (refusal) throw refusal;
    if (bot) return void play.reseat(withSeated(seating, seat, bot));

    const others = seating.seats.filter((occupant) => occupant.seat !== seat);
    const holder = seating.seats.filter((occupant) => occupant.seat === seat && !occupant.bot);
    const person = requestedPerson(seating, request, [...seating.waiting, ...holder]);
    if (match && others.some(({ personId }) => personId === person.personId))
      throw new Refusal(phrase("seated-twice", { name: shownName(person) }));
    const { token, tokenHash } = newToken();
    // Someone who is only changing places keeps their phone. Whoever had this seat loses theirs.
    const keepsToken = person.tokenHash && person.personId !== occupantAt(seating, seat)?.personId;
    const tokens = keepsToken
      ? { spareTokenHash: tokenHash }
      : { tokenHash, spareTokenHash: undefined, isUnscanned: true };
    const seated = withSeated(seating, seat, { ...person, ...tokens, open: undefined });
    play.reseat(match ? withMatchBegun(seated, eveningOfMatch(match.header.matchId)) : seated);
    play.afterwards(() => play.referee?.touch(seat));
    return token;
  }

  freeSeat(seat: number): void {
    const { seating, match } = this.#play;
    if (match && !match.outcome) throw new Refusal(phrase("lobby-only"));
    this.#play.reseat(withSeatFreed(seating, seat));
  }

  removeGuest({ name = "", personId }: { name?: string; personId?: string }): void {
    const { seating } = this.#play;
    const guest = personId
      ? seating.waiting.find((each) => each.personId === personId)
      : findByName(seating.waiting, name);
    if (!guest) throw new Refusal(name ? phrase("not-waiting", { name }) : phrase("unknown-person"));
    this.#play.reseat(withGone(seating, guest));
  }

  rename(personId: string, name: string): void {
    const { seating } = this.#play;
    const person = peopleAt(seating).find((each) => each.personId === personId);
    if (!person) throw new Refusal(phrase("unknown-person"));
    this.#play.reseat(withChanged(seating, personId, renamed(seating, person, name)));
  }

  markYoung(seat: number, young: boolean): void {
    const { seating } = this.#play;
    const personId = occupantAt(seating, seat)?.personId;
    if (!personId) throw new Refusal(phrase("empty-seat", { seat }));
    this.#play.reseat(withChanged(seating, personId, { young: young || undefined }));
  }

  clearList(): void {
    const { seating } = this.#play;
    this.#play.reseat(seating.waiting.reduce(withGone, seating));
  }

  /** Their phone, if they have one, is shut out. */
  removePerson(personId: string): void {
    const occupant = this.#play.seating.seats.find((each) => each.personId === personId);
    if (occupant) this.leave({ role: "seat", seat: occupant.seat });
    else this.removeGuest({ personId });
  }

  /** In mid-match a bot takes the seat, or else it is skipped. */
  leave(caller: Caller): void {
    if (caller.role === "guest") return this.removeGuest(caller);
    if (caller.role === "asker")
      for (const request of this.#asksFor(caller.seat)) this.#requests.end(request, false);
    if (caller.role !== "seat") return;
    const play = this.#play;
    const { seat } = caller;
    const { seating, match, referee } = play;
    const player = match?.playerAt(seat);
    if (!match || !player || match.outcome) return this.freeSeat(seat);
    const freed = withSeatFreed(seating, seat);
    if (freed.seats.every(({ bot }) => bot)) return play.toLobby(freed);
    play.announce({ type: "leave", seat });
    if (match.takesBots) return play.reseat(withBot(freed, seat, "normal"));
    play.reseat(freed);
    play.afterwards(() => referee?.reseat({ ...player, away: true }));
  }

  #asksFor(seat: number): ButtonRequest[] {
    return this.#requests.all.filter((each) => each.tokenHash && each.seats[0] === seat);
  }

  #askButton({ seat, personId }: Occupant, asker: Person, tokenHash: string): void {
    const play = this.#play;
    // A phone that asks again replaces its own request, so that a reload does not lock it out.
    for (const earlier of this.#asksFor(seat)) {
      if (earlier.text(seat).params?.name !== asker.name) throw new Refusal(phrase("seat-asked-for"));
      this.#requests.end(earlier, false);
    }
    const takeOver = (): void => {
      const { seating, match } = play;
      const occupant = occupantAt(seating, seat);
      if (!occupant || occupant.personId !== personId || (match && isPresent(seating, asker))) return;
      const isSame =
        !isPresent(seating, asker) &&
        (match || occupant.madeUp || nameKey(occupant.name) === nameKey(asker.name));
      const named = occupant.madeUp ? renamed(seating, occupant, asker.name) : occupant;
      play.reseat(
        withSeated(seating, seat, isSame ? { ...withoutToken(named), tokenHash, open: undefined } : asker),
      );
    };
    this.#requests.add({
      seats: [seat],
      text: () => phrase("seat-asked", { name: asker.name, colour: phrase(`colour.${colourOf(seat)}`) }),
      isStrict: false,
      tokenHash,
      onEnd: (isGranted) => isGranted && takeOver(),
    });
  }

  #identify({ name, token: formerToken, isByHost }: JoinRequest): { person: Person; token: string } {
    const { seating } = this.#play;
    const person = isByHost
      ? absentPerson(seating, name)
      : personOnPhone(seating, name, formerToken && hashOfSecret(formerToken));
    if (formerToken && isPresent(seating, person)) return { person, token: formerToken };
    const { token, tokenHash } = newToken();
    return {
      person: { ...withoutToken(person), tokenHash, isUnscanned: isByHost || undefined, open: undefined },
      token,
    };
  }
}
