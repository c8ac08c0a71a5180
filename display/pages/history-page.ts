import "../widgets/match-report.js";
import "../widgets/people-list.js";
import "./host.css";
import "./replay.css";
import { html, nothing, type TemplateResult } from "lit";
import { customElement, state as reactive } from "lit/decorators.js";
import { eveningOfMatch } from "../../hub/protocol/evening.js";
import type { EveningHistory } from "../../hub/protocol/history.js";
import { everyoneIn } from "../../hub/protocol/results.js";
import type { MatchResult, PublicState } from "../../hub/protocol/state.js";
import { icon } from "../art/icons.js";
import { currentLanguage, say, t } from "../locales/language.js";
import { choices, leaderboard, nameOf, valueOf } from "../widgets/common.js";
import { deleteAfterAsking } from "../widgets/deleting.js";
import { reactionPlot } from "../widgets/reaction-plot.js";
import { stage } from "../widgets/stage.js";
import { HostsOnlyPage } from "./hosts-only.js";

const STEP_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** More would make a long evening slow to open. */
const MATCHES_AT_ONCE = 50;

/** Lists an evening and works the replay on the TV. With `?match=` it draws a replay itself. */
@customElement("history-page")
export default class HistoryPage extends HostsOnlyPage {
  @reactive() private step = 0;
  @reactive() private pickedEvening = new URLSearchParams(location.search).get("evening");
  @reactive() private matchCount = MATCHES_AT_ONCE;

  protected readonly titleId = "history.title";

  readonly #matchId = new URLSearchParams(location.search).get("match");
  readonly #frames = this.resource<PublicState[]>(
    () =>
      this.#matchId !== null && {
        path: `matches/${encodeURIComponent(this.#matchId)}`,
        revision: this.#revision,
      },
  );
  readonly #evenings = this.resource<string[]>(() => ({ path: "evenings", revision: this.#revision }));
  readonly #shown = this.resource<EveningHistory>(() => {
    const evening = this.evenings.find((each) => each === this.pickedEvening) ?? this.evenings[0];
    return (
      evening !== undefined &&
      this.frames.length === 0 && {
        path: `evenings/${evening}?last=${this.matchCount}`,
        revision: this.#revision,
      }
    );
  });

  get #revision(): number | undefined {
    return this.feed.state?.historyRevision;
  }
  private get frames(): PublicState[] {
    return this.#frames.answer ?? [];
  }
  private get evenings(): string[] {
    return this.#evenings.answer?.toReversed() ?? [];
  }
  private get shown(): EveningHistory | undefined {
    return this.#shown.answer;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("keydown", ({ key }) => this.#stepBy(STEP_KEYS[key] ?? 0));
  }

  protected override render(): TemplateResult {
    const state = this.frames[this.step];
    if (!state) return super.render();
    return stage({
      state,
      clock: this.feed.clockMs,

      tools: html`<a class="button" href="/history?evening=${eveningOfMatch(state.matchId ?? "")}"
        >${t("history.title")}</a
      >`,
      footer: html`<root-class name="figures"></root-class><root-class name="replay"></root-class
        ><button data-repeats class="stepper" @click=${() => this.#stepBy(-1)}>
          ${t("ui.previous-step")}
        </button>
        <p class="notice">${t("ui.step", { number: this.step + 1, count: this.frames.length })}</p>
        <button data-repeats class="stepper primary" @click=${() => this.#stepBy(1)}>
          ${t("ui.next-step")}
        </button>`,
    });
  }

  protected content({ review, historyRevision }: PublicState): TemplateResult {
    const { refusal } = this.#frames;
    return html`${refusal ? html`<p class="alarm" role="alert">${say(refusal.reason)}</p>` : nothing}${this.#evening(review)}<people-list
        .key=${this.key}
        .revision=${historyRevision}
      ></people-list>`;
  }

  #evening(review: PublicState["review"]): TemplateResult {
    if (!this.shown) return html`<p class="panel">${t("ui.no-results")}</p>`;
    const { evening, matches, reactions } = this.shown;
    const remove = (): unknown =>
      this.requests.run(() =>
        deleteAfterAsking(
          this.hub,
          `evenings/${evening}`,
          this.key,
          t("history.confirm-delete", { evening }),
        ),
      );
    const exportCsv = (): unknown =>
      this.requests.run(() =>
        this.hub.download(`evenings/${evening}/results.csv`, this.key, `slaptable-${evening}.csv`),
      );
    return html`${review ? this.#remote(review) : nothing}
      <label class="field"
        >${t("history.evening")}
        <select @change=${(event: Event) => this.#pick(valueOf(event))}>
          ${choices(this.evenings, evening, String)}
        </select>
      </label>
      ${leaderboard(this.shown.leaderboard, Infinity)}${reactions.length > 0 ? reactionPlot(this.shown) : nothing}
      <section class="panel">
        <h2>${t("history.matches")}</h2>
        <ul class="stack">
          ${matches.toReversed().map((match) => [matchRow(match, () => this.#showOnTable(match.matchId, 1)), this.feed.info?.games.find(({ id }) => id === match.game)?.hasReport ? html`<li><match-report matchId=${match.matchId} .key=${this.key}></match-report></li>` : nothing])}
        </ul>
        ${matches.length < this.shown.leaderboard.matches ? html`<button @click=${() => this.#pick(evening, matches.length + MATCHES_AT_ONCE)}>${t("history.older")}</button>` : nothing}
      </section>
      <div class="row">
        <button @click=${exportCsv}>${t("cards.export")}</button
        ><button class="alarm" @click=${remove}>${t("history.delete")}</button>
      </div>`;
  }

  #pick(evening: string, matchCount = MATCHES_AT_ONCE): void {
    this.matchCount = matchCount;
    this.pickedEvening = evening;
  }

  #showOnTable(matchId: string | null, step: number): Promise<void> {
    return this.requests.run(() => this.ask("review", { body: { matchId, step } }));
  }

  #remote({ state, step, steps }: NonNullable<PublicState["review"]>): TemplateResult {
    const goTo = (wanted: number): unknown => this.#showOnTable(state.matchId, wanted);
    const end = (): unknown => this.requests.run(() => this.ask("review", { method: "DELETE" }));
    return html`<section class="panel pinned remote">
      <h2>${t("history.showing")}</h2>
      <p role="status">
        ${t("ui.step", { number: step, count: steps })}<small class="clipped">${say(state.cue)}</small>
      </p>
      <input
        type="range"
        min="1"
        max=${steps}
        .value=${String(step)}
        aria-label=${t("history.replay")}
        @change=${(event: Event) => goTo(Number(valueOf(event)))}
      />
      <div class="row">
        <button data-repeats ?disabled=${step === 1} @click=${() => goTo(step - 1)}>
          ${t("ui.previous-step")}
        </button>
        <button data-repeats class="primary" ?disabled=${step === steps} @click=${() => goTo(step + 1)}>
          ${t("ui.next-step")}
        </button>
        <button @click=${end}>${t("history.end-review")}</button>
      </div>
    </section>`;
  }

  #stepBy(steps: number): void {
    this.step = Math.max(0, Math.min(this.frames.length - 1, this.step + steps));
  }
}

function matchRow(result: MatchResult, showOnTable: () => unknown): TemplateResult {
  const { matchId, game, endedAtMs } = result;
  const time = new Date(endedAtMs).toLocaleTimeString(currentLanguage(), { timeStyle: "short" });
  return html`<li class="field match-row">
    <span
      >${time} · ${t(`game.${game}`)}
      <small
        >${everyoneIn(result).map((player, index) => html`${index > 0 ? ", " : ""}${player.won ? icon("trophy") : nothing}<bdi>${nameOf(player)}</bdi> ${player.score ?? player.victories}`)}</small
      >
    </span>
    <span class="row">
      <a class="button" href="/history?match=${matchId}">${t("history.replay")}</a>
      <button @click=${showOnTable}>${t("history.on-table")}</button>
    </span>
  </li>`;
}
