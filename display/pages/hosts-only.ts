import { html, nothing, type TemplateResult } from "lit";
import { state as reactive } from "lit/decorators.js";
import type { HubInfo } from "../../hub/protocol/info.js";
import type { PublicState } from "../../hub/protocol/state.js";
import { t } from "../locales/language.js";
import { type Call } from "../shell/connection.js";
import { PageElement } from "../shell/element.js";
import { HubFeed } from "../shell/hub-feed.js";
import { remember, secretFromLink } from "../shell/memory.js";
import { Requests } from "../shell/requests.js";
import { Resource, type Wanted } from "../shell/resource.js";
import { languagePicker } from "../widgets/common.js";

const LINKS = {
  "/host": "host.title",
  "/cards": "cards.title",
  "/doctor": "doctor.title",
  "/history": "history.title",
  "/": "host.table",
};
export type Path = keyof typeof LINKS;

/** Long enough to read a list of rows that an import has refused. */
const REFUSAL_SHOWN_MS = 20_000;

/** What the host's pages share: the key, the way in without one, and the links between them. */
export abstract class HostsOnlyPage extends PageElement {
  @reactive() private isPairing = false;

  protected key = secretFromLink("key");
  protected readonly feed = new HubFeed(this, this.key);
  protected readonly requests = new Requests(this, REFUSAL_SHOWN_MS);
  protected abstract readonly titleId: string;
  protected readonly linkedPaths = Object.keys(LINKS) as Path[];

  /** The job of another page, which opening this one ends. */
  protected readonly rivalJob: string | undefined;
  readonly #resources: Resource<unknown>[] = [];
  #hasBegun = false;

  protected abstract content(state: PublicState, info: HubInfo): unknown;
  /** For what only the host may ask. */
  protected resource<Answer>(
    wanted: () => Omit<Wanted, "keys"> | undefined | false,
    everyMs?: number,
  ): Resource<Answer> {
    const resource = new Resource<Answer>(
      this,
      () => {
        const own = this.feed.credentials.holder?.role === "host" && wanted();
        return own && { ...own, keys: [this.key] };
      },
      everyMs,
    );
    this.#resources.push(resource);
    return resource;
  }

  protected ask<Answer>(path: string, call: Call = {}): Promise<Answer> {
    return this.hub.ask<Answer>(path, { ...call, key: this.key });
  }

  /** Sends a change, and shows either its effect or why it was refused. */
  protected act(path: string, call: Call): Promise<void> {
    return this.requests.run(() => this.ask(path, call).then(() => this.refresh()));
  }

  protected refresh(): Promise<unknown> {
    return Promise.all(this.#resources.map((each) => each.refresh()));
  }

  protected override updated(): void {
    if (this.#hasBegun || this.feed.credentials.holder?.role !== "host") return;
    this.#hasBegun = true;

    if (this.rivalJob) this.ask(this.rivalJob, { method: "DELETE" }).catch(() => {});
  }

  protected override render(): TemplateResult {
    const { state, info, credentials, isStale } = this.feed;
    const isIn = credentials.holder?.role === "host";

    return html`<main class="sheet">
      <header>
        <h1>${t(this.titleId)}</h1>
        ${languagePicker()}
      </header>
      ${this.requests.alerts(isStale)}
      ${isIn && state && info ? this.content(state, info) : state && info ? this.#gate(state) : this.feed.placeholder}
      ${isIn ? html`<nav>${this.links(this.linkedPaths)}</nav>` : nothing}
    </main>`;
  }

  protected links(paths: Path[]): TemplateResult {
    const others = paths.filter((path) => path !== this.hub.path);
    return html`<div class="row">
      ${others.map((path) => html`<a class="button" href=${path}>${t(LINKS[path])}</a>`)}
    </div>`;
  }

  protected useKey(key: string): Promise<void> {
    remember("key", (this.key = key));
    return this.feed.useSecret(key);
  }

  #gate({ requests, board }: PublicState): TemplateResult {
    const pair = async (): Promise<void> => {
      this.isPairing = true;
      await this.requests.run(async () => {
        const { key } = await this.hub.ask<{ key: string }>("pairing", {
          key: this.feed.guestKey,
          method: "POST",
        });
        await this.useKey(key);
      });
      this.isPairing = false;
    };
    const word = this.isPairing && requests.find(({ text }) => text.params?.word)?.text.params?.word;
    return html`<section class="panel">
      <p role="status">
        ${t(this.isPairing ? (board.isAbsent ? "host.pairing-screen" : "host.pairing") : "host.locked")}
      </p>
      ${word ? html`<p class="big"><b class="code" translate="no">${word}</b></p>` : nothing}
      <button class="primary" ?disabled=${this.isPairing} @click=${pair}>${t("host.pair")}</button>
    </section>`;
  }
}
