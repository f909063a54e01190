// Says why a passage fits, in a writer's words.

import { counted, h } from "./dom.js";

const listed = (words) => new Intl.ListFormat("en").format(words.map((word) => `“${word}”`));
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const isTopic = (work) => work.source === "topics";

export function credit(work) {
  if (isTopic(work)) return "A topic that lists it";
  const source = work.source.replace(/[-_]/g, " ").replace(/(^| )\p{Ll}/gu, (letter) => letter.toUpperCase());
  return [work.author || source, work.year].filter(Boolean).join(", ");
}

/** A line or two, for the card. A related passage brings its own. */
export function briefly({ explanation, why }) {
  if (!explanation) return why?.slice(0, 2).map((each) => each.text).join(" ");
  const { words, works, signals } = explanation;
  const [topic, work] = [works.find(isTopic), works.find((each) => !isTopic(each))];
  const lines = [
    words.length && `Shares ${listed(words.slice(0, 3))}.`,
    topic && `Listed under “${topic.title}”.`,
    work && !(topic && words.length) && `Cited in “${work.title}” (${credit(work)}).`,
  ].filter(Boolean);
  return lines.join(" ") || (signals.length ? `Found by: ${signals[0].meaning}.` : "");
}

export function inFull({ words, context_words: context, signals, works, citations, part }) {
  const rows = {
    "Fits the part": part,
    "Your words that it has, in some translation": words.join(", "),
    "Your words that others use where they cite it": context.join(", "),
    "What speaks for it": signals.map((signal) => `${capital(signal.meaning)} (no. ${signal.rank})`).join(". "),
    "Writing like yours that cites it": works.map((work) => (isTopic(work) ? `the topic “${work.title}”` : `“${work.title}” (${credit(work)})`)).join("; "),
    "How well known it is": citations ? `About ${counted(citations, "citation")} in this library` : "Seldom or never cited in this library",
  };
  return h("dl", null, Object.entries(rows).map(([name, value]) => value && [h("dt", null, name), h("dd", null, value)]));
}
