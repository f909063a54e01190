// Finds the paragraph that a place in the draft belongs to, and what an edit changed.

/** A longer line was not wrapped by hand, so it is a paragraph even with no blank line around it. */
const LONGEST_WRAPPED_LINE = 100;

function lineAt(text, at) {
  const start = at ? text.lastIndexOf("\n", at - 1) + 1 : 0;
  const end = text.indexOf("\n", at);
  return { start, end: end < 0 ? text.length : end };
}

const wordsOf = (text, line) => text.slice(line.start, line.end).trim();
const isShort = (text, line) => wordsOf(text, line) && line.end - line.start <= LONGEST_WRAPPED_LINE;

/** On a blank line, it is the paragraph before. */
export function paragraphAt(text, at) {
  let line = lineAt(text, at);
  while (!wordsOf(text, line) && line.start) line = lineAt(text, line.start - 1);
  while (!wordsOf(text, line) && line.end < text.length) line = lineAt(text, line.end + 1);
  let { start, end } = line;
  if (isShort(text, line)) {
    while (start && isShort(text, (line = lineAt(text, start - 1)))) ({ start } = line);
    while (end < text.length && isShort(text, (line = lineAt(text, end + 1)))) ({ end } = line);
  }
  return { start, end };
}

/** A block quotation goes with the paragraph that leads up to it. */
export function thoughtAt(text, at) {
  const own = paragraphAt(text, at);
  const quoted = text[own.start] === ">" && own.start;
  return quoted ? { start: paragraphAt(text, own.start - 1).start, end: own.end } : own;
}

export function editBetween(before, after) {
  const most = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (tail < most - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { start, removed: before.length - tail - start, added: after.length - tail - start };
}

/** Finds a paragraph by its first words, as a reader of documents gives them: without marks or line breaks. */
export function locate(text, plain) {
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  for (const count of words.length ? [30, 8, 4] : []) {
    const at = text.search(new RegExp(words.slice(0, count).join("[^\\p{L}\\p{N}]+"), "u"));
    if (at >= 0) return paragraphAt(text, at);
  }
  return null;
}
