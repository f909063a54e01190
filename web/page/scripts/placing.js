// Keeps a finding's places true: the server counts code points, a text area counts UTF-16 units, and the draft moves on.

function moved(finding, move) {
  const at = (offset) => (offset === null ? null : move(offset));
  const span = (each) => ({ ...each, start: at(each.start), end: at(each.end) });
  return {
    ...span(finding),
    cited_start: at(finding.cited_start),
    cited_end: at(finding.cited_end),
    differences: finding.differences.map(span),
  };
}

export function inUnits(findings, text) {
  const wide = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((found, n) => found.index - n);
  return findings.map((finding) => moved(finding, (offset) => offset + wide.filter((at) => at < offset).length));
}

export const extent = ({ start, end, cited_start: from, cited_end: to }) => ({
  start: Math.min(start, from ?? start),
  end: Math.max(end, to ?? end),
});

/** A finding whose own words were edited is dropped, until the next check. */
export function afterEdit(findings, { start, removed, added }) {
  return findings.flatMap((finding) => {
    const own = extent(finding);
    if (start >= own.end) return [finding];
    return start + removed <= own.start ? [moved(finding, (offset) => offset + added - removed)] : [];
  });
}
