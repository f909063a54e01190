// The one edit that mends a finding.

import { attaching } from "./citing.js";

function corrected(text, { differences }) {
  const [start, end] = [Math.max(differences[0].start - 1, 0), Math.min(differences.at(-1).end + 1, text.length)];
  let words = text.slice(start, end);
  for (const { expected, start: from, end: to } of differences.toReversed()) {
    const [before, after] = [words.slice(0, from - start), words.slice(to - start)];
    const apart = (side, letter) => (expected && letter.test(side) ? " " : "");
    const closed = !expected && /^[\s.,;:!?”"]/.test(after) ? before.replace(/ $/, "") : before;
    const opened = !expected && /[“"]$/.test(before) ? after.replace(/^[,;]? /, "") : after;
    words = closed + apart(before, /[\p{L}\p{N},;:.]$/u) + expected + apart(after, /^[\p{L}\p{N}]/u) + opened;
  }
  return { start, end, words };
}

/** Gives `{label, edit(text, finding, style)}`, or nothing where only the writer can know. */
export function remedyFor({ kind, reference, cited_start: citedStart, differences }) {
  if (kind === "uncited-quotation") {
    return { label: "Add the reference", edit: (text, finding, style) => attaching(text, finding.end, finding, style) };
  }
  if (kind === "misquotation" && differences.length) return { label: "Correct the wording", edit: corrected };
  if (["wrong-reference", "no-such-verse"].includes(kind) && reference && citedStart !== null) {
    return {
      label: `Change to ${reference}`,
      edit: (_, now) => ({ start: now.cited_start, end: now.cited_end, words: reference }),
    };
  }
  return null;
}
