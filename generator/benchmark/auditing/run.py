"""The audit of one task: every family of answers, on many seeds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from generator.base.arguments import type_checked
from generator.base.errors import InputError, suggest
from generator.benchmark.auditing.blind import ANOTHER_SEED, blind_answers
from generator.benchmark.auditing.by_position import CHANCE, answers_by_position
from generator.benchmark.auditing.case import Case
from generator.benchmark.auditing.guesses import SHOWN, Example
from generator.benchmark.auditing.honest import honest_answers
from generator.benchmark.auditing.outcome import Audit, Rate, Trial, Variety, mean_effort
from generator.benchmark.auditing.search import rewards_for_nothing, rises
from generator.benchmark.auditing.sharpness import blunt_limits
from generator.benchmark.auditing.shortcuts import SHORTCUTS
from generator.benchmark.intervals import wilson
from generator.clip.instance import draw_instance
from generator.grading.effort import measure_effort
from generator.grading.verdict import judge
from generator.scene.source import SceneLike, Source, load
from generator.tracks.geometry import iou
from generator.tracks.track import Track

SEEDS = 40
PRACTICE = 40
SEARCH = 40
MAX_SEEDS = 5000
_FOLDS = 5
_NEIGHBOURS = 10  # seeds with which each one's gold is compared
_SURE = 0.99  # five rules are held against a coin, so luck must be ruled out more firmly
_UNTAUGHT = "no two seeds have the same length and cast, so the blind learners had no practice"

Answers = Iterable[tuple[str, Sequence[Track] | None]]


@type_checked
def audit(
    scene: SceneLike,
    *,
    level: str = "standard",
    seeds: int = SEEDS,
    first_seed: int = 0,
    practice: int = PRACTICE,
    search: int = SEARCH,
    overrides: Mapping[str, object] | None = None,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    """Try a task with blind, honest and careless answers on `seeds` seeds from `first_seed` on.

    Each blind learner practises on at least `practice` other seeds. On each seed, every
    limit is tried from both sides, and `search` mutated answers are drawn.
    """
    for name, value, least, most in (
        ("seeds", seeds, 1, MAX_SEEDS),
        ("practice", practice, 2, MAX_SEEDS),
        ("search", search, 0, 100_000),
        ("first_seed", first_seed, 0, 2**63 - 1 - 2 * MAX_SEEDS),
    ):
        if not least <= value <= most:
            raise InputError(
                f"{name}: must be a whole number from {least} to {most:,}, not {value!r}"
            )
    source = load(scene, overrides, level=level)
    # Audited seeds serve each other as practice, a fold at a time.
    total = max(seeds, practice + -(-seeds // _FOLDS))
    blind, honest, careless, by_position = (
        _Passes(),
        _Passes(should_pass=True),
        _Passes(),
        _Passes(),
    )

    examples, efforts, rewards = [], [], defaultdict[str, list[float]](list)
    for index in range(total):
        case = _case(source, first_seed + index)
        examples.append(Example(case))
        if index < seeds:
            efforts.append(measure_effort(case))
            honest.add(case, honest_answers(case))
            honest.add(case, _shortcuts(case, allowed=True))
            careless.add(case, _shortcuts(case, allowed=False))
            by_position.add(case, answers_by_position(case))
        if progress:
            progress(0.5 * (index + 1) / total)
    for fold in range(_FOLDS):
        tested = examples[fold:seeds:_FOLDS]
        for example, answers in blind_answers(tested, [e for e in examples if e not in tested]):
            blind.add(example.case, answers)
            for name, tracks in answers:
                rewards[name].append(
                    judge(example.case.task, example.case.attempt(tracks)).progress
                )
        if progress:
            progress(0.5 + 0.1 * (fold + 1) / _FOLDS)

    cases, flaws, probes = [example.case for example in examples], dict[str, str](), 0
    for index, case in enumerate(cases[:seeds] if search else ()):
        tried = list(blunt_limits(case))
        nothing = rewards_for_nothing(case, [*cases[index + 1 :], *cases[:index]], search)
        searches = {"rise": rises(case, search), "nothing": nothing}
        # One example of each kind is enough, and shrinking it takes long.
        found = [(kind, next(each, None)) for kind, each in searches.items() if kind not in flaws]
        for kind, flaw in (*tried, *found):
            if flaw:
                flaws.setdefault(kind, f"seed {case.seed}: {flaw}")
        probes += len(tried)
        if progress:
            progress(0.6 + 0.4 * (index + 1) / seeds)
    bounds = cases[0].task.audit
    guessed = [t for t in by_position.trials() if wilson(t.rate, t.tried, _SURE)[0] > CHANCE]
    cut_corners = careless.trials() + [
        Trial(f"never looks at the cue: {t.name}", t.passed, t.tried, t.example) for t in guessed
    ]
    best = max((trial.passed for trial in blind.trials()), default=0)
    return Audit(
        scene=source.name,
        level=level,
        task_version=cases[0].task.version,
        seeds=seeds,
        blind=Rate.of(best / seeds, seeds, bounds.blind, blind.trials()),
        honest=Rate.of(_pooled(honest.trials()), seeds, bounds.honest, honest.trials(), floor=True),
        careless=Rate.of(_pooled(cut_corners), seeds, bounds.careless, cut_corners),
        by_position=tuple(by_position.trials()),
        variety=_variety(examples, blind.trials()),
        effort=mean_effort(efforts),
        limits_tried=probes,
        flaws=tuple(flaws.values()),
        blind_progress=max((sum(earned) / seeds for earned in rewards.values()), default=0),
        warnings=(
            *dict.fromkeys(w for case in cases for w in case.warnings[:1]),
            *[_UNTAUGHT] * (not rewards),
        ),
    )


class _Passes:
    def __init__(self, should_pass: bool = False) -> None:
        self._should_pass = should_pass
        self._passes: dict[str, list[bool]] = defaultdict(list)
        self._examples: dict[str, str] = {}

    def add(self, case: Case, answers: Answers) -> None:
        for name, tracks in answers:
            if tracks is not None:
                fault = case.fault(tracks)
                self._passes[name].append(fault is None)
                if (fault is None) != self._should_pass:
                    self._examples.setdefault(
                        name, f"seed {case.seed}" + (f": {fault}" if fault else "")
                    )

    def trials(self) -> list[Trial]:
        return [Trial(n, sum(p), len(p), self._examples.get(n)) for n, p in self._passes.items()]


def _case(source: Source, seed: int) -> Case:
    instance = draw_instance(source, seed)
    if (task := instance.scene.task) is None:
        raise InputError(f"{source.name}: the scene has no `task:`, so there is nothing to audit")
    for name in (*task.audit.allows, *task.audit.skips):
        if name not in SHORTCUTS:
            cause = f"no shortcut is named '{name}'; {suggest(name, SHORTCUTS)}"
            raise InputError(f"{source.name}: task.audit: {cause}")
    return Case.of(instance, task, seed)


def _shortcuts(case: Case, allowed: bool) -> Answers:
    bounds = case.task.audit
    for name, shortcut in SHORTCUTS.items():
        if name not in bounds.skips and (name in bounds.allows) == allowed:
            yield name, shortcut(case)


def _pooled(trials: list[Trial]) -> float:
    return sum(trial.passed for trial in trials) / max(sum(trial.tried for trial in trials), 1)


def _variety(examples: list[Example], blind: list[Trial]) -> Variety:
    overlaps = []
    for index, one in enumerate(examples):
        for other in examples[index + 1 : index + 1 + _NEIGHBOURS]:
            shared = tuple(
                slice(min(sides)) for sides in zip(one.sheet.shape, other.sheet.shape, strict=True)
            )
            first, second = one.sheet[shared], other.sheet[shared]
            shown = first[..., SHOWN] + second[..., SHOWN]
            both = iou(first[..., :4], second[..., :4])[shown == 2]
            overlaps.append(float(both.sum() / max(np.count_nonzero(shown), 1)))
    draws = [example.case.draws for example in examples]
    return Variety(
        mean_iou=float(np.mean(overlaps)),
        closest_iou=max(overlaps),
        other_solution_passes=next((t.rate for t in blind if t.name == ANOTHER_SEED), 0.0),
        redrawn=1 - len(draws) / sum(draws),
        most_draws=max(draws),
    )
