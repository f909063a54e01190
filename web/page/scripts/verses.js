// Sets verses as running text, with their numbers.

import { h } from "./dom.js";

const ENDING = /(?:ing|eth|est|ied|ed|ie|e|y|i)?(?:ness|ly|s)?$/;
const stem = (word) => {
  const plain = word.toLowerCase();
  const short = plain.replace(ENDING, "");
  return short.length > 2 ? short : plain;
};

/** Only for the eye, so a rough stem will do. */
function marked(text, words) {
  const stems = new Set(words.map(stem));
  return text.split(/(\p{L}+)/u).map((piece, n) => (n % 2 && stems.has(stem(piece)) ? h("mark", null, piece) : piece));
}

/** Those of `words` that this translation has. The ranker also counts the others'. */
export function wordsHeld(text, words) {
  const stems = new Set(text.match(/\p{L}+/gu)?.map(stem));
  return words.filter((word) => stems.has(stem(word)));
}

/** `kind(verse)` is a verse's class. A number shows its chapter where that changes. */
export function running(verses, { words = [], kind = () => "own" } = {}) {
  return verses.map((verse, n) => {
    const [, chapter, number] = verse.id.split(".");
    const turned = n && verses[n - 1].id.split(".")[1] !== chapter;
    const label = verses.length > 1 && h("sup", null, turned ? `${chapter}:${number}` : number, "\u202f");
    const own = kind(verse) === "own";
    return [n ? " " : "", h(`span.${kind(verse)}`, { "data-verse": verse.id }, label, own ? marked(verse.text, words) : verse.text)];
  });
}
