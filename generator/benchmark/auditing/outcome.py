"""What an audit found."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from statistics import fmean
from typing import Any

from generator.benchmark.intervals import wilson
from generator.grading.effort import Effort


@dataclass(frozen=True)
class Trial:
    """One learner, habit or shortcut, over the seeds on which it could be tried."""

    name: str
    passed: int
    tried: int
    example: str | None = None
    """The first seed with a wrong verdict, and for a failure the reason."""

    @property
    def rate(self) -> float:
        return self.passed / self.tried


@dataclass(frozen=True)
class Rate:
    """A pass rate with its 95% interval, and the bound that the scene sets on it."""

    rate: float
    low: float
    high: float
    bound: float
    within_bound: bool
    trials: tuple[Trial, ...]

    @classmethod
    def of(
        cls, rate: float, seeds: int, bound: float, trials: Iterable[Trial], *, floor: bool = False
    ) -> "Rate":
        """Answers to one instance succeed or fail together, so the interval counts seeds."""
        within = rate >= bound - 1e-9 if floor else rate <= bound + 1e-9
        worst_first = sorted(trials, key=lambda trial: trial.rate * (1 if floor else -1))
        return cls(rate, *wilson(rate, seeds), bound, within, tuple(worst_first))


@dataclass(frozen=True)
class Variety:
    """How far a task's seeds differ."""

    mean_iou: float
    """Between the gold of two seeds, over all the pairs compared."""
    closest_iou: float
    other_solution_passes: float
    redrawn: float
    """The share of draws that were thrown away."""
    most_draws: int


@dataclass(frozen=True)
class MeanEffort:
    """What an instance takes, averaged over the seeds. The manifest has each one's own."""

    keyframes: float
    edits: float
    looks: float
    pixels: float | None
    frames: float | None


def mean_effort(efforts: Sequence[Effort]) -> MeanEffort:
    def mean(name: str) -> Any:
        values = [value for each in efforts if (value := getattr(each, name)) is not None]
        return fmean(values) if values else None

    return MeanEffort(*(mean(field.name) for field in fields(MeanEffort)))


@dataclass(frozen=True)
class Audit:
    scene: str
    level: str
    task_version: int | None
    seeds: int
    blind: Rate
    """That of the best learner."""
    honest: Rate
    careless: Rate
    by_position: tuple[Trial, ...]
    """Rules that tell look-alikes apart without looking. One that beats a coin is careless work."""
    variety: Variety
    effort: MeanEffort
    limits_tried: int
    """The pairs of answers, one just inside a limit and one just beyond, that were graded."""
    flaws: tuple[str, ...]
    """What the search found: an example of each kind of wrong score."""
    blind_progress: float
    """The mean progress of the blind learner that earns the most."""
    warnings: tuple[str, ...]

    @property
    def passed(self) -> bool:
        rates = self.blind, self.honest, self.careless
        return all(rate.within_bound for rate in rates) and not self.flaws

    def as_dict(self) -> dict[str, Any]:
        """What `audit --json` prints for each scene."""
        return {"passed": self.passed, **asdict(self)}
