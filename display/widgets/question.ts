// How every page asks before it does what cannot be taken back.
import "./question.css";
import { html, nothing, render } from "lit";
import { LIMITS } from "../../hub/protocol/limits.js";
import { t } from "../locales/language.js";

/** No page needs it at first. */
const library = import("@lion/ui/define/lion-dialog.js");

interface Question {
  /** The first is its heading. */
  lines: string[];
  /** What the button that agrees is called. */
  actionId: string;
  /** With this, it has a field. */
  name?: string;
}

let isAsking = false;

/** Gives what is in the field, or undefined if they say no. */
async function ask({ lines: [heading, ...lines], actionId, name }: Question): Promise<string | undefined> {
  await library;
  if (isAsking) return undefined;
  isAsking = true;
  const holder = document.body.appendChild(document.createElement("div"));
  let answer: string | undefined;
  await new Promise<void>((closed) => {
    const close = ({ target }: Event): unknown =>
      target?.dispatchEvent(new Event("close-overlay", { bubbles: true }));
    const agree = (event: SubmitEvent): void => {
      event.preventDefault();
      answer = holder.querySelector("input")?.value ?? "";
      close(event);
    };
    render(
      html`<lion-dialog
        opened
        is-alert-dialog
        @opened-changed=${({ detail }: CustomEvent<{ opened: boolean }>) => detail.opened || closed()}
      >
        <div
          slot="content"
          class="question"
          aria-labelledby="question-heading"
          aria-describedby="question-lines"
        >
          <form class="panel" @submit=${agree}>
            <h2 id="question-heading">${heading}</h2>
            <div id="question-lines">${lines.map((line) => html`<p>${line}</p>`)}</div>
            ${name === undefined ? nothing : html`<input required autofocus autocomplete="off" maxlength=${LIMITS.nameCharacters} aria-label=${t("ui.name")} value=${name} @focus=${({ target }: Event) => (target as HTMLInputElement).select()} />`}
            <div class="row">
              <button type="button" ?autofocus=${name === undefined} @click=${close}>
                ${t("event.cancel")}
              </button>
              <button class="primary">${t(actionId)}</button>
            </div>
          </form>
        </div>
      </lion-dialog>`,
      holder,
    );
  });
  holder.remove();
  isAsking = false;
  return answer;
}

export const agrees = async (actionId: string, ...lines: string[]): Promise<boolean> =>
  (await ask({ lines, actionId })) !== undefined;

/** A click's handler. */
export const afterAsking =
  (actionId: string, question: string, act: () => unknown) => async (): Promise<unknown> =>
    (await agrees(actionId, question)) && act();

export const askForName = (question: string, name: string): Promise<string | undefined> =>
  ask({ lines: [question], actionId: "host.rename", name });
