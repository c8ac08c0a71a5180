import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { hashOfSecret } from "../people/tokens.js";
import { envelopeSchema, tableCommandSchemas } from "../protocol/commands.js";
import { phrase, Refusal } from "../protocol/phrase.js";
import { nameSchema, publicStateSchema, seatSchema, seatViewSchema } from "../protocol/state.js";
import type { Games } from "../sdk/games.js";
import type { JoinRequest } from "../table/admission.js";
import type { Table } from "../table/table.js";
import { peerOf } from "./addresses.js";
import { type Api, callerOf, DONE, openTo, secretOf, UNCHECKED } from "./route.js";

const formerToken = z
  .string()
  .max(100)
  .describe("One that this phone has had, which says who is coming back");
const body = z.strictObject({ name: nameSchema, token: formerToken.optional() });
const claimBody = body.extend({
  isMine: z.boolean().optional().describe("Ask for a seat that another phone holds, or in mid-match"),
});
const params = z.object({ seat: z.preprocess(Number, seatSchema) });
const tokenAnswer = z.object({ token: z.string() });

function commandsSchema({ all }: Games): z.ZodType {
  const { ifSeq, ifPrompt } = envelopeSchema.shape;
  const schemas: z.ZodObject[] = [
    ...tableCommandSchemas,
    ...all.flatMap((game) => [...game.seatCommands, ...game.hostCommands]),
  ];
  return z.union(schemas.map((schema) => schema.safeExtend({ ifSeq, ifPrompt })));
}

export function addPlayRoutes(api: Api, table: Table, games: Games): void {
  const arrivalOf = (request: FastifyRequest & { body: z.infer<typeof claimBody> }): JoinRequest => ({
    token: secretOf(request),
    ...request.body,
    address: peerOf(request.raw),
  });

  api.get("/api/state", openTo("guest", "The public state", {}, publicStateSchema), () => table.state);
  api.get(
    "/api/seats/:seat",
    openTo("holder", "A seat's hand, for that seat or the host", { params }, seatViewSchema),
    (request) => {
      const { seat } = request.params;
      if (!table.mayPlaySeat(callerOf(request), seat))
        throw new Refusal(phrase("not-your-seat", { seat }), 403);
      return table.seatView(seat);
    },
  );
  api.post(
    "/api/seats/:seat/claim",
    openTo(
      "guest",
      "Take a free seat in the lobby. For one that is taken, the answer is 202, and the token counts once its button is held",
      { params, body: claimBody },
      tokenAnswer,
    ),
    (request, reply) => {
      const token = table.claimSeat(request.params.seat, arrivalOf(request));
      if (table.requests.all.some(({ tokenHash }) => tokenHash === hashOfSecret(token))) reply.status(202);
      return { token };
    },
  );
  api.post(
    "/api/waiting",
    openTo(
      "guest",
      "Join the waiting list; the token becomes that of the seat you are given",
      { body },
      tokenAnswer,
    ),
    (request) => {
      const isByHost = callerOf(request).role === "host";
      return { token: table.joinList({ ...arrivalOf(request), isByHost }) };
    },
  );
  api.post(
    "/api/former-name",
    openTo("guest", "The name that a phone had tonight, so that the phone need not keep it", {
      body: z.strictObject({ token: formerToken }),
    }),
    ({ body }) => ({ name: table.formerName(hashOfSecret(body.token)) }),
  );
  api.get("/api/me", openTo("holder", "Whose key or token this is"), callerOf);
  api.delete(
    "/api/me",
    openTo("holder", "Leave your seat or the waiting list, or stop asking for a seat"),
    (request) => {
      table.leave(callerOf(request));
      return DONE;
    },
  );
  const receipt = z.object({ seq: z.int(), token: z.string().optional() });
  api.post(
    "/api/commands",
    {
      ...openTo(
        "holder",
        "Run one command; answers once it is stored",
        { body: commandsSchema(games) },
        receipt,
      ),
      ...UNCHECKED,
    },
    async (request) => {
      await table.catchUp();
      return table.command(callerOf(request), request.body ?? {});
    },
  );
}
