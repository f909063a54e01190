// Says why a passage fits, in a writer's words.

import { counted, h } from "./dom.js";

const listed = (words) => new Intl.ListFormat("en").format(words.map((word) => `“${word}”`));
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const isTopic = (work) => work.source === "topics";

export function credit(work) {
  const source = work.source.replace(/[-_]/g, " ").replace(/(^| )\p{Ll}/gu, (letter) => letter.toUpperCase());
  return [work.author || source, work.year].filter(Boolean).join(", ");
}

/** Of a related passage's reasons, the one that tells most comes first. */
const TELLING = ["own", "phrase", "linked", "cited", "similar"];
const meaningOf = (signal) => signal.meaning.replace(/ \(.*\)$/, "");

/** A line or two, for the card. */
export function briefly({ explanation, why }, words) {
  if (!explanation) return why?.toSorted((a, b) => TELLING.indexOf(a.kind) - TELLING.indexOf(b.kind))[0].text;
  const { works, signals } = explanation;
  const [topic, work] = [works.find(isTopic), works.find((each) => !isTopic(each))];
  const lines = [
    words.length && `Shares ${listed(words)}.`,
    topic && `Listed under “${topic.title}”.`,
    work && !(topic && words.length) && `Cited in “${work.title}” (${credit(work)}).`,
  ].filter(Boolean);
  return lines.join(" ") || (signals.length ? `In its favour: ${meaningOf(signals[0])}.` : "");
}

export function inFull({ words, context_words: context, signals, works, citations, part }, draft) {
  const asWritten = (all) =>
    all.map((word) => (draft.includes(word) || !draft.includes(capital(word)) ? word : capital(word))).join(", ");
  const rows = {
    "Fits the part": part,
    "Your words that it has, in some translation": asWritten(words),
    "Your words that others use where they cite it": asWritten(context),
    "In its favour": [...new Set(signals.map(meaningOf))].map(capital).join(". "),
    "Writing like yours that cites it": works
      .map((work) => (isTopic(work) ? `the topic “${work.title}”` : `“${work.title}” (${credit(work)})`))
      .join("; "),
    "How well known it is": citations
      ? `About ${counted(citations, "citation")} in this library`
      : "Seldom or never cited in this library",
  };
  return h(
    "dl",
    null,
    Object.entries(rows).map(([name, value]) => value && [h("dt", null, name), h("dd", null, value)]),
  );
}
