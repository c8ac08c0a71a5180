import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state as reactive } from "lit/decorators.js";
import { LIMITS } from "../../hub/protocol/limits.js";
import type { Guest, PublicState } from "../../hub/protocol/state.js";
import { icon } from "../art/icons.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import type { HostDesk } from "../shell/host-desk.js";
import { choices, nameOf, submitted, valueOf } from "./common.js";
import { afterAsking } from "./question.js";
import { type SeatLink, seatLink } from "./seat-link.js";

@customElement("waiting-list")
export class WaitingList extends PageElement {
  @property({ attribute: false }) state!: PublicState;
  @property({ attribute: false }) desk!: HostDesk;

  @reactive() private link: SeatLink | undefined;

  protected override render(): TemplateResult {
    const { state, desk } = this;
    const guestRow = (guest: Guest): TemplateResult =>
      html`<li class="field">
        <span class="clipped"
          >${nameOf(guest)}${guest.phone ? nothing : html`<small>${t("ui.no-phone")}</small>`}</span
        >
        <button
          aria-label=${t("host.remove", { name: nameOf(guest) })}
          @click=${() => desk.command({ type: "remove-guest", personId: guest.personId })}
        >
          ${icon("cross")}
        </button>
      </li>`;
    const add = async (name: unknown): Promise<void> => {
      const made = await desk.withLink("waiting", { name });
      if (made?.url)
        this.link = { url: made.url, personId: made.state.guests.findLast(({ phone }) => !phone)?.personId };
    };
    const clear = afterAsking(
      "host.clear-list",
      t("host.confirm-clear", { count: state.guests.length }),
      () => desk.command({ type: "clear-list" }),
    );
    return html`<section class="panel">
      <h2>${t("host.waiting")}</h2>
      <label class="field"
        >${t("host.rotation")}
        <select @change=${(event: Event) => desk.command({ type: "set-rotation", rotation: valueOf(event) })}>
          ${choices(["winner-stays", "everyone-rotates"], state.rotation, (option) => t(`host.${option}`))}
        </select>
      </label>
      <ol class="stack">
        ${state.guests.map(guestRow)}
      </ol>
      <form class="seat-fields" @submit=${submitted((name) => void add(name))}>
        <input
          name="value"
          required
          maxlength=${LIMITS.nameCharacters}
          aria-label=${t("ui.name")}
          placeholder=${t("ui.name")}
        />
        <button>${t("host.add")}</button>
      </form>
      ${seatLink(this.link, state)}
      ${state.guests.length > 1 ? html`<div class="row"><button @click=${clear}>${t("host.clear-list")}</button></div>` : nothing}
    </section>`;
  }
}
