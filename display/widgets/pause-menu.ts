import "./menu.css";
import { html, nothing, type TemplateResult } from "lit";
import type { PauseOption } from "../../hub/protocol/menu.js";
import { HOLD_MS } from "../../hub/protocol/seats.js";
import type { PublicState } from "../../hub/protocol/state.js";
import { art } from "../art/drawing.js";
import { ICONS, holdPicture, icon, slapPicture } from "../art/icons.js";
import { t } from "../locales/language.js";
import type { Send } from "../shell/game-display.js";

const PICTURES: Record<PauseOption, keyof typeof ICONS> = {
  "go-on": "play",
  undo: "undo",
  replay: "eye",
  correct: "pencil",
  leave: "door",
  afresh: "door",
};

export function pauseMenu(
  { pauseMenu: menu, players }: PublicState,
  send: Send,
): TemplateResult | typeof nothing {
  if (!menu) return nothing;
  const { selected, isConfirming, isHeld } = menu;
  const seat = players[0]?.seat ?? 1;
  const option = (take: PauseOption): TemplateResult =>
    html`<li>
      <button
        class="option"
        aria-current=${take === selected}
        @click=${() => send({ type: "pause-menu", take }, { isCorrection: true })}
      >
        ${art(ICONS[PICTURES[take]])}<strong
          >${t(isConfirming && take === "leave" ? "pause.really-leave" : `pause.${take}`)}</strong
        >
      </button>
    </li>`;
  return html`<div class="menu pause-menu ${isHeld ? "held" : ""}" style="--hold: ${HOLD_MS}ms">
    <ul>
      ${(isConfirming ? (["go-on", "leave"] as const) : menu.options).map(option)}
    </ul>
    <p aria-hidden="true">${slapPicture(seat)}${icon("arrow")}${holdPicture(seat)}${icon("tick")}</p>
  </div>`;
}
