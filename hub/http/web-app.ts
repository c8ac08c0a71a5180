// What the hub's server and the venue's have in common: pages, headers, limits and refusals.
import helmet from "@fastify/helmet";
import fastifyStatic from "@fastify/static";
import fastify, {
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
} from "fastify";
import type { IncomingMessage } from "node:http";
import type { Logger } from "pino";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { isLoopback } from "../access/keys.js";
import { LIMITS } from "../protocol/limits.js";
import { phrase, Refusal } from "../protocol/phrase.js";
import type { Speaker } from "../protocol/speaker.js";
import { isOwnHost } from "./addresses.js";
import { IMPORT_TYPES } from "./import-route.js";

const REQUEST_TIMEOUT_MS = 15_000;

/** Browsers always send Origin where it matters; other clients send none, and are no danger to a visitor. */
export function isFromOurOwnPage(
  { headers }: Pick<IncomingMessage, "headers">,
  allowedOrigins: string[] = [],
): boolean {
  return (
    headers.origin === undefined ||
    allowedOrigins.includes(headers.origin) ||
    URL.parse(headers.origin)?.host === headers.host
  );
}

function parseJsonBody(text: string): unknown {
  let depth = 0;
  for (const mark of text.replace(/"(?:[^"\\]|\\.)*"?/gs, "")) {
    if (mark === "]" || mark === "}") depth--;
    if ((mark === "[" || mark === "{") && ++depth > LIMITS.bodyNesting) {
      throw new Refusal(phrase("too-deep", { levels: LIMITS.bodyNesting }), 400);
    }
  }
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    throw new Refusal(phrase("not-json"), 400);
  }
}

function asRefusal(error: FastifyError | Refusal, request: FastifyRequest): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const { statusCode = 500 } = error;
  if (statusCode === 413)
    return new Refusal(phrase("too-large", { kilobytes: request.routeOptions.bodyLimit / 1024 }), 413);
  if (statusCode === 415) return new Refusal(phrase("not-json"), 415);

  return statusCode < 500
    ? new Refusal(phrase("bad-request", { problem: "its address or headers are malformed" }), statusCode)
    : undefined;
}

/** Older Safari does not count a WebSocket as 'self'. */
const ownSocket = ({ headers }: IncomingMessage): string =>
  /^[\w.:-]+$/.test(headers.host ?? "") ? `ws://${headers.host}` : "'self'";

export interface WebAppOptions {
  displayFolder: string;
  log: Logger;
  say: Speaker;
  publicUrl?: string;
  allowedOrigins?: string[];
}

export async function createWebApp(
  pages: string[],
  { displayFolder, log, say, publicUrl, allowedOrigins = [] }: WebAppOptions,
): Promise<FastifyInstance> {
  const refuse = (reply: FastifyReply, { reason, status }: Refusal): FastifyReply =>
    reply
      .status(status)
      .type("application/json")
      .send({ error: reason.id, message: say(reason), reason });
  const onError = (
    error: FastifyError | Refusal,
    request: FastifyRequest,
    reply: FastifyReply,
  ): FastifyReply => {
    const refusal = asRefusal(error, request);
    // Only the route is logged: headers and bodies hold keys.
    if (!refusal) log.error({ err: error, route: request.routeOptions.url }, "A request failed");
    return refuse(reply, refusal ?? new Refusal(phrase("internal-error"), 500));
  };
  const app = fastify({
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: REQUEST_TIMEOUT_MS,
    forceCloseConnections: true,

    frameworkErrors: (error, request, reply) => void onError(error, request, reply),
  });
  app.server.maxConnections = 2 * LIMITS.connections;
  app.setErrorHandler(onError);
  app.setNotFoundHandler((_request, reply) => refuse(reply, new Refusal(phrase("not-found"), 404)));
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    "application/json",
    { parseAs: "string" },
    async (_request: FastifyRequest, text: string) => parseJsonBody(text),
  );
  app.addContentTypeParser(
    [...IMPORT_TYPES, "application/zip"],
    { parseAs: "buffer" },
    async (_request: FastifyRequest, bytes: Buffer) => bytes,
  );

  const requests = new RateLimiterMemory({ points: LIMITS.requestsPerSecond, duration: 1 });
  app.addHook("onRequest", async ({ ip, headers }) => {
    if (headers.host !== undefined && !isOwnHost(headers.host, publicUrl))
      throw new Refusal(phrase("wrong-host"), 403);
    if (isLoopback(ip)) return;
    await requests.consume(ip).catch(() => Promise.reject(new Refusal(phrase("too-many-requests"), 429)));
  });
  await app.register(helmet, {
    // This is plain HTTP on a LAN, where these would break the pages or only fill the console.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        connectSrc: ["'self'", ownSocket],
        imgSrc: ["'self'", "data:", "blob:"],
        mediaSrc: ["'self'", "data:"],
        // The dialogs' library writes style elements. A style can still load nothing from elsewhere.
        styleSrc: ["'self'", "'unsafe-inline'"],
        baseUri: ["'none'"],
        objectSrc: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
  });
  if (allowedOrigins.length > 0)
    await app.register(import("@fastify/cors"), {
      origin: allowedOrigins,
      methods: ["GET", "POST", "DELETE"],
    });
  app.addHook("onRequest", async (request) => {
    if (request.method !== "GET" && !isFromOurOwnPage(request, allowedOrigins))
      throw new Refusal(phrase("wrong-origin"), 403);
  });
  await app.register(fastifyStatic, { root: displayFolder, index: false, wildcard: false });
  for (const page of pages) app.get(page, (_request, reply) => reply.sendFile("index.html"));
  return app;
}
