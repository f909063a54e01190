// Sets verses as running text, with their numbers.

import { h } from "./dom.js";

const ENDING = /(?:ing|eth|est|ied|ed|ie|e|y|i)?(?:ness|ly|s)?$/;
const stem = (word) => {
  const plain = word.toLowerCase();
  const short = plain.replace(ENDING, "");
  return short.length > 2 ? short : plain;
};

const curled = (text) =>
  text
    .replace(/(^|[\s(—‘])"/g, "$1“")
    .replaceAll('"', "”")
    .replace(/(^|[\s(“])'/g, "$1‘")
    .replaceAll("'", "’");

/** Only for the eye, so a rough stem will do. */
function marked(text, words) {
  const stems = new Set(words.map(stem));
  return text.split(/(\p{L}+)/u).map((piece, n) => (n % 2 && stems.has(stem(piece)) ? h("mark", null, piece) : piece));
}

/** Those of `words` that `text` has, as it spells them. The ranker's are in lower case, and from any translation. */
export function wordsHeld(text, words) {
  const spelled = new Map(
    text
      .match(/\p{L}+/gu)
      ?.reverse()
      .map((word) => [stem(word), word]),
  );
  return [...new Set(words.map((word) => spelled.get(stem(word))).filter(Boolean))];
}

/** `kind(verse)` is a verse's class. A number shows its chapter where that changes. */
export function running(verses, { words = [], kind = () => "own" } = {}) {
  return verses.map((verse, n) => {
    const [, chapter, number] = verse.id.split(".");
    const turned = n && verses[n - 1].id.split(".")[1] !== chapter;
    const label = verses.length > 1 && h("sup", null, turned ? `${chapter}:${number}` : number, "\u202f");
    const own = kind(verse) === "own";
    return [
      n ? " " : "",
      h(`span.${kind(verse)}`, { "data-verse": verse.id }, label, marked(curled(verse.text), own ? words : [])),
    ];
  });
}
