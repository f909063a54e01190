// Asks the server. Notices when it goes away and comes back, and lets no slow reply pass for a newer one.

import { emit } from "./events.js";
import { banner, clearBanner } from "./messages.js";
import { askForToken, token } from "./token.js";

const RETRY_MS = 2000;
const DOUBT_MS = 8000;
let offline = false;

export class ServerError extends Error {
  /** `status` is 0 where no answer came. */
  constructor(message, status) {
    super(plainly(message));
    this.status = status;
  }

  /** Whether a banner already tells of it. */
  get told() {
    return this.status === 0 || this.status === 401;
  }
}

/** The server's messages name options of the command line, which here are controls. */
export const plainly = (message) => message.replace(/Try --library (\w+)\./, "Choose the library $1.");

export const get = async (route, query = {}) => (await send(addressOf(route, query), {})).json();

export const post = async (route, question, signal) => (await postRaw(route, question, signal)).json();

export function postRaw(route, question, signal) {
  // Half of a surrogate pair can be pasted, and is not JSON.
  const body = JSON.stringify(question, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  return send(addressOf(route), { method: "POST", body, signal, headers: { "Content-Type": "application/json" } });
}

export const upload = (route, query, body) => send(addressOf(route, query), { method: "POST", body });

function addressOf(route, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  return `api/${route}${given.size ? `?${given}` : ""}`;
}

async function send(address, request) {
  const headers = { ...request.headers, ...(token() && { Authorization: `Bearer ${token()}` }) };
  // A server that hangs breaks no connection. So when a reply is slow, ask whether the server is there at all.
  const doubt = setTimeout(async () => (await isThere()) || wentAway(), DOUBT_MS);
  const reply = await fetch(address, { ...request, headers }).catch(() => null);
  clearTimeout(doubt);
  request.signal?.throwIfAborted();
  if (reply?.ok) return reply;
  const { error } = (await reply?.json().catch(() => null)) ?? {};
  if (reply?.status === 401) {
    askForToken();
    throw new ServerError("The server needs a token.", 401);
  }
  if (error) throw new ServerError(error, reply.status);
  // These come from a proxy.
  if (reply && reply.status < 500) throw new ServerError(`The request was refused (${reply.status}).`, reply.status);
  wentAway();
  throw new ServerError("The server is not answering.", 0);
}

async function isThere() {
  const reply = await fetch("api/health", { signal: AbortSignal.timeout(DOUBT_MS) }).catch(() => null);
  return Boolean(reply?.ok);
}

async function wentAway() {
  if (offline) return;
  offline = document.body.classList.toggle("offline", true);
  const text =
    "The server is not answering. Your draft is safe, and you can go on writing. Passages return when Versewise is started again.";
  banner("offline", text, { closable: false });
  do await new Promise((resume) => setTimeout(resume, RETRY_MS));
  while (!(await isThere()));
  offline = document.body.classList.toggle("offline", false);
  clearBanner("offline");
  emit("online");
}

/** Gives a function that runs `ask(signal)`, then `show` or `fail`, unless it has been called again meanwhile. */
export function newestOnly() {
  let last;
  return async (ask, show, fail) => {
    last?.abort();
    const { signal } = (last = new AbortController());
    let answer;
    try {
      answer = await ask(signal);
    } catch (error) {
      return signal.aborted || fail(error);
    }
    if (!signal.aborted) show(answer);
  };
}
