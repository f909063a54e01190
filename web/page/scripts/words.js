// The original words: a verse's interlinear view, and a word's concordance.

import { linkTo } from "./card.js";
import { counted, empty, h } from "./dom.js";
import { emit } from "./events.js";
import { ask, bookOf, library } from "./library.js";
import { toast } from "./messages.js";

const [PAGE, MOST_RENDERINGS] = [10, 6];

const languageOf = (text) => (/\p{sc=Hebrew}/u.test(text) ? { lang: "hbo", dir: "rtl" } : { lang: "grc", dir: "ltr" });
const lookUp = (query) => emit("look", { view: "concordance", query });

/** The server's refusal says how to get tags. */
function untagged(error) {
  if (!error.message.includes("versewise tag")) throw error;
  const pieces = error.message.split("`").map((piece, n) => (n % 2 ? h("code", null, piece) : piece));
  return empty("No original words yet", pieces);
}

function tagged({ name, spans }, piece) {
  return h(
    "p.scripture.tagged",
    null,
    h("span.tag", null, name),
    " ",
    spans.map((span) => (span.numbers.length ? piece(span) : span.text)),
  );
}

function verseCard({ id, reference, words, translations }) {
  const preferred = library().translation;
  // Pointing at an original word lights up what each translation made of it.
  const point = (n) => {
    for (const span of card.querySelectorAll("[data-words]"))
      span.classList.toggle("pointed", span.dataset.words.split(" ").includes(`${n}`));
  };
  const word = ({ form, number, morphology, gloss, renderings }, n) => {
    const rendering = renderings[preferred] ?? Object.values(renderings)[0];
    const events = {
      onclick: () => lookUp(number),
      onpointerenter: () => point(n),
      onfocus: () => point(n),
      onpointerleave: point,
      onblur: point,
    };
    const button = h(
      "button",
      { ...events, disabled: !number, title: [gloss, morphology].filter(Boolean).join(" · ") },
      h("span.original", languageOf(form), form),
      h(
        rendering ? "span.rendering" : "span.rendering.gloss",
        { dir: "ltr" },
        rendering || gloss.split(/[,;]/)[0].slice(0, 24) || "–",
      ),
      h("span.number", { dir: "ltr" }, number),
    );
    return h("li", null, button);
  };
  // With no source text, the translation's own words lead to the concordance.
  const piece = (span) =>
    words.length
      ? h("span", { "data-words": span.words.join(" ") }, span.text)
      : [
          span.text,
          span.numbers.map((number) =>
            h("sup", null, " ", h("button.link", { onclick: () => lookUp(number) }, number)),
          ),
        ];
  const card = h(
    "article.card",
    { tabindex: -1, "aria-label": reference, "data-id": id },
    h("header", null, h("h3", null, reference)),
    words.length > 0 && h("ol.interlinear", { dir: languageOf(words[0].form).dir }, words.map(word)),
    translations.map((translation) => tagged(translation, piece)),
  );
  return h("li", null, card);
}

export async function interlinear({ id, reference }, signal) {
  const draw = ({ verses }) => [
    h(
      "div.view-head",
      null,
      h("h3", null, `${reference} in ${bookOf(id).volume === "Old Testament" ? "Hebrew" : "Greek"}`),
      h("p", null, "Choose a word to see its meaning, and where else it stands."),
    ),
    h("ol.cards", null, verses.map(verseCard)),
  ];
  return ask("interlinear", { reference }, signal).then(draw, untagged);
}

function renderingsIn(name, renderings) {
  const row = ({ text, count }) => {
    const share = h("span.share");
    share.style.width = `${(100 * count) / renderings[0].count}%`;
    return h("li", null, h("span", null, text), share, h("span.count", null, count.toLocaleString("en")));
  };
  return (
    renderings.length > 0 && [
      h("h4.tag", null, name),
      h("ul.renderings", null, renderings.slice(0, MOST_RENDERINGS).map(row)),
    ]
  );
}

function occurrence(number, verse) {
  const piece = (span) => (span.numbers.includes(number) ? h("mark", null, span.text) : span.text);
  const title = h("header", null, h("h3", null, linkTo(verse)));
  return h(
    "li",
    null,
    h(
      "article.card",
      { tabindex: -1, "aria-label": verse.reference },
      title,
      verse.translations.map((each) => tagged(each, piece)),
    ),
  );
}

function entryCard({ number, lemma, transliteration, meaning, forms, renderings, total }, alone) {
  const word = lemma || forms[0]?.text;
  return h(
    "article.card.entry",
    { tabindex: -1, "aria-label": number },
    h(
      "header",
      null,
      word ? h("h3.original", languageOf(word), word) : h("h3", null, number),
      h("span.fine", null, transliteration),
      word && h("span.tag", null, number),
    ),
    meaning && h("p", null, meaning),
    Object.entries(renderings).map(([name, each]) => renderingsIn(name, each)),
    !alone &&
      h("div.actions", null, h("button.tinted", { onclick: () => lookUp(number) }, `Its ${counted(total, "verse")}`)),
  );
}

function occurrences({ number, verses, total }) {
  const list = h(
    "ol.cards",
    null,
    verses.map((verse) => occurrence(number, verse)),
  );
  async function showMore({ currentTarget: button }) {
    button.disabled = true;
    try {
      const { entries } = await ask("concordance", { query: number, top: 2 * PAGE, offset: list.children.length });
      const added = entries[0].verses.map((verse) => occurrence(number, verse));
      list.append(...added);
      added[0]?.firstChild.focus();
    } catch (error) {
      toast(error.message);
    }
    Object.assign(button, { disabled: false, hidden: list.children.length >= total });
  }
  const more = verses.length < total && h("p.view-foot", null, h("button.quiet", { onclick: showMore }, "More verses"));
  return [h("h3.section", null, `In ${counted(total, "verse")}`), list, more];
}

export async function concordance({ query }, signal) {
  const draw = ({ entries }) => {
    if (entries.length === 1) return [entryCard(entries[0], true), occurrences(entries[0])];
    const cards = h(
      "ol.cards",
      null,
      entries.map((entry) => h("li", null, entryCard(entry, false))),
    );
    return [h("div.view-head", null, h("h3", null, `${counted(entries.length, "word")} behind “${query}”`)), cards];
  };
  return ask("concordance", { query, top: PAGE }, signal).then(draw, untagged);
}
