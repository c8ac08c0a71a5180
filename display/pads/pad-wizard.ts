import "./pads.css";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import { PILES, SEATS } from "../../hub/protocol/seats.js";
import { icon, seatToken } from "../art/icons.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { GAMES } from "../shell/games.js";
import { colourPhrase } from "../widgets/common.js";
import { type PadMap, seatsIn } from "./pad-map.js";
import type { ScreenPads } from "./screen-pads.js";

/** These work the wizard itself, for someone who has no mouse. */
const RESERVED = ["key Tab", "key Escape"];

const keysOf = (row: string): string[] =>
  [...row].map((key) => `key ${/\d/.test(key) ? "Digit" : "Key"}${key}`);
/** Ready-made sets, by seat: keys far apart for one button each, or a row of five each. */
const SETS = {
  "pads.set-one": [..."QCYML"].map(keysOf),
  "pads.set-rows": ["12345", "QWERT", "ASDFG", "ZXCVB", "YUIOP"].map(keysOf),
};

/** Asks for each seat's five controls in turn. A seat is kept as soon as it is complete. */
@customElement("pad-wizard")
export class PadWizard extends PageElement {
  @property({ attribute: false }) pads!: ScreenPads;
  @property({ attribute: false }) close!: () => void;

  @reactive() private seat = 1;
  @reactive() private controls: string[] = [];
  @reactive() private isTaken = false;

  /** A control from before may be given a new use, but not one from this run. */
  readonly #used = new Set<string>();

  override connectedCallback(): void {
    super.connectedCallback();
    this.pads.wizard = (control) => this.#take(control);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.pads.wizard = undefined;
  }

  protected override firstUpdated(): void {
    this.querySelector("dialog")?.showModal();
  }

  protected override render(): TemplateResult {
    const { seat, controls, pads } = this;
    const colour = colourPhrase(seat);
    const piles = GAMES.find(({ pad }) => pad)?.pad;
    const pile = controls.length + 1;
    const mapped = seatsIn(pads.map);
    const forget = (): void => {
      pads.keep({});
      this.close();
    };
    return html`<dialog
      class="panel pad-wizard"
      aria-label=${t("pads.title")}
      tabindex="-1"
      autofocus
      @close=${this.close}
    >
      <h2 aria-live="polite">
        ${seatToken(seat)} ${t("pads.press", { colour, pile: piles?.pileName(pile) ?? pile })}
      </h2>
      <ul>
        ${PILES.map((each) => html`<li aria-current=${each === pile}>${piles?.pileFace(each)}${each < pile ? icon("tick") : nothing}</li>`)}
      </ul>
      <p role="alert" class=${this.isTaken ? "alarm" : "muted"}>
        ${t(this.isTaken ? "pads.taken" : "pads.help")}
      </p>
      <div class="row">
        ${Object.entries(SETS).map(([id, set]) => html`<button @click=${() => this.#useSet(set)}>${t(id)}</button>`)}
      </div>
      <div class="row">
        <button @click=${() => this.#next()}>${t("pads.skip", { colour })}</button>
        <button ?disabled=${controls.length !== 1} @click=${() => this.#keep()}>
          ${t("pads.one-button")}
        </button>
        <button ?disabled=${mapped.length === 0} @click=${forget}>${t("pads.forget")}</button>
        <button class="primary" @click=${this.close}>${t("pads.done")}</button>
      </div>
      <p class="muted">
        ${mapped.length > 0 ? t("pads.mapped", { colours: mapped.map(colourPhrase) }) : nothing}
      </p>
    </dialog>`;
  }

  #useSet(set: string[][]): void {
    const places = set.flatMap((controls, index) =>
      controls.map((control, pile) => [
        control,
        { seat: index + 1, pile: controls.length > 1 ? pile + 1 : undefined },
      ]),
    );
    this.pads.keep(Object.fromEntries(places) as PadMap);
    this.close();
  }

  #take(control: string): boolean {
    const worksButton = ["key Enter", "key Space"].includes(control) && this.querySelector("button:focus");
    if (RESERVED.includes(control) || worksButton) return false;
    // The second half of a double press.
    if (control === [...this.#used].at(-1)) return true;
    this.isTaken = this.#used.has(control);
    if (this.isTaken) return true;
    this.#used.add(control);
    this.controls = [...this.controls, control];
    if (this.controls.length === PILES.length) this.#keep();
    return true;
  }

  #keep(): void {
    const { seat, controls, pads } = this;
    const others = Object.entries(pads.map).filter(([, place]) => place?.seat !== seat);
    const own = controls.map((control, index) => [
      control,
      { seat, pile: controls.length > 1 ? index + 1 : undefined },
    ]);
    pads.keep(Object.fromEntries([...others, ...own]) as PadMap);
    this.controls = [];
    this.#next();
  }

  #next(): void {
    for (const control of this.controls) this.#used.delete(control);
    this.controls = [];
    this.isTaken = false;
    if (this.seat === SEATS.length) this.close();
    else this.seat++;
    this.querySelector("dialog")?.focus();
  }
}
