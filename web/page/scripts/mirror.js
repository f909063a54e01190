// The copy of the draft that lies behind the text area. It bears the marks, and knows where each character is.

import { $, h } from "./dom.js";

let shown = [];

/** `marks` are `{start, end, classes}`. Only the lines that differ from last time are built again. */
export function draw(text, current, marks) {
  const mirror = $("mirror");
  const lines = linesOf(text, marks);
  const same = (a, b) => a.text === b.text && a.key === b.key;
  const most = Math.min(lines.length, shown.length);
  let [head, tail] = [0, 0];
  while (head < most && same(lines[head], shown[head])) head++;
  while (tail < most - head && same(lines.at(-1 - tail), shown.at(-1 - tail))) tail++;

  const rows = [...mirror.children];
  const [stale, fresh] = [rows.slice(head, shown.length - tail), lines.slice(head, lines.length - tail)];
  const added = new DocumentFragment();
  fresh.forEach((line, n) => (stale[n] ?? added.appendChild(h("div"))).replaceChildren(...pieces(line)));
  for (const row of stale.slice(fresh.length)) row.remove();
  mirror.insertBefore(added, rows[shown.length - tail] ?? null);
  shown = lines;
  markCurrent(current);
}

export function markCurrent({ start, end }) {
  [...$("mirror").children].forEach((row, n) => {
    row.classList.toggle(
      "current",
      end > start && shown[n].start < end && shown[n].start + shown[n].text.length >= start,
    );
  });
}

function linesOf(text, marks) {
  let start = 0;
  return text.split("\n").map((words) => {
    const from = start;
    start += words.length + 1;
    const own = marks
      .filter((mark) => mark.start < from + words.length && mark.end > from)
      .map((mark) => [Math.max(mark.start - from, 0), Math.min(mark.end - from, words.length), mark.classes]);
    return { text: words, start: from, marks: own, key: own.join() };
  });
}

/** Where marks overlap, the later one shows. */
function pieces({ text, marks }) {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(([start, end]) => [start, end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, n) => {
    const mark = marks.findLast(([from, to]) => from <= cuts[n] && end <= to);
    return mark ? h(`mark.${mark[2]}`, null, text.slice(cuts[n], end)) : text.slice(cuts[n], end);
  });
}

export function boxAt(at) {
  const n = shown.findLastIndex((line) => line.start <= at);
  const row = $("mirror").children[n];
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let left = at - shown[n].start; walker.nextNode(); left -= walker.currentNode.length) {
    if (left > walker.currentNode.length) continue;
    const range = new Range();
    range.setStart(walker.currentNode, left);
    return range.getClientRects()[0] ?? row.getBoundingClientRect();
  }
  return row.getBoundingClientRect();
}
