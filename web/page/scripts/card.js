// One passage: its text, why it fits, and what a writer can do with it.

import { moreAbout } from "./details.js";
import { fill, h, icon, joined } from "./dom.js";
import { emit } from "./events.js";
import { insertQuotation, insertReference, isCited } from "./inserting.js";
import { askIn, versionOf } from "./library.js";
import { toast } from "./messages.js";
import { briefly } from "./reasons.js";
import { running, wordsHeld } from "./verses.js";

const MARKED_WORDS = 3;

export const linkTo = ({ id, reference }) =>
  h("button.link", { onclick: () => emit("look", { view: "passage", id, reference }) }, reference);

/** The list item has `update(passage)`, which takes new reasons and leaves open what the writer opened. */
export function card(passage, { hide } = {}) {
  const { id, reference } = passage;
  const [text, why, more] = [h("blockquote.scripture"), h("p.why"), h("div.more", { hidden: true })];
  const used = h("span.used", null, "In your draft");
  let around = null;

  function update(latest = passage) {
    passage = latest;
    const words = wordsHeld(passage.text, passage.explanation?.words ?? passage.words ?? []).slice(0, MARKED_WORDS);
    const verses = [...(around?.before ?? []), ...passage.verses, ...(around?.after ?? [])];
    fill(text, running(verses, { words, kind: (verse) => (passage.verses.includes(verse) ? "own" : "beside") }));
    const also = passage.parallels?.length ? [" Also in ", joined(passage.parallels.map(linkTo), "; "), "."] : [];
    fill(why, briefly(passage, words), also);
    why.hidden = !why.textContent;
    used.hidden = !isCited(passage);
  }

  async function toggleNeighbours({ currentTarget: button }) {
    try {
      around = around ? null : await askIn("neighbours", { reference: id, translation: passage.translation });
    } catch (error) {
      return toast(error.message);
    }
    button.ariaExpanded = Boolean(around);
    update();
  }

  function toggleMore({ currentTarget: button }) {
    button.ariaExpanded = more.hidden;
    more.hidden = !more.hidden;
    fill(more, !more.hidden && moreAbout(() => passage));
    more.scrollIntoView({ block: "nearest" });
  }

  const action = (kind, label, title, key, onclick, rest) =>
    h(
      `button.${kind}`,
      { onclick, title: key ? `${title} (${key})` : title, "aria-keyshortcuts": key, ...rest },
      label,
    );
  const folded = { "aria-expanded": "false" };
  const element = h(
    "article.card",
    { tabindex: -1, "aria-label": reference, "data-id": id },
    h(
      "header",
      null,
      h("h3", null, reference),
      h("span.tag", null, versionOf(passage)),
      used,
      hide &&
        action("quiet.icon", icon("close"), "Hide it in this draft", "H", () => hide(passage), {
          "aria-label": `Hide ${reference}`,
        }),
    ),
    text,
    why,
    h(
      "div.actions",
      null,
      action("tinted", "Quote", "Insert the quotation", "Q", () => insertQuotation(passage), {
        "aria-label": `Quote ${reference}`,
      }),
      action("tinted", "Cite", "Insert the reference", "R", () => insertReference(passage), {
        "aria-label": `Cite ${reference}`,
      }),
      action("quiet", "Context", "Show the neighbouring verses", "N", toggleNeighbours, folded),
      action("quiet", "Related", "Show related passages", null, () => emit("look", { view: "related", id, reference })),
      action(
        "quiet.last",
        [h("span", null, "More"), icon("down")],
        "Copy it, see who cites it, read it elsewhere",
        null,
        toggleMore,
        { ...folded, "aria-label": "More" },
      ),
    ),
    more,
  );
  update();
  return Object.assign(h("li", null, element), { update });
}

export const cards = (passages) =>
  h(
    "ol.cards",
    null,
    passages.map((passage) => card(passage)),
  );
