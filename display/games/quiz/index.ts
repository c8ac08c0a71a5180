import "./quiz.css";
import { html, nothing, type TemplateResult } from "lit";
import type { QuizView } from "../../../hub/games/quiz/schema.js";
import { colourOf } from "../../../hub/protocol/seats.js";
import type { HostView, PublicState, SeatView } from "../../../hub/protocol/state.js";
import { art } from "../../art/drawing.js";
import { icon, ICONS, seatToken } from "../../art/icons.js";
import { measured, t } from "../../locales/language.js";
import type { GameDisplay, Send } from "../../shell/game-display.js";
import { champions } from "../../widgets/champions.js";
import { nameAt } from "../../widgets/common.js";
import { hasPodium, podium } from "../../widgets/podium.js";
import { BUTTON_PAD, plainGame } from "../plain/index.js";
import { bigText, scorePanels, textOf } from "../plain/parts.js";

const viewOf = ({ view }: PublicState): QuizView => view as QuizView;
const plain = plainGame({ id: "quiz", takesPresses: true, takesBots: false, hasDisplay: false });

const choiceFace = (choice: string, pile: number): TemplateResult =>
  html`<b>${"ABCDE"[pile - 1]}</b
    ><span class=${choice.length > 30 ? "long" : ""} dir="auto">${choice}</span>`;

function order(state: PublicState): TemplateResult {
  const { order: buzzes, buzzed, wrong } = viewOf(state);
  return html`<ol class="buzz-order">
    ${buzzes.map(
      ({ seat, marginMicros, errorMicros, isByLot }, place) =>
        html`<li
          class="${colourOf(seat)} ${wrong.includes(seat) ? "wrong" : ""}"
          aria-current=${seat === buzzed}
        >
          <b>${place + 1}</b>${seatToken(seat)}<bdi class=${nameAt(state, seat).length > 9 ? "long" : ""}
            >${nameAt(state, seat)}</bdi
          >
          <small
            >${isByLot ? t("quiz.too-close") : place === 0 ? t("quiz.first") : `+${measured(marginMicros, errorMicros)}`}</small
          >
        </li>`,
    )}
  </ol>`;
}

function table(state: PublicState): TemplateResult {
  const { phase, text, number, choices, solution, wrong, early, scorers, runsItself, missedAnswer, skipped } =
    viewOf(state);
  const noteFor = (seat: number): unknown => {
    if (wrong.includes(seat)) return html`${icon("cross")} ${t("quiz.wrong")}`;
    if (scorers.includes(seat)) return html`${icon("tick")} +1`;
    return early.includes(seat) && phase !== "answering" ? t("quiz.early") : nothing;
  };
  const choice = (each: string, index: number): TemplateResult =>
    html`<li
      class="choice pile-${index + 1} ${solution && solution !== index + 1 ? "dimmed" : ""}"
      data-pile=${index + 1}
    >
      ${choiceFace(each, index + 1)}${solution === index + 1 ? icon("tick") : nothing}
    </li>`;
  const note = missedAnswer
    ? t("quiz.missed", { answer: missedAnswer })
    : skipped && phase === "reading"
      ? t("quiz.skipped", { count: skipped })
      : "";
  const question = html`${bigText(text ?? t("quiz.spoken", { number }))}${
    runsItself || choices.length > 0
      ? html`<ul class="choices ${runsItself ? "" : "hosted"}">
          ${choices.map(choice)}
        </ul>`
      : nothing
  }${runsItself || note ? nothing : order(state)}`;
  return html`<div class="plain-table">
    ${phase === "open" ? html`<root-class name="racing"></root-class>` : nothing}
    <div class="plain-middle">
      ${hasPodium(state) ? podium(state) : phase === "over" ? champions(state) : question}${note ? html`<p class="notice quiz-note" dir="auto">${note}</p>` : nothing}
    </div>
    ${scorePanels(state, noteFor)}
  </div>`;
}

function piles(state: PublicState, { seat }: SeatView): TemplateResult[] {
  const { text, choices, solution, wrong } = viewOf(state);
  const isOut = (pile: number): boolean => (solution ? solution !== pile : wrong.includes(seat));
  if (choices.length === 0) return [html`<p class="pad-question" dir="auto">${text}</p>`];
  return choices.map(
    (each, index) =>
      html`<button
        class="choice pile-${index + 1} ${isOut(index + 1) ? "dimmed" : ""}"
        data-pile=${index + 1}
      >
        ${choiceFace(each, index + 1)}
      </button>`,
  );
}

function hostControls(state: PublicState, send: Send, { text: answer }: HostView): TemplateResult {
  const { phase, text, runsItself } = viewOf(state);
  if (phase === "over" || runsItself) return html``;
  const judge = (correct: boolean): TemplateResult =>
    html`<button
      class=${correct ? "right" : "alarm"}
      ?disabled=${phase !== "answering"}
      @click=${() => send({ type: "judge", correct })}
    >
      ${icon(correct ? "tick" : "cross")}${t(correct ? "quiz.right" : "quiz.wrong")}
    </button>`;
  // Every button keeps its place, so that a second tap lands on none of the others.
  return html`<div class="quiz-desk">
    <button class="primary" ?disabled=${phase !== "reading"} @click=${() => send({ type: "call" })}>
      ${t("quiz.open-buzzers")}
    </button>
    ${judge(true)}${judge(false)}
    ${
      text
        ? html`<p dir="auto">${text}</p>
            <p class="answer" dir="auto">${t("quiz.answer", { answer: textOf(answer) })}</p>`
        : html`<p class="muted">${t("quiz.ask-own")}</p>`
    }
    <button @click=${() => send({ type: "next" })}>${t("quiz.skip")}</button>
  </div>`;
}

export const quiz: GameDisplay = {
  ...plain,
  tunes: { ...plain.tunes, buzz: ["square", 0.09, 523, 784], wrong: ["sawtooth", 0.18, 196, 147] },
  unspokenEvents: ["slap", "false-start"],
  emblem: () => art(ICONS.bulb),
  table,
  pad: {
    ...BUTTON_PAD,
    isUsed: (state) => viewOf(state).runsItself,
    wantsButton: () => true,
    piles,
    heading: (state) =>
      viewOf(state).choices.length > 0 && viewOf(state).runsItself ? viewOf(state).text : undefined,
    note: (state, seat) => {
      const { scores, early, wrong, phase } = viewOf(state);
      if (wrong.includes(seat)) return t("quiz.wrong");
      return early.includes(seat) && phase !== "answering"
        ? t("quiz.early")
        : t("ui.score", { count: scores[seat] ?? 0 });
    },
  },
  hostControls,
  mainRules: { judge: "host" },
};
