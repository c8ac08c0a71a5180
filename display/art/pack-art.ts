// A pack's pictures, in place of ours. As images, an SVG among them can run no script.
import { html, type TemplateResult } from "lit";
import { fileNameOfCard } from "../../hub/protocol/pack-names.js";
import { additions } from "../shell/additions.js";
import type { Drawing } from "./drawing.js";

export function packPicture(name: string): Drawing | undefined {
  const url = additions.pack.pictures[name];
  return url ? { image: `url("${url}")` } : undefined;
}

/** @param name a card's id, or `back` */
export function wholeCard(name: string, ours: TemplateResult): TemplateResult {
  const picture = packPicture(name === "back" ? name : fileNameOfCard(name));
  return picture
    ? html`<span class="card" data-card=${name}
        ><span class="face pictured" style="background-image: ${picture.image}"></span
      ></span>`
    : ours;
}
