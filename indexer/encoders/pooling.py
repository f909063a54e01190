"""Encodes long texts in pieces, for encoders that take whole strings."""

from collections.abc import Callable, Sequence

import numpy as np

from ..vectors import unit_rows


def encode_in_pieces(texts: Sequence[str], limit: int, encode: Callable[[list[str]], np.ndarray]) -> np.ndarray:
    """The mean vector of each text's equal pieces of `limit` words at most."""
    pieces, starts = [], []
    for text in texts:
        words = text.split()
        count = max(1, -(-len(words) // limit))
        starts.append(len(pieces))
        pieces += [" ".join(words[n * len(words) // count : (n + 1) * len(words) // count]) for n in range(count)]
    return unit_rows(np.add.reduceat(np.asarray(encode(pieces), dtype=np.float32), starts))
