// What each device may set for itself.
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { icon } from "../art/icons.js";
import { currentLanguage, t } from "../locales/language.js";
import { recall, remember } from "../shell/memory.js";
import { valueOf } from "./common.js";
import { CHANNELS, type Sounds } from "./sounds.js";

let wantsFigures = new URLSearchParams(location.search).has("figures") || recall("figures") === "yes";

/** Times are on every page, and this shows them. */
export const figuresIfWanted = (): unknown =>
  wantsFigures ? html`<root-class name="figures"></root-class>` : nothing;

export function figuresSwitch(redraw: () => void): TemplateResult {
  const toggle = (): void => {
    wantsFigures = !wantsFigures;
    remember("figures", wantsFigures ? "yes" : undefined);
    redraw();
  };
  return html`<label class="field"
    >${t("ui.figures")}<input type="checkbox" .checked=${wantsFigures} @change=${toggle}
  /></label>`;
}

/** At a table with only buttons, nobody can close it. */
const UNUSED_MS = 15_000;
let closing: number | undefined;

const close = (): void => document.querySelector("details.options")?.removeAttribute("open");

function closeLater(): void {
  clearTimeout(closing);
  closing = window.setTimeout(close, UNUSED_MS);
}

addEventListener("click", ({ target }) => (target as Element).closest("details.options") ?? close());
addEventListener("keydown", ({ key }) => key === "Escape" && close());

/** Guarded, as reading the volumes from storage with every state is slow. */
export const screenOptions = (sounds: Sounds, redraw: () => void): unknown =>
  guard([currentLanguage(), wantsFigures], () => drawOptions(sounds, redraw));

const drawOptions = (sounds: Sounds, redraw: () => void): TemplateResult =>
  html`<details class="options" @toggle=${closeLater} @input=${closeLater}>
    <summary class="button" aria-label=${t("ui.options")}>${icon("sliders")}</summary>
    <div class="panel">
      ${CHANNELS.map(
        (channel) =>
          html`<label class="field"
            >${t(`ui.volume-${channel}`)}<input
              type="range"
              min="0"
              max="1"
              step="0.1"
              .value=${String(sounds.volumeOf(channel))}
              @input=${(event: Event) => sounds.setVolume(channel, Number(valueOf(event)))}
          /></label>`,
      )}
      ${figuresSwitch(redraw)}
    </div>
  </details>`;
