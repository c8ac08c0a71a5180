import { html, render, type TemplateResult } from "lit";
import { currentLanguage, startLanguage, t } from "../../display/locales/language.js";
import { languagePicker } from "../../display/widgets/common.js";
import { type Screen, SCREENS } from "./screens.js";
import { remember } from "../../display/shell/memory.js";
import { showPage } from "../../display/shell/pages.js";
import { CannedConnection } from "./canned-connection.js";

const QUIET_MS = 60;

const linkTo = ({ name, device, query }: Screen): TemplateResult =>
  html`<a
    class="button"
    data-device=${device}
    href="/gallery?${new URLSearchParams({ screen: name, lang: currentLanguage(), ...query })}"
    >${name}</a
  >`;

/** Unseen, so that a keyboard or a test can take one screen through every language. It comes once the page is drawn. */
function addLanguagePicker(): void {
  const holder = Object.assign(document.createElement("aside"), {
    id: "gallery-language",
    className: "unseen",
  });
  const add = (): void =>
    render(languagePicker(), document.body.appendChild(holder)) && observer.disconnect();
  let quiet: number | undefined;
  const observer = new MutationObserver(() => {
    clearTimeout(quiet);
    const heading = document.querySelector("main h1, .stage h1")?.textContent?.trim();
    const isDrawn =
      heading &&
      !document.body.hasAttribute("aria-busy") &&
      !document.body.innerText.includes(t("ui.connecting"));
    if (isDrawn) quiet = window.setTimeout(add, QUIET_MS);
  });
  observer.observe(document.body, { childList: true, attributeFilter: ["aria-busy"], subtree: true });
}

const screen = SCREENS.find(({ name }) => name === new URLSearchParams(location.search).get("screen"));
if (screen) {
  for (const slot of ["key", "token", "code"] as const)
    remember(slot, screen.answers.me === null ? undefined : "gallery");
  addLanguagePicker();
  void showPage(new CannedConnection(screen));
} else
  void startLanguage().then(() =>
    render(html`<main class="sheet"><nav class="row">${SCREENS.map(linkTo)}</nav></main>`, document.body),
  );
