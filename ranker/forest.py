"""Scores with LightGBM's trees in NumPy, so that a query needs neither LightGBM nor OpenMP.

This is QuickScorer (Lucchese et al. 2015). A node whose test fails rules out the leaves on its left, and the
leftmost leaf that is left is the one reached. The masks of failed nodes are worked out for each value of a feature.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..indexer.profile import Profile
from ..indexer.vectors import distinct

MOST_LEAVES = 32
_ALL = np.uint32(2**MOST_LEAVES - 1)
_PARTS = ("tree", "feature", "threshold", "mask", "leaves")


@dataclass(frozen=True)
class Forest:
    features: list[str]
    tree: np.ndarray
    """This and the next three have an entry for each node."""
    feature: np.ndarray
    threshold: np.ndarray
    mask: np.ndarray
    leaves: np.ndarray
    """Trees by leaves, from left to right."""

    @classmethod
    def from_lightgbm(cls, model: dict[str, Any], features: list[str]) -> "Forest":
        """From `Booster.dump_model()`."""
        nodes: list[tuple[int, int, float, int]] = []
        leaves = np.zeros((len(model["tree_info"]), MOST_LEAVES), dtype=np.float32)

        def visit(tree: int, node: dict[str, Any], first: int) -> int:
            if "leaf_value" in node:
                leaves[tree, first] = node["leaf_value"]
                return first + 1
            middle = visit(tree, node["left_child"], first)
            nodes.append((tree, node["split_feature"], node["threshold"], int(_ALL) ^ (2**middle - 2**first)))
            return visit(tree, node["right_child"], middle)

        for tree, info in enumerate(model["tree_info"]):
            visit(tree, info["tree_structure"], 0)
        kinds = (np.int32, np.int32, np.float64, np.uint32)
        tree, feature, threshold, mask = (np.array([n[k] for n in nodes], kind) for k, kind in enumerate(kinds))
        return cls(features, tree, feature, threshold, mask, leaves)

    def scores(self, values: np.ndarray) -> np.ndarray:
        """`values` has a column for each of `features`."""
        left = np.full((len(values), len(self.leaves)), _ALL)
        ruled_out, columns = np.empty_like(left), np.ascontiguousarray(values.T, dtype=np.float64)
        for feature, thresholds, masks in self._tables:
            left &= masks.take(thresholds.searchsorted(columns[feature]), axis=0, out=ruled_out, mode="clip")
        reached = np.bitwise_count(~left & (left - np.uint32(1)))
        return self.leaves.take(reached + np.arange(0, self.leaves.size, MOST_LEAVES), mode="clip").sum(axis=1)

    @cached_property
    def _tables(self) -> list[tuple[int, np.ndarray, np.ndarray]]:
        tables = []
        for feature in distinct(self.feature):
            nodes = self.feature == feature
            thresholds, places = np.unique(self.threshold[nodes], return_inverse=True)
            masks = np.full((len(thresholds) + 1, len(self.leaves)), _ALL)
            np.bitwise_and.at(masks, (places + 1, self.tree[nodes]), self.mask[nodes])
            tables.append((int(feature), thresholds, np.bitwise_and.accumulate(masks, axis=0)))
        return tables

    def pack(self, name: str) -> dict[str, np.ndarray]:
        return {f"ranker.{name}.{part}": getattr(self, part) for part in _PARTS}

    @classmethod
    def unpack(cls, profile: Profile, name: str) -> "Forest":
        return cls(profile.manifest.rankers[name], *(profile.arrays[f"ranker.{name}.{part}"] for part in _PARTS))
