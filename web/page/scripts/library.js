// The library in use: what it holds, and the choices as they apply to it.

import { emit, on } from "./events.js";
import { banner, clearBanner } from "./messages.js";
import { get, newestOnly, post } from "./server.js";
import { change, settings } from "./settings.js";

const SLOW_MS = 1000;
const newest = newestOnly();

export let names = [];
/** Null until the server has told. */
export let contents = null;
let books = new Map();

/** A remembered translation or book that this library lacks is passed over. */
export function library() {
  const translation = contents?.translations.includes(settings.translation)
    ? settings.translation
    : contents?.translation;
  return {
    name: contents?.name,
    translation,
    within: settings.books.filter((id) => books.has(id)),
    surprise: settings.surprise,
  };
}

export const bookOf = (id) => books.get(id.split(".")[0]) ?? { name: id.split(".")[0], volume: "" };

/** The Book of Mormon is filed with the KJV, and is no part of it. */
export function versionOf({ id, translation }) {
  const translated = bookOf(id).volume.endsWith("Testament") || contents?.translations.length > 1;
  return translated ? translation.toUpperCase() : "";
}

export const ask = (route, question, signal) => post(route, { library: contents?.name, ...question }, signal);

export const askIn = (route, question, signal) =>
  ask(route, { translation: library().translation, ...question }, signal);

export function recommend(text, top, signal) {
  const { within, surprise } = library();
  return askIn("recommend", { text, top, within, surprise, explain: true }, signal);
}

export function loadLibrary(wanted = settings.library) {
  const slow = setTimeout(
    () => banner("loading", "Opening the library …", { warning: false, closable: false }),
    SLOW_MS,
  );
  const work = async () => {
    const offered = await get("libraries");
    names = offered.libraries;
    // A server that is started with another --library means that one, whatever was chosen before.
    if (offered.default !== settings.served) change({ served: offered.default, library: (wanted = "") });
    return get("library", { library: names.includes(wanted) ? wanted : offered.default });
  };
  const use = (found) => {
    contents = found;
    books = new Map(found.books.map((book) => [book.id, book]));
    if (wanted === found.name && wanted !== settings.library) change({ library: wanted });
    emit("library");
  };
  const fail = (error) => {
    if (!error.told)
      banner("library", `The library could not be opened. ${error.message}`, {
        actions: { "Try again": () => loadLibrary(wanted) },
      });
    if (contents) emit("library");
    else if (wanted && !error.told) loadLibrary("");
  };
  if (wanted || !settings.library) clearBanner("library");
  newest(work, use, fail).finally(() => {
    clearTimeout(slow);
    clearBanner("loading");
  });
}

on("online", () => loadLibrary());
