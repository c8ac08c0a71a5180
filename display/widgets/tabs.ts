import "@lion/ui/define/lion-tabs.js";
import { html, nothing, type TemplateResult } from "lit";
import { t } from "../locales/language.js";

const keptIndex = new URLSearchParams(location.search).get("tab");

/** The address keeps the place, for a reload. */
function keepPlace({ target }: Event): void {
  const url = new URL(location.href);
  url.searchParams.set("tab", String((target as HTMLElement & { selectedIndex: number }).selectedIndex));
  history.replaceState(null, "", url);
}

/**
 * @param panels by the phrase that names each
 * @param waitingCounts likewise: how many things there need seeing to
 */
export function tabs(
  panels: Record<string, unknown>,
  usualIndex = 0,
  waitingCounts: Record<string, number> = {},
): TemplateResult {
  const entries = Object.entries(panels);
  return html`<lion-tabs
    .selectedIndex=${keptIndex && keptIndex in entries ? Number(keptIndex) : usualIndex}
    @selected-changed=${keepPlace}
  >
    ${entries.map(([id]) => html`<button slot="tab">${t(id)}${waitingCounts[id] ? html`<b class="notice">${waitingCounts[id]}</b>` : nothing}</button>`)}
    ${entries.map(([, content]) => html`<div slot="panel"><div class="panels">${content}</div></div>`)}
  </lion-tabs>`;
}
