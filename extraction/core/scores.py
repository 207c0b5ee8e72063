"""The measures, each over a candidate's counts `a` and `b` and the corpora's totals `n` and `m`."""

import numpy as np

from extraction.core.arrays import Floats, Ints


def relative_frequency(a: Floats, b: Floats, n: float, m: float) -> Floats:
    """NaN where the reference lacks the candidate."""
    return (a / n) / (np.where(b > 0, b, np.nan) / m)


def log_likelihood(a: Floats, b: Floats, n: float, m: float) -> Floats:
    """The paper's LLR, summed as 2 Σ O ln(O/E) so that no large terms cancel."""
    # Smoothing can lift a count above the total of a tiny corpus.
    a, b = np.minimum(a, n), np.minimum(b, m)
    excess = (a * m - b * n) / (n + m)
    cells = ((a, excess), (b, -excess), (n - a, -excess), (m - b, excess))
    total = np.zeros(len(a))
    for observed, surplus in cells:
        ratio = np.divide(surplus, observed - surplus, out=np.zeros(len(a)), where=observed > 0)
        total += observed * np.log1p(ratio)
    return np.maximum(2 * total, 0)


def chi_square(a: Floats, b: Floats, n: float, m: float) -> Floats:
    """Pearson's χ², negative for a candidate that is commoner in the reference."""
    difference = a * m - b * n
    return (n + m) * difference * np.abs(difference) / (n * m * (a + b) * np.maximum(n + m - a - b, 1))


def simple_maths(a: Floats, b: Floats, n: float, m: float, added: float = 1) -> Floats:
    """Kilgarriff's keyness, as in Sketch Engine: the ratio of frequencies per million, each plus `added`."""
    return (a * 1e6 / n + added) / (b * 1e6 / m + added)


def tf_idf(a: Floats, document_count: Ints, documents: int) -> Floats:
    """The added one keeps the order meaningful in a corpus of one document."""
    return a * np.log1p(documents / document_count)


def c_value(a: Floats, length: Ints, mean_container_count: Floats) -> Floats:
    """Frantzi, Ananiadou and Mima's measure. Adding 0.1 to the length lets single words score."""
    return np.log2(length + 0.1) * (a - mean_container_count)
