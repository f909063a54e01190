// The controls that choose the library, the translation, the books and the surprise.

import { $, counted, fill, h } from "./dom.js";
import { on } from "./events.js";
import { bookOf, contents, library, loadLibrary, names } from "./library.js";
import { change, settings } from "./settings.js";

const STARTERS = { bible: "Bible", lds: "LDS" };
const SURPRISES = ["the best known", "mostly well known", "a mix", "less known", "seldom cited"];

function showControls() {
  if (!contents) return;
  const { name, translation, within, surprise } = library();
  $("library").value = name;
  $("translation").value = translation;
  $("surprise").value = surprise;
  $("surprise").ariaValueText = SURPRISES[Math.round(surprise * (SURPRISES.length - 1))];
  $("show-books").textContent = $("books-chosen").textContent = summary(within);
  for (const box of $("book-list").querySelectorAll("input")) box.checked = within.includes(box.value);
  for (const chip of $("book-groups").children) {
    const own = groups().get(chip.textContent);
    chip.ariaPressed = own.length ? own.every((id) => within.includes(id)) : !within.length;
  }
}

/** Each group that is more than nothing and less than all. */
function groups() {
  const found = new Map();
  for (const { id, volume, groups: own } of contents.books) {
    for (const name of new Set([volume, ...own].filter(Boolean))) found.set(name, [...(found.get(name) ?? []), id]);
  }
  const volumes = new Set(contents.books.map((book) => book.volume));
  const proper = [...found].filter(([, ids]) => ids.length < contents.books.length);
  return new Map([["All books", []], ...proper.sort(([a], [b]) => volumes.has(b) - volumes.has(a))]);
}

function summary(within) {
  const whole = [...groups()].find(([, ids]) => ids.length === within.length && ids.every((id) => within.includes(id)));
  return whole?.[0] ?? (within.length === 1 ? bookOf(within[0]).name : counted(within.length, "book"));
}

function toggle(ids) {
  const { within } = library();
  const all = ids.every((id) => within.includes(id));
  change({ books: all ? within.filter((id) => ids.length && !ids.includes(id)) : [...new Set([...within, ...ids])] });
}

function build() {
  fill(
    $("library"),
    names.map((value) => h("option", { value }, STARTERS[value] ?? value)),
  );
  fill(
    $("translation"),
    contents.translations.map((value) => h("option", { value }, value.toUpperCase())),
  );
  fill(
    $("book-groups"),
    [...groups()].map(([name, ids]) => h("button", { onclick: () => toggle(ids) }, name)),
  );
  const box = ({ id, name }) =>
    h("label", null, h("input", { type: "checkbox", value: id, onchange: () => toggle([id]) }), name);
  const volumes = [...new Set(contents.books.map((book) => book.volume))];
  const booksOf = (volume) => h("div.books", null, contents.books.filter((book) => book.volume === volume).map(box));
  fill(
    $("book-list"),
    volumes.map((volume) => h("fieldset", null, h("legend", null, volume || "Other books"), booksOf(volume))),
  );
  showControls();
}

export function startFilters() {
  $("library").addEventListener("change", () => loadLibrary($("library").value));
  $("translation").addEventListener("change", () => change({ translation: $("translation").value }));
  $("surprise").addEventListener("input", () => change({ surprise: $("surprise").valueAsNumber }));
  $("surprise").value = settings.surprise;
  $("show-books").addEventListener("click", () => contents && $("books-dialog").showModal());
  on("library", build);
  on("settings", showControls);
}
