import { html, type TemplateResult } from "lit";
import type { Health } from "../../hub/protocol/info.js";
import { t } from "../locales/language.js";
import type { Call } from "../shell/connection.js";
import { afterAsking } from "./question.js";

export function joinForm(
  venue: Health["venue"],
  tableName: string,
  act: (path: string, call: Call) => unknown,
): TemplateResult {
  const join = (event: SubmitEvent): void => {
    event.preventDefault();
    act("membership", { body: Object.fromEntries(new FormData(event.target as HTMLFormElement)) });
  };
  return html`<details class="panel">
    <summary><h2>${t("host.event")}</h2></summary>
    ${
      venue
        ? html`<p role="status">${t("host.joined", venue)}</p>
            <button
              @click=${afterAsking("host.part", t("host.confirm-part"), () => act("membership", { method: "DELETE" }))}
            >
              ${t("host.part")}
            </button>`
        : html`<form class="stack" @submit=${join}>
            <label class="stack"
              >${t("host.join-link")}<input name="url" required autocomplete="off"
            /></label>
            <label class="stack"
              >${t("host.table-name")}<input
                name="table"
                required
                value=${tableName === "main" ? "" : tableName}
            /></label>
            <button class="primary">${t("host.join")}</button>
          </form>`
    }
  </details>`;
}
