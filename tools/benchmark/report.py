"""Judges the results, and writes them as Markdown."""

import math
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from results import OURS, Run, Runs
from score import Gap, Score, worst_gap
from suite import GROUPS, OTHERS, Entry, Group


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    runs: Runs

    @property
    def gaps(self) -> dict[str, list[Gap]]:
        """By peer: in the scene, and then in the furnace. There are none without pellucid."""
        if OURS not in self.runs:
            return {}
        ours = self.runs[OURS]
        return {
            name: [
                worst_gap(theirs, mine)
                for theirs, mine in ((run.score, ours.score), (run.furnace, ours.furnace))
                if theirs and mine
            ]
            for name, run in self.runs.items()
            if name != OURS
        }

    @property
    def agreeing(self) -> dict[str, Score]:
        return {
            name: self.runs[name].score
            for name, gaps in self.gaps.items()
            if all(gap.is_within(self.entry.group.tolerance) for gap in gaps)
        }

    @property
    def rival(self) -> str | None:
        """The cheapest peer that agrees."""
        agreeing = self.agreeing
        return min(agreeing, key=lambda name: agreeing[name].cost, default=None)

    @property
    def ratio(self) -> float | None:
        if self.rival is None or self.runs[OURS].score.cost == 0:
            return None
        return self.runs[self.rival].score.cost / self.runs[OURS].score.cost

    @property
    def is_suspect(self) -> bool:
        """Whether every peer disagrees, where one should not."""
        return bool(self.gaps) and self.rival is None and not self.entry.group.peers_may_fail


def table(heading: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def figure(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"


def against(ratio: float, target: float | None) -> str:
    verdict = f" (target {target:g}: {'met' if ratio >= target else 'MISSED'})" if target else ""
    return f"**{figure(ratio)}**{verdict}"


def cost_cell(outcome: Outcome, name: str) -> str:
    if name not in outcome.runs:
        return ""
    left_out = name in outcome.gaps and name not in outcome.agreeing
    return f"{outcome.runs[name].score.cost:.2e}{', disagrees' if left_out else ''}"


def ratio_cell(outcome: Outcome) -> str:
    if outcome.rival is None or outcome.ratio is None:
        return "no peer agrees" if outcome.gaps and outcome.rival is None else ""
    spread = math.hypot(*(outcome.runs[name].score.cost_spread for name in (OURS, outcome.rival)))
    return f"**{figure(outcome.ratio)}** ± {spread:.0%} ({outcome.rival})"


def group_section(group: Group, outcomes: list[Outcome]) -> Iterator[str]:
    names = list(dict.fromkeys(name for outcome in outcomes for name in outcome.runs))
    rows = [[o.entry.name, *(cost_cell(o, n) for n in names), ratio_cell(o)] for o in outcomes]
    yield f"### {group.title}"
    yield table(["Scene", *(f"Cost, {name}" for name in names), "Ratio"], rows)
    ratios = [outcome.ratio for outcome in outcomes if outcome.ratio]
    if ratios:
        total = len(group.scenes.split()) or len(outcomes)
        mean = against(statistics.geometric_mean(ratios), group.mean_ratio)
        lead = f"Over {len(ratios)} of {total} scenes, the geometric mean is {mean} and the least"
        least = against(min(ratios), group.least_ratio)
        yield f"{lead if total > 1 else 'The'} ratio is {least}."


def gap_cell(gap: Gap, tolerance: float) -> str:
    if not gap.is_within(tolerance):
        verdict = f"BEYOND {tolerance:.0%}"
    elif gap.error > tolerance:
        verdict = "too noisy to tell"
    else:
        verdict = f"within {tolerance:.0%}" if abs(gap.size) <= tolerance else "within noise"
    return f"{gap.size:+.2%} ± {gap.error:.2%}, {verdict}"


def detail_row(outcome: Outcome, name: str, run: Run) -> list[str]:
    score = run.score
    gaps = [gap_cell(gap, outcome.entry.group.tolerance) for gap in outcome.gaps.get(name, [])]
    return [
        outcome.entry.name,
        name,
        " ".join(f"{channel:.4f}" for channel in score.mean),
        *[*gaps, "", ""][:2],
        f"{score.variance:.2e}",
        f"{score.seconds:.2f}",
        f"{score.seeds} x {score.spp}",
        ", ".join(f"{key} {value}" for key, value in run.settings.items()),
    ]


def sections(outcomes: list[Outcome]) -> Iterator[str]:
    yield (
        "Cost is per-pixel variance times CPU seconds, over the subject. A ratio is the cost of "
        "the cheaper agreeing peer over pellucid's. A gap is a peer's mean less pellucid's, in "
        "the channel where it is surest; a peer must agree both in the scene and with the same "
        "bodies in a white furnace. Each ± is one standard error."
    )
    for group in [*GROUPS, OTHERS]:
        if members := [outcome for outcome in outcomes if outcome.entry.group == group]:
            yield from group_section(group, members)
    yield "### Each run"
    runs = [(outcome, name, run) for outcome in outcomes for name, run in outcome.runs.items()]
    heading = "Scene, Renderer, Mean RGB, Gap, In a furnace, Variance, CPU s, Seeds x spp, Settings"
    yield table(heading.split(", "), (detail_row(*run) for run in runs))
    yield "\n".join(dict.fromkeys(f"- {run.version}, on {run.machine}" for _, _, run in runs))


def write_report(outcomes: list[Outcome]) -> str:
    return "\n\n".join(sections(outcomes))
