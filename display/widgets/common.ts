import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { encode } from "uqr";
import type { Leaderboard, Standing } from "../../hub/protocol/leaderboard.js";
import { type Named, nameKey } from "../../hub/protocol/names.js";
import { type Phrase, phrase } from "../../hub/protocol/phrase.js";
import { colourOf } from "../../hub/protocol/seats.js";
import { isolated } from "../../hub/protocol/speaker.js";
import type { Player, PublicState } from "../../hub/protocol/state.js";
import { icon, seatToken } from "../art/icons.js";
import { chooseLanguage, currentLanguage, formatMicros, languages, say, t } from "../locales/language.js";

export const colourPhrase = (seat: number): Phrase => phrase(`colour.${colourOf(seat)}`);

export function nameOf({ name, namesake, madeUp }: Named): string {
  const plain = madeUp ? t(`name.${name.toLowerCase()}`) : name;
  return namesake ? `${isolated(plain)} (${namesake})` : plain;
}

const LISTED_NAME_CHARACTERS = 11;

/** Five long names would fill the screen. A cut one keeps whichever end tells it from the others. */
function shortened(name: string | Phrase, _index: number, names: (string | Phrase)[]): string | Phrase {
  if (typeof name !== "string" || [...name].length <= LISTED_NAME_CHARACTERS + 1) return name;
  const cuts = [
    (text: string): string =>
      `${[...text]
        .slice(0, LISTED_NAME_CHARACTERS - 1)
        .join("")
        .trim()}…`,
    (text: string): string => text.replace(/^(.).*\s(?=\S{2})/u, "$1. "),
    (text: string): string => `${[...text].slice(0, 4).join("")}…${[...text].slice(-6).join("")}`,
  ];
  const others = names.filter((other): other is string => typeof other === "string" && other !== name);
  return cuts.find((cut) => others.every((other) => cut(other) !== cut(name)))?.(name) ?? name;
}

export function promptOf({ cue: { id, params = {} } }: Pick<PublicState, "cue">): string {
  const entries = Object.entries(params).map(([key, value]) => [
    key,
    Array.isArray(value) && value.length > 2 ? value.map(shortened) : value,
  ]);
  return say({ id, params: Object.fromEntries(entries) });
}

export type Seated = Named & { seat: number };

export const nameAt = ({ players }: { players: Seated[] }, seat: number | null): string =>
  nameOf(players.find((each) => each.seat === seat) ?? { name: "?" });

/** Not someone who has been handed a winner's seat since. */
export const isVictor = ({ victors }: Pick<PublicState, "victors">, player: Player): boolean =>
  victors.some(({ seat, personId }) => seat === player.seat && (player.away || personId === player.personId));

export const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;

/** For a form with one field, named `value`. */
export const submitted =
  (use: (value: unknown) => void) =>
  (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    use(new FormData(form).get("value"));
    form.reset();
  };

export function choices(
  options: readonly string[],
  selected: unknown,
  labelOf: (option: string) => string,
): TemplateResult[] {
  return options.map(
    (option) => html`<option value=${option} .selected=${option === selected}>${labelOf(option)}</option>`,
  );
}

export function languagePicker(): TemplateResult {
  const ownName = (language: string): string =>
    new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
  return html`<select
    class="language"
    aria-label=${t("ui.language")}
    @change=${(event: Event) => chooseLanguage(valueOf(event))}
  >
    ${choices(languages(), currentLanguage(), ownName)}
  </select>`;
}

/** Working one out takes longer than all the rest of a drawing, and the lobby's is the match's too. */
let lastQr = { url: "", path: "", size: 0 };

export const qrCode = (url: string, labelId = "ui.scan"): unknown =>
  guard([url, currentLanguage()], () => drawQrCode(url, labelId));

function drawQrCode(url: string, labelId: string): TemplateResult {
  if (url !== lastQr.url) {
    const { data, size } = encode(url, { border: 3, ecc: "M" });
    const dots = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
    lastQr = { url, size, path: dots.join("") };
  }
  const { path, size } = lastQr;
  return html`<svg
    class="qr"
    viewBox="0 0 ${size} ${size}"
    role="img"
    aria-label=${t(labelId)}
    shape-rendering="crispEdges"
  >
    <path d=${path} />
  </svg>`;
}

export const warnings = (state: Pick<PublicState, "warnings">): TemplateResult =>
  html`<div class="warnings ${state.warnings.length > 0 ? "" : "vacant"}" role="status">
    ${state.warnings.map((warning) => html`<p class="notice">${say(warning)}</p>`)}
  </div>`;

/** Those that the seat had before a hand-over count toward the match, and are shown apart. */
export function trophies({ victories, ownVictories = victories }: Player): TemplateResult {
  const earlier = victories - ownVictories;
  const label = t(earlier > 0 ? "ui.victories-and-earlier" : "ui.victories", {
    count: ownVictories,
    earlier,
  });
  return html`<span class="victories" role="img" aria-label=${label}
    >${icon("trophy")}${ownVictories}${earlier > 0 ? html`<small>+${earlier}</small>` : nothing}</span
  >`;
}

export function playerName(player: Player): TemplateResult {
  const name = nameOf(player);
  return html`<strong class="player-name ${name.length > 11 ? "long" : ""}"><bdi>${name}</bdi></strong>`;
}

export function playerTag(
  { bot, away, left, young }: Player,
  evensOut = false,
): TemplateResult | typeof nothing {
  const id = left
    ? "ui.left"
    : away
      ? bot
        ? "ui.bot-sits-in"
        : "ui.away"
      : bot
        ? "ui.bot"
        : young && evensOut && "ui.head-start";
  return id ? html`<small class="bot-tag">${t(id)}</small>` : nothing;
}

/** @param evensOut whether this game gives the young a head start */
export const playerHeading = (player: Player, evensOut = false): TemplateResult =>
  html`<div class="player-heading">
    ${seatToken(player.seat)}${playerName(player)}${trophies(player)}${playerTag(player, evensOut)}
  </div>`;

export function leaderboard(
  { matches, players, fastestSlap, closestFinish, fastestRemoteSlap = null }: Leaderboard,
  rows: number,
): TemplateResult {
  const feat = (
    id: string,
    record: Leaderboard["fastestSlap"],
    errorMicros = 0,
  ): TemplateResult | typeof nothing =>
    record
      ? html`<dt>${t(id)}</dt>
          <dd><bdi>${nameOf(record)}</bdi> <span>${formatMicros(record.micros, errorMicros)}</span></dd>`
      : nothing;
  const isShared = (standing: Standing): boolean =>
    players.some((other) => other !== standing && nameKey(nameOf(other)) === nameKey(nameOf(standing)));
  const tableOf = (standing: Standing): unknown =>
    standing.table && isShared(standing) ? html` <small class="muted">${standing.table}</small>` : nothing;
  return html`<section class="leaderboard panel" aria-label=${t("ui.leaderboard")}>
    <h2>${icon("trophy")} ${t("ui.leaderboard")}</h2>
    ${
      players.length === 0
        ? html`<p class="muted">${t(matches > 0 ? "ui.no-ranking" : "ui.no-results")}</p>`
        : html`<table>
            <thead>
              <tr>
                <th>${t("ui.name")}</th>
                <th>${t("ui.wins")}</th>
              </tr>
            </thead>
            <tbody>
              ${players.slice(0, rows).map(
                (standing) =>
                  html`<tr>
                    <td><bdi>${nameOf(standing)}</bdi>${tableOf(standing)}</td>
                    <td>${standing.victories}</td>
                  </tr>`,
              )}
            </tbody>
          </table>`
    }
    ${fastestSlap || closestFinish || fastestRemoteSlap ? html`<dl>${feat("ui.fastest", fastestSlap)}${feat("ui.closest", closestFinish)}${feat("ui.fastest-remote", fastestRemoteSlap, 1000)}</dl>` : nothing}
  </section>`;
}
