import "./seat-page.css";
import { html, nothing, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { LIMITS } from "../../hub/protocol/limits.js";
import { colourOf } from "../../hub/protocol/seats.js";
import type { OwnPlace } from "../../hub/protocol/tournament.js";
import { arcadeButton } from "../art/icons.js";
import { t } from "../locales/language.js";
import { PageElement } from "../shell/element.js";
import { remember, secretFromLink } from "../shell/memory.js";
import { Requests } from "../shell/requests.js";
import { Resource } from "../shell/resource.js";
import { heatTile, points } from "../venue/tournament-parts.js";
import { VenueFeed } from "../venue/venue-feed.js";
import { choices, colourPhrase, languagePicker, nameOf } from "../widgets/common.js";
import { afterAsking } from "../widgets/question.js";

const REFRESH_MS = 2000;
const VENUE_REFRESH_MS = 60_000;

/** One person's page at an event: where they play next. Without a code, it signs them up. */
@customElement("own-page")
export default class OwnPage extends PageElement {
  #ownCode = secretFromLink("code");
  readonly #resource = new Resource<OwnPlace>(
    this,
    () => ({ path: "me", keys: [this.#ownCode] }),
    REFRESH_MS,
  );
  /** Only to find out whether this phone may sign up. */
  readonly #venue = new VenueFeed(this, VENUE_REFRESH_MS);
  readonly #requests = new Requests(this);

  protected override render(): TemplateResult {
    const { answer, isRefused, isStale } = this.#resource;
    return html`<main class="sheet seat-page">
      ${this.#requests.alerts(isStale)}${answer ? this.#place(answer) : isRefused ? this.#form() : html`<h1>${t("ui.connecting")}</h1>`}
      <div class="row">
        ${answer ? html`<button @click=${afterAsking("ui.yes", t("event.confirm-other"), () => this.#use(undefined))}>${t("event.other")}</button>` : nothing}${languagePicker()}
      </div>
    </main>`;
  }

  #use(code: string | undefined): Promise<void> {
    remember("code", (this.#ownCode = code));
    return this.#resource.refresh();
  }

  #form(): TemplateResult {
    if (this.#venue.isRefused) return this.#venue.codeForm;
    const groups = this.#venue.answer?.groups ?? [];
    const signUp = (event: SubmitEvent): void => {
      event.preventDefault();
      const body = Object.fromEntries(new FormData(event.target as HTMLFormElement));
      void this.#requests.run(async () =>
        this.#use((await this.hub.ask<{ code: string }>("sign-up", { key: this.#venue.key, body })).code),
      );
    };
    return html`<h1>${t("event.sign-up")}</h1>
      ${this.#ownCode ? html`<p class="notice">${t("roster.unknown")}</p>` : nothing}
      <form class="panel" @submit=${signUp}>
        <label for="name">${t("seat.your-name")}</label
        ><input id="name" name="name" required maxlength=${LIMITS.nameCharacters} />
        ${
          groups.length > 0
            ? html`<label for="group">${t("event.own-group")}</label
                ><select id="group" name="group">
                  ${choices(["", ...groups], "", String)}
                </select>`
            : nothing
        }
        <button class="primary">${t("event.sign-up")}</button>
      </form>`;
  }

  #place(own: OwnPlace): TemplateResult {
    const { status, isOver, heat, standing, heatsAhead, seatUrl, personId } = own;
    const seat = heat?.table ? heat.players.find((player) => player.personId === personId)?.seat : undefined;
    const news = (): string => {
      if (heat && seat) return t("event.go-to", { table: heat.table ?? "", colour: colourPhrase(seat) });
      if (isOver) return t("event.over");
      if (status !== "present") return t(`event.own-${status}`);
      return heat ? t("event.own-waiting", { count: heatsAhead }) : t("event.own-resting");
    };
    return html`<h1><bdi>${nameOf(own)}</bdi></h1>
      <p class="own-prompt ${seat ? `awaited ${colourOf(seat)}` : ""}" role="status">${news()}</p>
      ${
        seat
          ? html`<div class="own-button">${arcadeButton(seat)}</div>
              <a class="button" href=${seatUrl ?? ""} target="_blank">${t("event.use-phone")}</a>`
          : nothing
      }
      ${
        heat
          ? html`<ul>
              ${heatTile(heat, false)}
            </ul>`
          : nothing
      }
      ${standing && (standing.points > 0 || isOver) ? html`<p class="own-choice">${t("event.own-standing", { rank: standing.rank, points: points(standing.points) })}</p>` : nothing}`;
  }
}
