import type { Gesture } from "../../input/gestures.js";
import { KeyedTimer } from "../../input/timeline.js";
import { absentPerson, asNextAnimal, namelessPerson } from "../../people/identity.js";
import { hasPhone, peopleAt, type Seating } from "../../people/person.js";
import {
  freeSeats,
  occupantAt,
  withBot,
  withBots,
  withChanged,
  withSeated,
  withSeatFreed,
} from "../../people/seating.js";
import type { MenuCommand, PlayBotsCommand } from "../../protocol/commands.js";
import {
  BACK,
  CLEAR_SEATS,
  lessonOption,
  LONG_MATCH_VICTORIES,
  MORE,
  PARTY,
  SWITCHES,
} from "../../protocol/menu.js";
import { namedOnly, shownName } from "../../protocol/names.js";
import { phrase, Refusal } from "../../protocol/phrase.js";
import type { Press } from "../../protocol/press.js";
import type { Prompt } from "../../protocol/prompts.js";
import type { Scene } from "../../protocol/scene.js";
import { itemAt, SEATS } from "../../protocol/seats.js";
import type { Menu } from "../../protocol/state.js";
import type { Game, Preset } from "../../sdk/game.js";
import type { Rules } from "../house-rules.js";
import type { Mode } from "../mode.js";
import { type GameOffer, offerOf } from "../offers.js";
import type { TableParts } from "../parts.js";
import type { Play } from "../play.js";
import { cardOrBadge } from "../taps.js";
import { type Entrant, withEntrant } from "./heat-call.js";

const SOLO_BOTS = ["easy", "normal"] as const;
/** The highlight goes back to the games if nobody uses the buttons for this long. */
const MORE_OPEN_MS = 12_000;

interface Start extends Preset {
  game: Game;
  guided?: boolean;
}

const bestStarts = ({ game, ways }: GameOffer): Start[] => ways.slice(0, 1).map((way) => ({ ...way, game }));
const otherStarts = ({ game, ways }: GameOffer): Start[] => ways.slice(1).map((way) => ({ ...way, game }));
const lessonStarts = (offer: GameOffer): Start[] =>
  offer.game.hasLesson
    ? bestStarts(offer).map((start) => ({ ...start, id: lessonOption(offer.game.id), guided: true }))
    : [];
const startsIn = (offers: GameOffer[]): Start[] =>
  [bestStarts, lessonStarts, otherStarts].flatMap((starts) => offers.flatMap(starts));
const idOf = ({ id }: Start): string => id;

/** Between matches. A press joins, a slap steps through the menu, and a hold takes the option. */
export class Lobby implements Mode {
  readonly #parts: TableParts;
  readonly #play: Play;
  readonly #moreTimer: KeyedTimer;
  #offers: GameOffer[] = [];
  #wishes: Menu["wishes"] = { isLong: false, bots: 0, practice: false };
  #selected: string | undefined;
  #lastGameId: string | undefined;
  #wasUsedByButton = false;

  constructor(parts: TableParts, play: Play) {
    this.#parts = parts;
    this.#play = play;
    this.#moreTimer = new KeyedTimer(parts.input.timeline);
  }

  get prompt(): Prompt {
    return { key: `lobby ${this.lamps().join("")}` };
  }

  lamps(): number[] {
    return this.#play.seating.seats.map(({ seat }) => seat);
  }

  scene(): Partial<Scene> {
    const {
      seats,
      waiting: [next],
    } = this.#play.seating;
    const menu = this.#menu;
    const ids = this.#parts.board.status.isAbsent
      ? ["lobby.scan", "lobby.scan-or-pick"]
      : ["lobby.empty", ...(menu.isMoreOpen ? ["lobby.more"] : ["lobby.alone", "lobby.ready"])];
    const isCalling = next && !this.#parts.board.status.isAbsent && seats.length < SEATS.length;
    return {
      cue: isCalling
        ? phrase("lobby.guest-next", { name: shownName(next) })
        : phrase(itemAt(ids, Math.min(seats.length, ids.length - 1))),
      menu,
    };
  }

  enter(): void {
    this.#offers = this.#offersNow();
  }

  /** The menu stands still under a hold, so that what was shown is what starts. */
  reconcile(): void {
    const { isHolding } = this.#parts.input;
    if (!isHolding) this.#offers = this.#offersNow();
    if (!isHolding && this.#wasUsedByButton && this.#menu.isMoreOpen)
      this.#moreTimer.set("more", { afterMs: MORE_OPEN_MS }, () => (this.#selected = undefined));
    else this.#moreTimer.clear();
    for (const { fault } of this.#offers) if (fault) this.#play.report(fault);
  }

  leave(): void {
    this.#moreTimer.clear();
  }

  press({ seat }: Press): boolean {
    const { seating } = this.#play;
    if (occupantAt(seating, seat)) return false;
    const name = this.#parts.defaults.names[seat];
    const [guest] = seating.waiting;
    const person =
      guest ?? (name === undefined ? namelessPerson(seating, seat) : absentPerson(seating, name));
    this.#play.reseat(withSeated(seating, seat, { ...person, open: hasPhone(person) ? undefined : true }));
    this.#parts.board.beep("accepted");
    return true;
  }

  gesture({ kind, seat }: Gesture): void {
    if (!occupantAt(this.#play.seating, seat) || kind === "long-hold") return;
    const { stops, selected, isHeld } = this.#menu;
    if (kind === "hold") {
      this.#take(selected, this.#offers, seat);
      this.#parts.board.beep("accepted");
    } else if (!isHeld) this.#selected = stops[(stops.indexOf(selected) + 1) % stops.length];
    this.#wasUsedByButton = true;
  }

  tap(uid: string): void {
    cardOrBadge(this.#parts, uid);
  }

  /** Someone has shown their badge. */
  welcome(entrant: Entrant): void {
    const { seating } = this.#play;
    if (seating.seats.some(({ personId }) => personId === entrant.personId)) return;
    const seat = seating.seats.find(({ open }) => open)?.seat ?? freeSeats(seating)[0];
    if (seat === undefined) throw new Refusal(phrase("heat.no-seat", { name: shownName(entrant) }));
    this.#play.reseat(withEntrant(seating, seat, entrant, seating));
  }

  /** The same choices, from a screen. */
  command({ select, take, isLong, bots, practice }: MenuCommand, isByHost: boolean): void {
    const offers = isByHost ? this.#offersNow(true) : this.#offers;
    const options = [...this.#menu.options, ...startsIn(offers).map(idOf)];
    const isSwitch = SWITCHES.some((id) => id === take);
    if (isSwitch || [select, take].some((id) => id !== undefined && !options.includes(id)))
      throw new Refusal(phrase("menu.not-offered"));
    if (take !== undefined && take !== MORE && take !== BACK && this.#play.seating.seats.length === 0)
      throw new Refusal(phrase("menu.join-first"));
    const before = this.#wishes;
    this.#wishes = {
      isLong: isLong ?? before.isLong,
      bots: bots ?? before.bots,
      practice: practice ?? before.practice,
    };
    this.#selected = select ?? this.#selected;
    this.#wasUsedByButton = false;
    if (take !== undefined) this.#take(take, offers);
  }

  /** Whoever has joined by button keeps their seat. With nobody, Red plays. */
  playBots({ game, rules = {}, guided, botNames = [] }: PlayBotsCommand): void {
    const before = this.#play.seating;
    if (before.seats.some(hasPhone)) throw new Refusal(phrase("menu.not-offered"));
    const people = before.seats.length > 0 ? before : withSeated(before, 1, namelessPerson(before, 1));
    const seating = freeSeats(people)
      .slice(0, this.#wishes.bots || SOLO_BOTS.length)
      .reduce<Seating>(
        (seated, seat, index) => withBot(seated, seat, SOLO_BOTS[index] ?? "easy", botNames[index]),
        {
          ...people,
          seats: people.seats.map((occupant) => ({ ...occupant, open: true })),
        },
      );
    this.#start(this.#parts.games.byId(game), rules, guided, seating);
  }

  get #menu(): Menu {
    const offers = this.#offers;
    const { seats } = this.#play.seating;
    const hasNewcomers = seats.some(({ hasPlayed }) => !hasPlayed);
    const lessons = offers.flatMap(lessonStarts).map(idOf);
    const front = [...offers.flatMap(bestStarts).map(idOf), ...(hasNewcomers ? lessons : []), MORE];
    const more = [
      ...(this.#parts.startParty &&
      this.#play.seating.waiting.length > 0 &&
      !this.#parts.board.status.isAbsent
        ? [PARTY]
        : []),
      ...SWITCHES,
      ...offers.flatMap(otherStarts).map(idOf),
      ...(hasNewcomers ? [] : lessons),
      CLEAR_SEATS,
      BACK,
    ];
    const options = [...front, ...more];
    const selected = options.find((id) => id === this.#selected) ?? itemAt(front, 0);
    const isMoreOpen = more.includes(selected);
    return {
      options,
      stops: isMoreOpen ? more : front,
      isMoreOpen,
      needs: Object.fromEntries(startsIn(offers).map(({ id, needs }) => [id, needs])),
      selected,
      isHeld: this.#parts.input.isHolding,
      games: offers.map(({ game, ways, lacks }) => ({
        id: game.id,
        ways: ways.map(({ id }) => id),
        rules: ways[0]?.rules,
        lacks,
      })),
      wishes: { ...this.#wishes, bots: Math.min(this.#wishes.bots, this.#mostBots) },
      hasNewcomers,
    };
  }

  /** One seat is for a person, even before anyone has joined. */
  get #mostBots(): number {
    return Math.min(SEATS.length - 1, freeSeats(this.#play.seating).length);
  }

  #offersNow(hasHost?: boolean): GameOffer[] {
    const seating = withBots(this.#play.seating, this.#wishes.bots);
    return this.#parts.games.all.map((game) => offerOf(this.#parts, this.#play, game, seating, hasHost));
  }

  /** @param seat whose button was held */
  #take(option: string, offers: GameOffer[], seat = 0): void {
    const { seating } = this.#play;
    const { isLong, bots, practice } = this.#menu.wishes;
    const person = occupantAt(seating, seat);
    const start = startsIn(offers).find(({ id }) => id === option);
    if (start) {
      this.#start(start.game, start.rules, start.guided, withBots(seating, bots));
      this.#selected = offers.find(({ game }) => game === start.game)?.ways[0]?.id;
    } else if (option === "menu.victories") this.#wishes.isLong = !isLong;
    else if (option === "menu.bots") this.#wishes.bots = (bots + 1) % (this.#mostBots + 1);
    else if (option === "menu.practice") this.#wishes.practice = !practice;
    else if (option === "menu.young")
      this.#play.reseat(withChanged(seating, person?.personId, { young: !person?.young || undefined }));
    else if (option === "menu.animal") {
      if (person?.madeUp)
        this.#play.reseat(withChanged(seating, person.personId, asNextAnimal(seating, person)));
    } else if (option === PARTY) {
      this.#parts.startParty?.(
        peopleAt(seating).map(namedOnly),
        this.#lastGameId ?? itemAt(offers, 0).game.id,
      );
      this.#selected = undefined;
    } else if (option === CLEAR_SEATS) {
      // A seat with a phone changes hands only through its owner or the host.
      const phoneless = seating.seats.filter((occupant) => !hasPhone(occupant));
      this.#play.reseat(phoneless.map((occupant) => occupant.seat).reduce(withSeatFreed, seating));
      this.#selected = undefined;
    } else this.#selected = option === MORE ? SWITCHES[0] : undefined;
  }

  #start(game: Game, wayRules: Rules, guided: boolean | undefined, seating: Seating): void {
    const { isLong, practice } = this.#wishes;
    const required = {
      ...wayRules,
      ...(isLong && game.rulesSchema.shape.victories && { victories: LONG_MATCH_VICTORIES }),
    };
    const rules = this.#play.rulesFor(game, this.#play.preferredRules(game), required, seating);
    this.#play.start({ game: game.id, rules, practice, guided }, seating);
    this.#wishes.practice = false;
    this.#lastGameId = game.id;
  }
}
