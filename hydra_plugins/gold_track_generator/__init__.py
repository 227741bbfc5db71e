"""The sweeper of `python -m generator`. Hydra takes sweepers only from this namespace."""

from hydra.plugins.sweeper import Sweeper
from hydra.types import HydraContext, TaskFunction
from omegaconf import DictConfig


class WholeSweep(Sweeper):
    """Calls the task once with the whole sweep, so that it can check all jobs before any runs."""

    def __init__(self, **_: object) -> None:
        """The task reads the sweeper's settings from the config."""

    def setup(
        self, *, hydra_context: HydraContext, task_function: TaskFunction, config: DictConfig
    ) -> None:
        self.hydra_context, self.config, self._task = hydra_context, config, task_function

    def sweep(self, arguments: list[str]) -> None:
        self._task((self.hydra_context, self.config, arguments))
