import "./root-class.js";
import { consume } from "@lit/context";
import { LitElement } from "lit";
import { languageChanges } from "../locales/language.js";
import { type Connection, connectionContext } from "./connection.js";
import { whenDrawn } from "./in-turn.js";

/** Draws into the page and not a shadow root, so that labels, live regions and one theme reach everywhere. */
export class PageElement extends LitElement {
  @consume({ context: connectionContext }) hub!: Connection;

  readonly #redraw = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    languageChanges.addEventListener("change", this.#redraw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    languageChanges.removeEventListener("change", this.#redraw);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

const wantsLessMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Moves an element in from where another one is, as soon as the part of the stage that holds it is drawn. All are selectors. */
export async function flyFrom(stage: Element, origin: string, part: string, flier: string): Promise<void> {
  // A hidden page draws nothing, and would make up for every flight at once.
  if (document.hidden || wantsLessMotion()) return;
  const holder = stage.querySelector<HTMLElement>(part);
  await whenDrawn(holder);
  const [source, target] = [stage.querySelector(origin), stage.querySelector(`${part} ${flier}`)];
  if (!holder || !source || !target) return;
  const [from, to] = [source.getBoundingClientRect(), target.getBoundingClientRect()];
  const offset = `${from.x + (from.width - to.width) / 2 - to.x}px, ${from.y + (from.height - to.height) / 2 - to.y}px`;
  const scale = Math.min(4, from.width / to.width);
  // Or it would fly behind the parts beside its own.
  holder.style.zIndex = "4";
  const flight = target.animate(
    { transform: [`translate(${offset}) scale(${scale})`, "none"] },
    { duration: 750, easing: "ease-in-out" },
  );
  flight.onfinish = () => (holder.style.zIndex = "");
  // All fly together, when there is nothing left to draw.
  flight.pause();
  await whenDrawn(stage);
  flight.play();
}
