// A template or a sentence takes several times as long the first time. The TV gets that over with before a match.
import { nothing, render } from "lit";
import { SEATS } from "../../hub/protocol/seats.js";
import type { PublicState } from "../../hub/protocol/state.js";
import { phraseIds, t } from "../locales/language.js";
import { podium } from "../widgets/podium.js";
import { stage } from "../widgets/stage.js";
import { GAMES } from "./games.js";

/** Nothing of it reaches the page. */
export function rehearse(state: PublicState): void {
  for (const id of phraseIds()) t(id, { names: [id], count: 1 });
  const players = SEATS.map((seat) => ({ seat, name: "A", victories: 0, place: seat }));
  const stages = GAMES.map(
    ({ sample }) =>
      sample &&
      stage({ state: sample({ ...state, players }), clock: () => 0, tools: nothing, footer: nothing }),
  );
  render([stages, podium({ ...state, players })], document.createDocumentFragment());
}
