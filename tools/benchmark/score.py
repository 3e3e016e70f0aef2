"""The statistics of a renderer's pictures, and of its gap from another's."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from renderer import Picture

Mask = NDArray[np.bool_]

# The standard errors by which a gap may exceed its tolerance. Leaving a peer out by chance would
# flatter pellucid, and fireflies skew the noise, so this is generous.
NOISE_ALLOWANCE = 3


@dataclass(frozen=True)
class Score:
    """Over the subject's pixels, which are taken to be independent."""

    mean: list[float]  # RGB, over all seeds.
    mean_error: list[float]  # Its standard errors.
    variance: float  # Of one render: across seeds, averaged over pixels and channels.
    variance_error: float  # Its standard error.
    seconds: float  # CPU time of one render.
    spp: int
    seeds: int

    @property
    def cost(self) -> float:
        return self.variance * self.seconds

    @property
    def cost_spread(self) -> float:
        """The relative standard error that the variance gives the cost."""
        return self.variance_error / self.variance if self.variance else 0


def score_pictures(pictures: list[Picture], subject: Mask) -> Score:
    values = np.array([picture.pixels[subject] for picture in pictures])
    seeds, pixels, _ = values.shape
    variances = values.var(axis=0, ddof=1)
    return Score(
        mean=values.mean(axis=(0, 1)).tolist(),
        mean_error=np.sqrt(variances.mean(axis=0) / (seeds * pixels)).tolist(),
        variance=float(variances.mean()),
        variance_error=float(variances.mean(axis=1).std(ddof=1)) / math.sqrt(pixels),
        seconds=sum(picture.seconds for picture in pictures) / seeds,
        spp=pictures[0].spp,
        seeds=seeds,
    )


@dataclass(frozen=True)
class Gap:
    """Of a peer's mean from pellucid's in one channel, as a share of pellucid's."""

    size: float
    error: float

    @property
    def least_size(self) -> float:
        """What is left of it when noise has been allowed for."""
        return abs(self.size) - NOISE_ALLOWANCE * self.error

    def is_within(self, tolerance: float) -> bool:
        return self.least_size <= tolerance


def worst_gap(peer: Score, ours: Score) -> Gap:
    """In the channel where the gap is surest."""
    scale = np.maximum(ours.mean, 1e-12)
    sizes = np.subtract(peer.mean, ours.mean) / scale
    errors = np.hypot(peer.mean_error, ours.mean_error) / scale
    gaps = [Gap(float(size), float(error)) for size, error in zip(sizes, errors, strict=True)]
    return gaps[int(np.argmax([gap.least_size for gap in gaps]))]
