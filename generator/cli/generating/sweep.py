"""A command line's jobs, each as a config that Hydra composed and the values typed for it."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from hydra.core.config_loader import ConfigLoader
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, Override
from hydra.types import RunMode
from omegaconf import DictConfig

from generator.base.errors import InputError, suggest
from generator.base.limits import MAX_JOBS
from generator.base.seeds import strong_seed
from generator.cli.generating.arguments import key_of, quoted
from generator.cli.generating.jobs import BundleJob
from generator.cli.generating.scene_group import own_scenes
from generator.cli.generating.settings import KEYS, JobConfig, is_ours, overrides_of, sweeps_of


def planned(
    loader: ConfigLoader, master: DictConfig, arguments: list[str], is_batch: bool
) -> list[tuple[BundleJob, DictConfig]]:
    """Every job with its config. Raises InputError before any runs if two would collide."""
    parser, secret = OverridesParser.create(loader), strong_seed()

    # Composing takes longer than a small clip, so jobs that differ only in our own keys share it.
    @cache
    def composed(others: tuple[str, ...]) -> JobConfig:
        if all(key_of(each) in KEYS for each in (*arguments, *others)):
            return JobConfig(master, master)
        name, given = master.hydra.job.config_name, [*overrides_of(master, "hydra"), *others]
        return JobConfig(loader.load_configuration(name, given, RunMode.RUN), master)

    def expanded(lines: list[str]) -> Iterator[tuple[JobConfig, dict[str, str]]]:
        """Each combination of values, with the further sweeps that its config asks for."""
        overrides = parser.parse_overrides(lines)
        if not is_batch and (sweep := next(filter(Override.is_sweep_override, overrides), None)):
            cause = "several values make a batch, so add -m; or quote them"
            raise InputError(f"{sweep.input_line}: {cause}")
        choices = {key_of(o.input_line or ""): list(_values(o, loader, master)) for o in overrides}
        if math.prod(map(len, choices.values())) > MAX_JOBS:
            raise InputError(f"a batch holds at most {MAX_JOBS:,} jobs")
        for values in product(*choices.values()):
            typed = dict(zip(choices, values, strict=True))
            config = composed(tuple(line for key, line in typed.items() if not is_ours(key)))
            if is_batch and (more := [line for line in config.sweeps if key_of(line) not in typed]):
                yield from expanded([*more, *values])
            else:
                yield config, typed

    jobs: dict[object, tuple[BundleJob, DictConfig]] = {}
    first = sweeps_of(master) if is_batch else []
    for number, (config, typed) in enumerate(expanded([*first, *arguments])):
        job = config.job(typed, number, is_batch, secret)
        if jobs.setdefault(job.folder, (job, config.config))[0] != job:
            raise InputError(
                f"{job.folder}: two different jobs would write it; give them their own "
                "folders, as in 'out=\"outputs/${scene.frames}\"'"
            )
    return list(jobs.values())


def _values(override: Override, loader: ConfigLoader, config: DictConfig) -> Iterator[str]:
    """The override for each of its values."""
    line, key = override.input_line or "", override.get_key_element()
    if not override.is_sweep_override():
        yield line
        return
    if not override.is_discrete_sweep():
        raise InputError(f"{line}: list the values, or use range()")
    values, glob = override.sweep_string_iterator(), override.value()
    if isinstance(glob, Glob):
        # Left to itself, the override would not look in the folders of `hydra.searchpath`.
        name, given = config.hydra.job.config_name, overrides_of(config, "hydra")
        known = loader.get_group_options(override.key_or_group, config_name=name, overrides=given)
        known += own_scenes(config) if key == "scene" else ()
        # A glob enters a folder of scenes only with a pattern that has a slash.
        entered = Glob([pattern for pattern in glob.include if "/" in pattern]).filter(known)
        found = [each for each in glob.filter(known) if "/" not in each or each in entered]
        if not found:
            raise InputError(f"{line} matches no {key_of(line)}; {suggest(glob.include, known)}")
        values = map(quoted, dict.fromkeys(found))
    if not (listed := list(islice(values, MAX_JOBS + 1))):
        raise InputError(f"{line} gives no values")
    yield from (f"{key}={value}" for value in listed)
