// What Chromium 94 and iOS 15 lack. Newer browsers never load this.
import "core-js/es/array/at.js";
import "core-js/es/array/find-last.js";
import "core-js/es/array/to-reversed.js";
import "core-js/es/object/has-own.js";

/** In place of container units, by which a card's words scale with its width. */
function measureCaptions(): void {
  const sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      if (target.isConnected)
        (target as HTMLElement).style.setProperty("--caption-percent", `${contentRect.width / 100}px`);
      else sizes.unobserve(target);
    }
  });
  new MutationObserver(() =>
    document.querySelectorAll(".caption:not([style])").forEach((caption) => sizes.observe(caption)),
  ).observe(document.body, { childList: true, subtree: true });
}

if (!CSS.supports("width", "1cqw")) measureCaptions();

if (typeof HTMLDialogElement === "undefined")
  Object.assign(HTMLUnknownElement.prototype, {
    showModal(this: HTMLElement): void {
      this.setAttribute("open", "");
    },
    close(this: HTMLElement): void {
      this.removeAttribute("open");
    },
  });
