"""Clocks, and the line that reports a ratio."""

import resource
import time
from collections.abc import Callable
from statistics import median


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(work: Callable[[], object]) -> float:
    """User and system time, of this process and of the processes that it waits for."""
    before = time.process_time() + children_cpu()
    work()
    return time.process_time() + children_cpu() - before


def wall_seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def both_seconds(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU time."""
    began = time.perf_counter()
    cpu = cpu_seconds(work)
    return time.perf_counter() - began, cpu


def in_turns(*measures: Callable[[], float], rounds: int = 3) -> list[float]:
    """Each one's median. Taking turns lets a machine's slow spells fall on all alike."""
    rows = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*rows, strict=True)]


def report(what: str, ours: float, base: float, unit: str, aim: str = "") -> None:
    print(f"{what:<60}{ours:8.3f} /{base:8.3f} {unit:<3} = {ours / base:5.2f}   {aim}", flush=True)
