/**
 * Runs in a page. Names the text that is cut off, split within a word, lies on other text, or is smaller than
 * `smallestPx`. Only a TV has such a limit, and a TV cannot scroll.
 * A name may be shortened by an ellipsis, as long as no two come out alike.
 */
export function textFaults({ smallestPx, names }) {
  const SLACK_PX = 1.5;
  const faults = new Set();
  const lines = [];
  const stubs = new Map();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const cut = (box, by) => ({
    left: Math.max(box.left, by.left),
    right: Math.min(box.right, by.right),
    top: Math.max(box.top, by.top),
    bottom: Math.min(box.bottom, by.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => right - left > SLACK_PX && bottom - top > SLACK_PX;
  const isCut = (box, left) =>
    ["left", "right", "top", "bottom"].some((side) => Math.abs(box[side] - left[side]) > SLACK_PX);

  const isInBar = (element) =>
    element !== null && (getComputedStyle(element).position === "sticky" || isInBar(element.parentElement));

  function roomFor(element) {
    let room = {
      left: 0,
      right: innerWidth,
      top: -Infinity,
      bottom: smallestPx > 0 ? innerHeight : Infinity,
    };
    let [hasEllipsis, isBadge] = [false, false];
    for (let parent = element; parent !== document.body; parent = parent.parentElement) {
      const { overflowX, overflowY, textOverflow, webkitLineClamp, position } = getComputedStyle(parent);
      if (/auto|scroll/.test(overflowX + overflowY)) return { room, hasEllipsis, scroller: parent };
      const isBox = !isBadge && parent.matches("button, .button, .player, .panel, .step, .card");
      // One that is pinned to a box's edge may stand out from it.
      isBadge ||= position === "absolute";
      if (overflowX !== "visible" || isBox) room = cut(room, parent.getBoundingClientRect());
      hasEllipsis ||= textOverflow === "ellipsis" || webkitLineClamp !== "none";
    }
    return { room, hasEllipsis };
  }

  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [text, element] = [node.data.trim(), node.parentElement];
    if (!text || element.closest(".unseen, option, style, noscript")) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const scale = element.getScreenCTM?.()
      ? Math.hypot(element.getScreenCTM().a, element.getScreenCTM().b)
      : 1;
    const fontPx = parseFloat(getComputedStyle(element).fontSize) * scale * (element.currentCSSZoom ?? 1);
    if (fontPx < smallestPx - 0.05) faults.add(`Small (${fontPx.toFixed(1)} px): ${text}`);
    const { room, hasEllipsis, scroller } = roomFor(element);
    // A line's box is taller than its letters, by an amount that differs from font to font.
    const inked = ({ left, right, top, bottom }) => ({
      left,
      right,
      top: (top + bottom) / 2 - 0.355 * fontPx,
      bottom: (top + bottom) / 2 + 0.355 * fontPx,
    });
    range.selectNodeContents(node);
    const boxes = [...range.getClientRects()].map(inked).filter(hasArea);
    const name = names.find((each) => text.includes(each));
    if (!scroller && boxes.some((box) => isCut(box, cut(box, room)))) {
      if (!(hasEllipsis && name)) faults.add(`Cut off: ${text}`);
      const stub = [...node.data].filter((_, index) => {
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        const letter = inked(range.getBoundingClientRect());
        return !isCut(letter, cut(letter, room));
      });
      const shown = stub.join("").trim().slice(0, -1);
      if (name && names.some((other) => other !== name && other.startsWith(shown))) stubs.set(name, shown);
    }
    for (const { 0: word, index } of boxes.length > 1 ? node.data.matchAll(/\p{L}{2,}/gu) : []) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.add(`Split: ${word}`);
    }
    // The page scrolls on under a bar that stays put.
    if (isInBar(element)) continue;
    const seen = scroller ? cut(room, scroller.getBoundingClientRect()) : room;
    lines.push(...boxes.map((box) => ({ box: cut(box, seen), text, node })));
  }
  for (const [name, shown] of stubs) faults.add(`Cut to a stub that others share: ${name} as "${shown}"`);
  for (const [index, a] of lines.entries())
    for (const b of lines.slice(index + 1))
      if (a.node.parentElement !== b.node.parentElement && hasArea(cut(a.box, b.box)))
        faults.add(`Overlap: ${a.text} / ${b.text}`);
  return [...faults];
}

/** Runs in a page. Names the endless animations that change more than three times a second. */
export function flashFaults() {
  const MOST_PER_SECOND = 3;
  return document
    .getAnimations()
    .filter(({ effect }) => effect.getTiming().iterations > 1)
    .filter(({ effect }) => {
      const { duration, direction } = effect.getTiming();
      return duration * (direction.startsWith("alternate") ? 2 : 1) < 1000 / MOST_PER_SECOND;
    })
    .map(({ animationName }) => `Flashes: ${animationName}`);
}
