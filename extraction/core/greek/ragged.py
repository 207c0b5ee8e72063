"""Lists of lists kept as flat arrays."""

import numpy as np
from numpy.typing import NDArray


def starts_of(sizes: NDArray[np.integer]) -> NDArray[np.intp]:
    """Where each list begins when lists of these sizes lie end to end."""
    return np.cumsum(sizes, dtype=np.intp) - sizes


def ranges(starts: NDArray[np.integer], sizes: NDArray[np.integer]) -> NDArray[np.intp]:
    """`range(start, start + size)` for each pair, end to end."""
    shifts = np.repeat(starts - starts_of(sizes), sizes)
    return shifts + np.arange(len(shifts))
