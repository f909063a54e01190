// The list of drafts, to choose from, add to and delete from.

import { $, counted, fill, h, icon } from "./dom.js";
import { saveMarkdown } from "./downloads.js";
import { addDraft, asMarkdown, draft, nameOf, openDraft, tryHeldAgain, wordsIn } from "./drafts.js";
import * as editor from "./editor.js";
import { on } from "./events.js";
import { EXAMPLE, EXAMPLE_CURSOR } from "./example.js";
import * as shelf from "./shelf.js";

/** They can be had back until the page is closed. */
let deleted = [];

const readable = () => shelf.allDrafts().filter((each) => !each.newer);

function when(time) {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, today ? { timeStyle: "short" } : { dateStyle: "medium" });
}

function write(open) {
  $("drafts-dialog").close();
  open();
  editor.focus();
}

function remove(each) {
  deleted.push(shelf.read(each.id) ?? each);
  shelf.remove(each.id);
  if (each.id === draft.id) openDraft(readable()[0] ?? shelf.blankDraft());
  refresh(each.id);
}

function restore(each) {
  deleted = deleted.filter((other) => other !== each);
  shelf.save(each);
  if (!draft.text && !draft.title) openDraft(each);
  refresh(each.id);
}

function refresh(focusOn) {
  tryHeldAgain();
  showList();
  [...$("draft-list").children]
    .find((row) => row.dataset.id === focusOn)
    ?.querySelector("button")
    .focus();
}

function row(each) {
  const [name, data] = [nameOf(each), { "data-id": each.id }];
  if (deleted.includes(each)) {
    const undo = h(
      "button.link",
      { onclick: () => restore(each), "aria-label": `Undo the deleting of ${name}` },
      "Undo",
    );
    return h("li.deleted", data, h("span.fine", null, `Deleted “${name}”`), undo);
  }
  const facts = [counted(wordsIn(each.text), "word"), shelf.isHeld(each.id) ? "Not saved" : when(each.updated)];
  const pick = () => write(() => each.id === draft.id || openDraft(shelf.read(each.id) ?? each));
  return h(
    "li",
    data,
    h(
      "button.pick",
      { onclick: pick, "aria-current": each.id === draft.id && "true" },
      h("strong", null, name),
      h("span.fine", null, facts.join(" · ")),
    ),
    h(
      "button.quiet.icon",
      { onclick: () => remove(each), "aria-label": `Delete ${name}`, title: "Delete" },
      icon("bin"),
    ),
  );
}

function showList() {
  const rows = [...readable(), ...deleted].sort((a, b) => b.updated - a.updated).map(row);
  fill($("draft-list"), rows.length ? rows : h("li.deleted.fine", null, "Nothing yet. A draft is saved as you type."));
}

export function startDraftList() {
  $("show-drafts").addEventListener("click", () => {
    showList();
    $("drafts-dialog").showModal();
  });
  $("new-draft").addEventListener("click", () => write(addDraft));
  $("export-all").addEventListener("click", () => {
    const each = readable().map((one) => asMarkdown({ ...one, title: nameOf(one) }));
    saveMarkdown(each.join("\n"), "Versewise drafts");
  });
  for (const id of ["try-example", "add-example"]) {
    $(id).addEventListener("click", () => write(() => addDraft(EXAMPLE, EXAMPLE_CURSOR)));
  }
  on("shelf", () => $("drafts-dialog").open && showList());
}
