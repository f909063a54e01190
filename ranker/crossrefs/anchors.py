"""Topics by the anchor-word algorithm (Arora et al. 2013), with Gram-Schmidt or tandem anchors (Lund et al. 2017)."""

import numpy as np
import scipy

from ...indexer.vectors import Sparse, scale_rows
from ...scripture.progress import Progress, silent, tracked

_WORDS_AT_ONCE, _STEPS, _TOLERANCE = 48, 300, 1e-7
_SMOOTHING = 1e-10


def cooccurrence(counts: Sparse) -> np.ndarray:
    """Q: the chance that two words drawn from one passage are these two (Arora et al., supplement, §4.1)."""
    lengths = counts.sum(axis=1)
    shares = scale_rows(counts, (lengths > 1) / np.maximum(lengths * (lengths - 1), 1))
    joint = (counts.T @ shares).toarray()
    np.fill_diagonal(joint, np.maximum(joint.diagonal() - shares.sum(axis=0), 0))
    return joint / max(joint.sum(), 1e-30)


def conditional(joint: np.ndarray) -> np.ndarray:
    return joint / np.maximum(joint.sum(axis=1, keepdims=True), 1e-30)


def gram_schmidt_anchors(points: np.ndarray, count: int) -> np.ndarray:
    """The places of `count` points, each the farthest from the affine span of those before it.

    Pivoted Cholesky on the points' products makes the same choices as Gram-Schmidt on the points, in one LAPACK call.
    It needs no random projection, which the original uses for speed.
    """
    first = int(np.argmax(np.vecdot(points, points)))
    others = np.delete(np.arange(len(points)), first)
    if count == 1:
        return np.array([first])
    moved = points[others] - points[first]
    pivots = scipy.linalg.lapack.dpstrf((moved @ moved.T).astype(np.float64), overwrite_a=True)[1] - 1
    return np.concatenate([[first], others[pivots[: count - 1]]])


def tandem_anchors(joint: np.ndarray, passages: Sparse) -> np.ndarray:
    """For each passage, the element-wise harmonic mean of its words' rows."""
    return conditional(1 / (passages.sign() @ (1 / (joint + np.float32(_SMOOTHING)))))


def recover_topics(joint: np.ndarray, anchors: np.ndarray, progress: Progress = silent) -> Sparse:
    """Words by topics: the chance of each word in each topic, by RecoverL2 and Bayes' rule."""
    gram, products = anchors @ anchors.T, conditional(joint) @ anchors.T
    starts = tracked(range(0, len(joint), _WORDS_AT_ONCE), "Recovering topics", progress)
    mixtures = [scipy.sparse.csr_array(nearest_mixtures(gram, products[n : n + _WORDS_AT_ONCE])) for n in starts]
    topics = scale_rows(scipy.sparse.vstack(mixtures), joint.sum(axis=1)).T
    return scale_rows(topics, 1 / np.maximum(topics.sum(axis=1), 1e-30)).T.tocsr()


def nearest_mixtures(gram: np.ndarray, products: np.ndarray) -> np.ndarray:
    """For each point, the convex mixture of the anchors that is nearest to it, given their products.

    The original takes exponentiated gradient steps, which cost the square of the number of anchors. This solves the
    same problem by pairwise Frank-Wolfe steps (Lacoste-Julien and Jaggi 2015), which cost only their number: each
    moves weight from the worst anchor in use to the best of all.
    """
    points, squares = np.arange(len(products)), gram.diagonal()
    start = np.argmin(squares - 2 * products, axis=1)
    mixtures, slopes = np.zeros_like(products), gram[start] - products
    mixtures[points, start] = 1
    unused = np.where(mixtures > 0, 0, -np.inf).astype(products.dtype)
    for _ in range(_STEPS):
        best, worst = slopes.argmin(axis=1), (slopes + unused).argmax(axis=1)
        gaps = slopes[points, worst] - slopes[points, best]
        if gaps.max() < _TOLERANCE:
            break
        curvatures = np.maximum(squares[best] + squares[worst] - 2 * gram[best, worst], 1e-20)
        steps = np.minimum(gaps / curvatures, mixtures[points, worst])
        for anchors, change in ((best, steps), (worst, -steps)):
            mixtures[points, anchors] += change
            unused[points, anchors] = np.where(mixtures[points, anchors] > 0, 0, -np.inf)
        slopes += steps[:, None] * (gram[best] - gram[worst])
    return mixtures
