// A slow computer cannot draw a whole new state in one frame. The stage's parts take turns, so that nothing freezes.
import { noChange } from "lit";
import { AsyncDirective, type ChildPart, directive } from "lit/async-directive.js";
import { languageChanges } from "../locales/language.js";

/** A browser needs several times as long again to lay out and paint what was drawn. */
const BUDGET_MS = 10;
/** A frame that begins later than this is still paying for the one before, and is left to catch up. */
const LATE_MS = 6;

/** A part that changes again keeps its place, so none is starved. */
const waiting = new Map<InTurn, { parent: Node; draw: () => unknown }>();
let watchers: { element: Element; resolve: () => void }[] = [];
let isScheduled = false;
let hasRested = false;
let wordings = 0;
languageChanges.addEventListener("change", () => wordings++);

const isDrawn = (element: Element): boolean =>
  [...waiting.values()].every(({ parent }) => !element.contains(parent) && !parent.contains(element));

function drawUntil(endMs: number): void {
  for (const [part, { draw }] of waiting) {
    if (performance.now() > endMs) break;
    waiting.delete(part);
    part.setValue(draw());
  }
  for (const { element, resolve } of watchers) if (isDrawn(element)) resolve();
  watchers = watchers.filter(({ element }) => !isDrawn(element));
  if (waiting.size === 0) document.body.removeAttribute("aria-busy");
}

function takeTurn(frameMs: number): void {
  const startMs = performance.now();
  hasRested = !hasRested && startMs - frameMs > LATE_MS;
  try {
    if (!hasRested) drawUntil(startMs + BUDGET_MS);
  } finally {
    isScheduled = document.body.hasAttribute("aria-busy");
    if (isScheduled) requestAnimationFrame(takeTurn);
  }
}

class InTurn extends AsyncDirective {
  #draw: unknown;
  #drawnFrom: string | undefined;

  render(draw: (facts: never) => unknown, facts?: unknown): unknown {
    return draw(facts as never);
  }

  override update({ parentNode }: ChildPart, [draw, facts]: Parameters<this["render"]>): unknown {
    const drawnFrom = JSON.stringify([wordings, facts]);
    if (drawnFrom === this.#drawnFrom && draw === this.#draw) return noChange;
    [this.#drawnFrom, this.#draw] = [drawnFrom, draw];
    if (waiting.size === 0) document.body.setAttribute("aria-busy", "true");
    waiting.set(this, { parent: parentNode, draw: () => this.render(draw, facts) });
    if (!isScheduled) requestAnimationFrame(takeTurn);
    isScheduled = true;
    return noChange;
  }

  protected override disconnected(): void {
    if (waiting.delete(this)) this.#drawnFrom = undefined;
  }
}

/**
 * Draws a part in the next frame that has time for it; a quick computer has time for all.
 * The same function with equal facts is not drawn again.
 */
export const inTurn = directive(InTurn) as {
  <Facts>(draw: (facts: Facts) => unknown, facts: Facts): unknown;
  (draw: () => unknown): unknown;
};

/** For a race, in which nobody may see their card before the others do. */
export const drawAllNow = (): void => drawUntil(Infinity);

/** Resolves before the frame is painted in which the element's last part was drawn. */
export const whenDrawn = (element: Element | null): Promise<void> =>
  new Promise((resolve) => (!element || isDrawn(element) ? resolve() : watchers.push({ element, resolve })));
