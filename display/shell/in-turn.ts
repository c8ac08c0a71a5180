// A slow computer cannot draw a whole new state in one frame. The stage's parts take turns, so that nothing freezes.
import { noChange } from "lit";
import { AsyncDirective, type AttributePart, type ChildPart, directive } from "lit/async-directive.js";
import { guard } from "lit/directives/guard.js";
import { languageChanges } from "../locales/language.js";

/** No part is begun later than this in a turn, as painting is still to come. */
const BUDGET_MS = 7;
/** A frame that ends later than this leaves no time for a turn, which waits for one more. */
const LATE_MS = 14;
/** A hidden page has no frames. */
const LONGEST_WAIT_MS = 100;

/** A part that changes again keeps its place, so none is starved. */
let waiting = new Map<object, { parent: Node; draw: () => void }>();
let watchers: { element: Element; resolve: () => void }[] = [];
let wordings = 0;
languageChanges.addEventListener("change", () => wordings++);

const isDrawn = (element: Element): boolean =>
  [...waiting.values()].every(({ parent }) => !element.contains(parent) && !parent.contains(element));

/** Resolves once the next frame has been painted, with how long that took. */
const afterFrame = (): Promise<number> =>
  new Promise((resolve) => {
    // A timer could be put off until after the frame that follows.
    const { port1, port2 } = new MessageChannel();
    const frame = requestAnimationFrame((startMs) => port2.postMessage(startMs));
    const end = (lengthMs: number): void => {
      // An open port is never collected.
      port1.close();
      cancelAnimationFrame(frame);
      resolve(lengthMs);
    };
    port1.onmessage = ({ data: startMs }) => end(performance.now() - startMs);
    setTimeout(end, LONGEST_WAIT_MS, 0);
  });

/** A turn is the idle time between two frames, and so holds up the second as little as can be. */
async function takeTurn(): Promise<void> {
  if ((await afterFrame()) > LATE_MS) await afterFrame();
  const endMs = performance.now() + BUDGET_MS;
  try {
    for (const [part, { draw }] of waiting) {
      waiting.delete(part);
      draw();
      // Laying it out costs as much again, and must be counted.
      if (performance.now() < endMs) document.body.getBoundingClientRect();
      if (performance.now() >= endMs) break;
    }
  } finally {
    for (const { element, resolve } of watchers) if (isDrawn(element)) resolve();
    watchers = watchers.filter(({ element }) => !isDrawn(element));
    if (waiting.size > 0) void takeTurn();
    else document.body.removeAttribute("aria-busy");
  }
}

function startTurns(): void {
  if (document.body.hasAttribute("aria-busy")) return;
  document.body.setAttribute("aria-busy", "true");
  void takeTurn();
}

class InTurn extends AsyncDirective {
  #draw: unknown;
  #drawnFrom: string | undefined;

  render(draw: (facts: never) => unknown, facts?: unknown): unknown {
    return draw(facts as never);
  }

  override update(
    part: ChildPart | AttributePart,
    [draw, facts, isUrgent]: [(facts: never) => unknown, unknown?, boolean?],
  ): unknown {
    const drawnFrom = JSON.stringify([wordings, facts]);
    if (drawnFrom !== this.#drawnFrom || draw !== this.#draw) {
      [this.#drawnFrom, this.#draw] = [drawnFrom, draw];
      const parent = "element" in part ? part.element : part.parentNode;
      waiting.set(this, { parent, draw: () => this.setValue(this.render(draw, facts)) });
      startTurns();
    }
    return isUrgent && waiting.delete(this) ? this.render(draw, facts) : noChange;
  }

  protected override disconnected(): void {
    if (waiting.delete(this)) this.#drawnFrom = undefined;
  }
}

/**
 * Draws a part in the next turn that has time for it; a quick computer has time for all.
 * The same function with equal facts is not drawn again.
 * @param isUrgent it is drawn at once: in a race, nobody may see their card before the others do
 */
export const inTurn = directive(InTurn) as {
  <Facts>(draw: (facts: Facts) => unknown, facts: Facts, isUrgent?: boolean): unknown;
  (draw: () => unknown): unknown;
};

/** For a piece of a part: it is drawn with the part, but only if its own facts have changed. */
export const ifChanged = <Facts>(draw: (facts: Facts) => unknown, facts: Facts): unknown =>
  guard([wordings, JSON.stringify(facts)], () => draw(facts));

/** For a whole page, which goes before the parts that it may outdate. */
export function firstInTurn(page: Element, draw: () => void): void {
  waiting = new Map([[page, { parent: page, draw }], ...waiting]);
  startTurns();
}

/** Resolves before the frame is painted in which the element's last part was drawn. */
export const whenDrawn = (element: Element | null): Promise<void> =>
  new Promise((resolve) => (!element || isDrawn(element) ? resolve() : watchers.push({ element, resolve })));
