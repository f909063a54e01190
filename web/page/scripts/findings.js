// Checks the draft's quotations whenever the writer pauses, and lists what it finds.

import { linkTo } from "./card.js";
import { $, counted, empty, fill, h, icon } from "./dom.js";
import { draft, update } from "./drafts.js";
import * as editor from "./editor.js";
import { afterPause, on } from "./events.js";
import { findingCard, marksOf } from "./finding.js";
import { apply, citable, style } from "./inserting.js";
import { ask, contents } from "./library.js";
import { speak, toast } from "./messages.js";
import { makeRoomForDraft, showTab } from "./panel.js";
import { afterEdit, extent, inUnits } from "./placing.js";
import { newestOnly } from "./server.js";

const PAUSE_MS = 1200;
const MOST_LISTED = 200;

const newest = newestOnly();
const soon = afterPause(check);
/** Findings, notes and verified quotations, each with its `group`, a `number` and its places in the draft as it is now. */
let all = [];
/** The edits made since the check that is under way was sent, or null if none is. */
let meanwhile = null;
let [checked, problem, lastCount, listed] = [false, "", 0, ""];
const cardOf = new Map();

const keyOf = ({ kind, passage, text }) => `${kind} ${passage} ${text.slice(0, 80)}`;
const live = (group) => all.filter((each) => each.group === group && !draft.ignored.includes(keyOf(each)));

/** One check at a time, since the server finishes a long one even if nobody waits for it. */
function check() {
  if (!contents || meanwhile) return;
  const text = editor.text();
  meanwhile = [];
  const finish = (report, error) => {
    const edits = meanwhile;
    const found = ["findings", "notes", "verified"].flatMap((group) =>
      (report[group] ?? []).map((each) => ({ ...each, group })),
    );
    if (!error) all = edits.reduce(afterEdit, inUnits(found, text)).map((each, number) => ({ ...each, number }));
    [meanwhile, checked, problem] = [null, !error, error?.message ?? ""];
    if (edits.length && !error) soon(PAUSE_MS);
    show();
  };
  newest(
    (signal) => (text.trim() ? ask("check", { text }, signal) : {}),
    finish,
    (error) => finish({}, error),
  );
}

function actionsFor({ number }) {
  const now = () => all.find((each) => each.number === number);
  return {
    mend(remedy) {
      const finding = citable({ ...now(), id: now().passage });
      apply(remedy.edit(editor.text(), finding, style()), "Mended.");
    },
    show() {
      makeRoomForDraft();
      editor.select(now().start, now().end);
    },
    ignore() {
      const before = draft.ignored;
      setIgnored([...before, keyOf(now())]);
      toast("Ignored in this draft.", () => setIgnored(before));
    },
  };
}

function setIgnored(ignored) {
  update({ ignored });
  show();
}

function list(findings) {
  const items = findings.slice(0, MOST_LISTED).map((finding) => {
    cardOf.set(finding.number, findingCard(finding, editor.text(), actionsFor(finding)));
    return cardOf.get(finding.number);
  });
  return findings.length > 0 && h("ol.cards", null, items);
}

function heading(findings, verified) {
  if (problem) return empty("Not checked", problem, h("button", { onclick: check }, "Try again"));
  if (findings.length)
    return h(
      "p.view-head",
      null,
      `${counted(findings.length, "thing")} to look at${findings.length > MOST_LISTED ? `, of which these are the first ${MOST_LISTED}` : ""}`,
    );
  if (!checked) return empty("", "Checking …");
  if (verified.length || all.length) return empty("Nothing to mend", "No quotation or reference needs your attention.");
  return empty(
    "No quotations yet",
    "Quote scripture, and its wording and reference are checked here against every translation in the library.",
  );
}

function show() {
  // Most checks find what the last one did, and the list must not blink or slip from under the pointer.
  const state = JSON.stringify([
    checked,
    problem,
    draft.ignored,
    all.map((each) => [each.number, each.kind, each.text, each.message]),
  ]);
  if (state !== listed) showList(...["findings", "notes", "verified"].map(live));
  listed = state;
  editor.mark(live("findings").flatMap(marksOf));
  pointAtCursor();
}

function showList(findings, notes, verified) {
  const ignored = all.length - findings.length - notes.length - verified.length;
  const focused = [...$("findings").querySelectorAll(".card")].findIndex((each) =>
    each.contains(document.activeElement),
  );
  cardOf.clear();
  fill(
    $("findings"),
    heading(findings, verified),
    list(findings),
    notes.length > 0 && [h("h3.section", null, "Notes"), list(notes)],
    verified.length > 0 && [
      h("h3.section", null, "Checked and right"),
      h(
        "ul.verified",
        null,
        verified
          .slice(0, MOST_LISTED)
          .map((each) => h("li", null, icon("tick"), linkTo({ id: each.passage, reference: each.reference }))),
      ),
    ],
    ignored > 0 &&
      h("p.view-foot", null, h("button.quiet", { onclick: () => setIgnored([]) }, `Show ${ignored} ignored`)),
  );
  if (focused >= 0) ($("findings").querySelectorAll(".card")[focused] ?? $("findings")).focus({ preventScroll: true });
  Object.assign($("finding-count"), { textContent: findings.length, hidden: !findings.length });
  if (findings.length > lastCount) speak(`${counted(findings.length, "finding")} under Check.`);
  lastCount = findings.length;
}

/** Gives the card of the finding that the cursor is in. */
function pointAtCursor() {
  const { end } = editor.selection();
  const here = live("findings").find((each) => extent(each).start <= end && end <= extent(each).end);
  for (const [number, item] of cardOf) item.firstChild.classList.toggle("active", number === here?.number);
  return cardOf.get(here?.number);
}

export function startFindings() {
  let byMark = false;
  on("edit", (edit) => {
    meanwhile?.push(edit);
    all = afterEdit(all, edit);
    show();
    soon(PAUSE_MS);
  });
  on("draft library", () => {
    newest(
      () => null,
      () => {},
    );
    [all, meanwhile, checked, problem] = [[], null, false, ""];
    show();
    soon(200);
  });
  on("cursor", pointAtCursor);
  $("tab-findings").addEventListener("click", () => (byMark = false));
  // A click on a marked word opens its finding, and a click elsewhere goes back to the passages.
  $("draft").addEventListener("click", () => {
    const item = pointAtCursor();
    if (item && $("findings").hidden) byMark = true;
    if (item) showTab("findings");
    else if (byMark && !$("findings").hidden) showTab("passages");
    item?.scrollIntoView({ block: "nearest" });
  });
}
