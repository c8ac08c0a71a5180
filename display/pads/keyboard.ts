// The one listener to a page's keys. It tells a card reader, which types a tag's number, from players' fingers.

/** A reader types faster than this, and has let go of each key before the next. */
export const FIRST_GAP_MS = 50;
/** Once it can hardly be a hand any more. */
const LATER_GAP_MS = 250;
const SURE_LENGTH = 4;
const SHORTEST = { withEnter: 6, without: 8 };
const ENDINGS = ["Enter", "NumpadEnter", "Tab"];
const SEPARATORS = ["Space", "Semicolon", "Period", "Minus", "ShiftLeft", "ShiftRight", "CapsLock"];

/** Returns whether it has taken the key for itself. */
export type KeyListener = (code: string, isDown: boolean, atMs: number) => boolean;

const keyListeners = new Set<KeyListener>();
let onTag: ((typed: string) => void) | undefined;
let heldBack: KeyboardEvent[] = [];
let timer: number | undefined;
let isModifierTaken = false;

/** By position, as a reader types as on an American keyboard. One that is set to French has its A on the Q. */
export const digitOf = ({ code }: KeyboardEvent): string =>
  code === "KeyQ" ? "A" : (/^(?:Digit|Numpad|Key)([0-9A-F])$/.exec(code)?.[1] ?? "");

const typed = (): string =>
  heldBack.map((event) => (event.type === "keydown" ? digitOf(event) : "")).join("");

function pass(event: KeyboardEvent): void {
  const isTaken = [...keyListeners].some((listener) =>
    listener(event.code, event.type === "keydown", event.timeStamp),
  );
  if (event.type === "keydown" && /^(Control|Alt)/.test(event.code)) isModifierTaken = isTaken;
  if (!isTaken) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Keys that were held back keep their stamps. */
function settle(shortest: number): boolean {
  const [text, events] = [typed(), heldBack];
  clearTimeout(timer);
  heldBack = [];
  if (text.length >= shortest) onTag?.(text);
  else events.forEach(pass);
  return text.length >= shortest;
}

function hear(event: KeyboardEvent): void {
  const isDown = event.type === "keydown";
  const isTyping = (event.target as Element).matches?.("input, textarea");
  if (isDown && (isTyping || event.metaKey)) return;
  // An arcade encoder sends Ctrl and Alt as buttons, and the other players' keys come with them held.
  const isShortcut =
    (event.ctrlKey || event.altKey) && !isModifierTaken && !/^(Control|Alt)/.test(event.code);
  if (isDown && isShortcut) return;
  const lastDigit = heldBack.findLast(digitOf);
  const overlaps = isDown && lastDigit?.type === "keydown" && typed().length < SURE_LENGTH;
  const mayBeReader = lastDigit
    ? digitOf(event) || SEPARATORS.includes(event.code)
    : isDown && digitOf(event);
  if (mayBeReader && !overlaps && !event.repeat) {
    heldBack.push(event);
    if (event.code === "Space") event.preventDefault();
    clearTimeout(timer);
    timer = window.setTimeout(
      settle,
      typed().length < SURE_LENGTH ? FIRST_GAP_MS : LATER_GAP_MS,
      SHORTEST.without,
    );
  } else if (settle(ENDINGS.includes(event.code) ? SHORTEST.withEnter : SHORTEST.without)) {
    // Or its Enter would press whichever button has the focus.
    event.preventDefault();
    event.stopPropagation();
  } else pass(event);
}

for (const type of ["keydown", "keyup"] as const) addEventListener(type, hear, { capture: true });

/** Returns the function that stops listening. Earlier listeners are asked first. */
export function listenToKeys(listener: KeyListener): () => void {
  keyListeners.add(listener);
  return () => keyListeners.delete(listener);
}

export function listenToReader(listener: (typed: string) => void): void {
  onTag = listener;
}
