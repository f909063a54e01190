"""What known cross-references say about a pair of passages that they may not link.

Nothing here draws on a link between the pair's own two sections. So a known pair looks just as it would if nobody had
yet compared those two chapters, and the trees can learn from every known pair without reading its answer.
"""

import numpy as np
import scipy

from ...indexer.vectors import Sparse, csr, scale_rows
from ...scripture.progress import Progress
from .pairs import Pairs, Scope, cells, dot_scores
from .tables import Links
from .work import Work

_PARTNERS = 25


class Graph:
    def __init__(self, known: Links, work: Work) -> None:
        self.work, size = work, len(work)
        known = known[(known.votes >= 0) & work.apart(known.sources, known.targets)]
        self.numbers = np.unique(known.numbers)
        weights = np.log2(2 + known.votes) / np.sqrt(known.spreads)
        self.outgoing = csr(weights, known.sources, known.targets, (size, size))
        self.incoming = self.outgoing.T.tocsr()
        self.links = self.outgoing + self.incoming
        # As in Adamic and Adar's index, a passage that is linked to everything says little.
        self._rarity = scipy.sparse.diags_array(1 / np.sqrt(1 + self.links.sum(axis=1)))

    def candidates(self, scope: Scope, progress: Progress) -> Pairs:
        """Each passage with those that share most of its links."""
        rows = self.links @ self._rarity.sqrt()
        rows = scale_rows(rows, (1 + rows.power(2).sum(axis=1)) ** -0.25)
        return scope.nearest(dot_scores(rows), _PARTNERS, "Following known links", progress)

    def features(self, pairs: Pairs, alike: Sparse, meaning: np.ndarray | None) -> dict[str, np.ndarray]:
        """`alike` scores the passages that are alike in their text. A feature with two rows has one for each side."""
        links, sections, rarity = self.links, self.work.sections, self._rarity
        sides = (pairs, Pairs(pairs.right, pairs.left, pairs.scores))
        by_section = links @ sections.T
        degrees = self._elsewhere(by_section, sides)
        scale = 1 / np.sqrt((1 + degrees).prod(axis=0))
        rare, window = links @ rarity, self.work.windows(1)
        around = window @ links
        features = {
            "links": degrees,
            "links-out": self._elsewhere(self.outgoing @ sections.T, sides),
            "common-links": pairs.products(rare, links),
            "common-sources": pairs.products(self.incoming @ rarity, self.incoming),
            "common-targets": pairs.products(self.outgoing @ rarity, self.outgoing),
            "common-count": pairs.products(links.sign()),
            "common-nearby": pairs.products(rare @ window, links),
            "common-sections": pairs.products(by_section.sqrt()) * scale,
            "common-with-neighbours": np.array([side.products(rare, around) for side in sides]),
            "links-alike": np.array([side.products(links, alike) for side in sides]),
        }
        features["common-share"] = features["common-links"] * scale
        features["links-alike-share"] = features["links-alike"] / (1 + degrees)
        with_section, section_of = (rare @ by_section).tocsr(), self.work.section_of
        found = [cells(with_section, side.left, section_of[side.right]) for side in sides]
        features["common-with-section"] = np.array(found) / (1 + degrees)
        if meaning is not None:
            features["links-meaning"] = self._meaning_of_links(sides, meaning) / (1 + degrees)
        return features

    def _elsewhere(self, by_section: Sparse, sides: tuple[Pairs, Pairs]) -> np.ndarray:
        """The weight of each side's links, without those into the other side's section."""
        totals, section_of = by_section.sum(axis=1), self.work.section_of
        return _clean([totals[side.left] - cells(by_section, side.left, section_of[side.right]) for side in sides])

    def _meaning_of_links(self, sides: tuple[Pairs, Pairs], meaning: np.ndarray) -> np.ndarray:
        """How near in meaning each side's links are to the other side, again without those into its section."""
        starts = np.flatnonzero(np.diff(self.work.section_of, prepend=-1))
        inside = scipy.sparse.block_diag([rows @ rows.T for rows in np.split(meaning, starts[1:])])
        summed, inside = self.links @ meaning, scipy.sparse.csr_array(inside)
        return _clean([side.products(summed, meaning) - side.products(self.links, inside) for side in sides])


def _clean(differences: list[np.ndarray]) -> np.ndarray:
    """A rounding error left by a subtraction would tell the trees that there was something to subtract."""
    return np.round(differences, 3)
