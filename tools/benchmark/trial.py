"""Finds a peer's cheapest settings for a scene, and how many samples it has time for."""

from collections.abc import Callable
from dataclasses import dataclass

from renderer import Choice, Job, Picture, Settings
from score import Mask, Score, score_pictures

TRIAL_SHARE = 1 / 8  # A trial's render has at most about this share of the time, and the samples.
TRIAL_SEEDS = (1001, 1002)  # Not those of the score, or the luck that won would count twice.
MARGIN = 0.9  # A challenger must cost less than this share, since a trial is noisy.


@dataclass(frozen=True)
class Budget:
    spp: int
    seconds: float  # Of CPU time, for one render.
    threads: int


def affordable_spp(budget: Budget, seconds_per_sample: float) -> int:
    """Halving keeps a power of two, which suits Sobol samplers.

    It is nearly fair: on spot_skin1_bare, the variance of a sample at 16 spp is the same as at 256
    in Mitsuba, and a tenth more in Cycles.
    """
    spp = budget.spp
    while spp > 1 and spp * seconds_per_sample > budget.seconds:
        spp //= 2
    return spp


def run_trial(
    render: Callable[[Settings, Job], Picture],
    choices: list[Choice],
    subject: Mask,
    budget: Budget,
    agrees: Callable[[Score], bool],
) -> tuple[Settings, int]:
    """Tries one choice at a time, and returns the winning settings and their samples per pixel.

    Settings that miss some light look cheap, so a challenger must have a mean that `agrees`.
    """
    best = {choice.name: choice.values[0] for choice in choices}

    def seconds_for(spp: int) -> float:
        return render(best, Job(spp, 0, budget.threads)).seconds

    one_sample = seconds_for(1)  # Mostly set-up, which must not be taken for the cost of samples.
    spp = 4
    while (
        2 * spp <= TRIAL_SHARE * budget.spp
        and 2 * (seconds_for(spp) - one_sample) <= TRIAL_SHARE * budget.seconds
    ):
        spp *= 2

    def try_out(settings: Settings) -> Score:
        pictures = [render(settings, Job(spp, seed, budget.threads)) for seed in TRIAL_SEEDS]
        return score_pictures(pictures, subject)

    to_beat = try_out(best)
    for choice in choices:
        for value in choice.values[1:]:
            rival = best | {choice.name: value}
            score = try_out(rival)
            if (
                agrees(score) and score.cost < MARGIN * to_beat.cost
                if choice.changes_noise
                else score.seconds < MARGIN * to_beat.seconds
            ):
                best, to_beat = rival, score
    return best, affordable_spp(budget, (to_beat.seconds - one_sample) / (to_beat.spp - 1))
