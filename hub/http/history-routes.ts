import { z } from "zod";
import type { History } from "../history/history.js";
import { EVENING_PATTERN, MATCH_ID_PATTERN } from "../protocol/evening.js";
import { type Leaderboard, withNamesOf } from "../protocol/leaderboard.js";
import { publicStateSchema } from "../protocol/state.js";
import { asSpreadsheet } from "../sheets/csv.js";
import type { Table } from "../table/table.js";
import { type Api, asDeferred, CSV_ANSWER, CSV_TYPE, DONE, openTo } from "./route.js";

export const eveningParams = z.object({
  evening: z.string().regex(EVENING_PATTERN, "must be a date such as 2027-01-31"),
});
const querystring = z.object({
  last: z.coerce
    .number()
    .int()
    .min(1)
    .optional()
    .describe("Only so many matches, the latest, and their reactions"),
});
const reviewBody = z.strictObject({ matchId: z.string().max(64), step: z.int().min(1).default(1) });

export function addHistoryRoutes(api: Api, table: Table, history: History): void {
  const renamed = (leaderboard: Leaderboard): Leaderboard =>
    withNamesOf([...table.state.players, ...table.state.guests], leaderboard);
  api.get("/api/leaderboard", openTo("guest", "Tonight's leaderboard at this table"), () =>
    renamed(history.leaderboard()),
  );
  api.get("/api/evenings", openTo("guest", "The evenings that have matches"), () => history.evenings());
  // These two replay journals, which is too much work to let any guest ask for in mid-round.
  api.get(
    "/api/evenings/:evening",
    asDeferred(
      openTo("host", "An evening's results, reaction times and leaderboard", {
        params: eveningParams,
        querystring,
      }),
    ),
    async ({ params, query }) => {
      const evening = await history.of(params.evening, query.last);
      return { ...evening, leaderboard: renamed(evening.leaderboard) };
    },
  );
  api.get(
    "/api/matches/:matchId",
    asDeferred(
      openTo(
        "host",
        "The public state at each step of a match",
        { params: z.object({ matchId: z.string() }) },
        z.array(publicStateSchema),
      ),
    ),
    (request) => history.framesOf(request.params.matchId),
  );
  api.post(
    "/api/review",
    openTo("host", "Show a step of a past match on the table screen, between matches or in a pause", {
      body: reviewBody,
    }),
    ({ body: { matchId, step } }) => {
      table.showReview(matchId, step, () => history.framesOf(matchId));
      return DONE;
    },
  );
  api.delete("/api/review", openTo("screen", "Give the table screen back to the live table"), () => {
    table.endReview();
    return DONE;
  });
  const reportParams = z.object({ matchId: z.string().regex(MATCH_ID_PATTERN) });
  api.get(
    "/api/matches/:matchId/report",
    asDeferred(openTo("host", "Who answered what, as rows under headings", { params: reportParams })),
    ({ params }) => ({ rows: history.reportOf(params.matchId) }),
  );
  api.get(
    "/api/matches/:matchId/report.csv",
    asDeferred(
      openTo("host", "The same, for a spreadsheet", { params: reportParams, ...CSV_ANSWER }, z.string()),
    ),
    ({ params }, reply) => reply.type(CSV_TYPE).send(asSpreadsheet(history.reportOf(params.matchId))),
  );
  api.get(
    "/api/evenings/:evening/results.csv",
    asDeferred(
      openTo(
        "host",
        "An evening's results, for a spreadsheet",
        { params: eveningParams, ...CSV_ANSWER },
        z.string(),
      ),
    ),
    (request, reply) => reply.type(CSV_TYPE).send(history.asCsv([request.params.evening])),
  );
}
