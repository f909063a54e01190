// Words a citation in the chosen style, and works out where in the draft it belongs.

import { paragraphAt } from "./paragraphs.js";

// OSIS ids are the SBL Handbook's abbreviations. The other Standard Works follow their publisher's.
const SHORT = {
  DC: "D&C",
  WofM: "W of M",
  JSM: "JS—M",
  JSH: "JS—H",
  AofF: "A of F",
  "1Ne": "1 Ne.",
  "2Ne": "2 Ne.",
  "3Ne": "3 Ne.",
  "4Ne": "4 Ne.",
  Hel: "Hel.",
  Morm: "Morm.",
  Moro: "Moro.",
  Abr: "Abr.",
};

function abbreviated({ id, reference, known }) {
  const [book] = id.split(".");
  const numbers = reference.match(/^\d?\D+ (\d[\d:–]*)$/)?.[1];
  return numbers && known ? `${SHORT[book] ?? book.replace(/^\d/, "$& ")} ${numbers}` : reference;
}

const named = ({ reference }) => reference;
const versioned = ({ reference, version }) => (version ? `${reference}, ${version}` : reference);

export const STYLES = {
  name: { label: "Full name", cite: named },
  translation: { label: "With the translation", cite: versioned },
  short: { label: "Abbreviated, as in SBL", cite: abbreviated },
  note: { label: "Footnote, a real one in Word", cite: versioned, note: true },
  block: { label: "Block quotation", cite: versioned, block: true },
};

/** A verse's own quotation marks become single ones. One that opens or closes in another verse is dropped. */
function nested(text) {
  const whole = /^["“][^"“”]*["”]$/.test(text) ? text.slice(1, -1) : text;
  const inner = (_, words) => `‘${words.replace(/‘(.*?)’(?!\p{L})/gu, "\0$1\x01")}’`;
  return whole
    .replace(/["“](?=\S)([^"“”]*\S)["”]/g, inner)
    .replace(/["“”]/g, "")
    .replaceAll("\0", "“")
    .replaceAll("\x01", "”");
}

/** Markdown's inline footnote: one insertion, so one step to undo, and no number to keep in order. */
const noted = (passage, style) => `^[${style.cite(passage)}.]`;

export function quotation(passage, style, stop = "") {
  if (style.block) return `> ${passage.text} (${style.cite(passage)})`;
  const words = nested(passage.text).replace(/[\s.,;:—-]+([’”]*)$/, "$1");
  if (style.note) return `“${words}${/[?!][’”]*$/.test(words) ? "" : stop}”${noted(passage, style)}`;
  return `“${words}” (${style.cite(passage)})${stop}`;
}

const ENDED = /[.!?…]["”’')\]*_]*\s*$/;
const SENTENCE_END =
  /(?<!\b(?:Mrs?|Ms|Dr|St|Rev|Sr|Jr|cf|e\.g|i\.e|\p{Lu}))[.!?…]+["”’')\]*_]*(?:\^\[.*?\]|\[\^\w+\])*(?=\s+["“‘*_]*\p{Lu}|\s*$)/gu;
const isQuoting = (text) => text.lastIndexOf("“") > text.lastIndexOf("”") || text.split('"').length % 2 === 0;

/** The cursor itself if it stands in a gap. But a click into a paragraph must not split a sentence or a quotation. */
function landing(text, cursor) {
  const { start, end } = paragraphAt(text, cursor);
  if (cursor >= end || cursor < start) return cursor;
  const [before, after] = [text.slice(start, cursor), text.slice(cursor, end)];
  const gap = (/[\s(]$/.test(before) && /^[\s,.;)]/.test(after)) || /:\s*$/.test(before);
  if (gap && !isQuoting(before)) return cursor;
  const ends = [...text.slice(start, end).matchAll(SENTENCE_END)].map((found) => start + found.index + found[0].length);
  return ends.find((at) => at >= start + before.trimEnd().length && !isQuoting(text.slice(start, at))) ?? end;
}

function spaced(text, at, words) {
  const before = at && !/[\s(]/.test(text[at - 1]) ? " " : "";
  const after = /[\p{L}\p{N}“"]/u.test(text[at] ?? "") ? " " : "";
  return { start: at, end: at, words: before + words + after };
}

const lineBefore = (text, at) => text.slice(0, at).slice(text.slice(0, at).lastIndexOf("\n") + 1);

/** Each of these gives an edit, `{start, end, words}`. */
export function quoting(text, cursor, passage, style) {
  if (style.block) {
    const at = Math.max(cursor, paragraphAt(text, cursor).end);
    const above = at ? 2 - text.slice(Math.max(0, at - 2), at).match(/\n*$/)[0].length : 0;
    const below = 2 - text.slice(at, at + 2).match(/^\n*/)[0].length;
    return { start: at, end: at, words: "\n".repeat(above) + quotation(passage, style) + "\n".repeat(below) };
  }
  const at = landing(text, cursor);
  const goesOn = /^ *[\p{Ll},.;)]/u.test(text.slice(at, at + 20));
  return spaced(text, at, quotation(passage, style, goesOn ? "" : "."));
}

export function referring(text, cursor, passage, style) {
  const at = landing(text, cursor);
  const before = lineBefore(text, at);
  // "As we read in" wants the reference as a part of its sentence.
  const bare = !before.trim() || /(?:\b(?:in|see|read|of|to|from|at|cf\.|compare)|[(:;])\s*$/i.test(before);
  return bare ? spaced(text, at, style.cite(passage)) : attaching(text, at, passage, style);
}

/** Puts a reference after the words that end at `at`: outside a closing quotation mark, and before the full stop. */
export function attaching(text, at, passage, style) {
  const end = at + text.slice(at, at + 6).match(/^[.,;:!?]*["”’]*[.,;:!?]?/)[0].length;
  const [tail, inside, closers, outside, space] = lineBefore(text, end).match(/([.,;:!?]*)(["”’]*)([.,;:!?]?)( *)$/);
  if (style.note) return { start: end - space.length, end, words: noted(passage, style) + space };
  // A second reference joins the first, unless that one belongs to a quotation.
  if (!closers && /[^"”’] \([^()]*\d(?:, [A-Z]+)?\)$/.test(lineBefore(text, end - tail.length))) {
    return { start: end - tail.length - 1, end, words: `; ${style.cite(passage)})${tail}` };
  }
  const kept = closers ? inside.replace(/[.,;:]+$/, "") : "";
  const stop =
    outside ||
    inside.slice(kept.length) ||
    (kept && ENDED.test(tail) && !/^ *\p{Ll}/u.test(text.slice(end, end + 3)) ? "." : "");
  return { start: end - tail.length, end, words: `${kept}${closers} (${style.cite(passage)})${stop}${space}` };
}
