"""Importing this module registers every task and level as a BrowserGym environment.

import gymnasium
import generator.benchmark.browsergym

env = gymnasium.make("browsergym/gold-tracks.swap_seq.standard")
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from generator.base.errors import InputError, OutputError, suggest
from generator.base.files import AnyPath
from generator.base.seeds import strong_seed
from generator.benchmark.episodes import Episode
from generator.clip.generating import generate
from generator.formats.bundle import Bundle, is_bundle
from generator.formats.bundle_ids import required_id
from generator.scene.composing import STANDARD
from generator.scene.library import scene_names
from generator.scene.source import SceneLike, scene_levels

try:
    from browsergym.core.action.highlevel import ACTION_SUBSETS, HighLevelActionSet
    from browsergym.core.registration import register_task
    from browsergym.core.task import AbstractBrowserTask
except ImportError:
    raise ImportError(
        "BrowserGym cannot be installed on Python 3.13, for which its pins have no wheels; "
        "use Python 3.11 or 3.12, or generator.Session"
        if sys.version_info >= (3, 13)
        else "these tasks need BrowserGym: pip install browsergym-core"
    ) from None

__all__ = ["ACTIONS", "TASK_IDS", "TrackingTask", "register"]

ACTIONS = HighLevelActionSet(
    ["chat", "custom"],
    custom_actions=[each for each in ACTION_SUBSETS["coord"] if "upload" not in each.__name__],
)
"""The default actions: chat, mouse and keyboard. An upload could read gold from this machine."""

# Another set of actions may still hold the upload, which works through the browser's file dialog.
_NO_FILE_DIALOG = """{
  const isFile = (element) => element instanceof HTMLInputElement && element.type === "file";
  const stop = (event) => isFile(event.composedPath()[0]) && event.preventDefault();
  addEventListener("click", stop, true);
  for (const name of ["click", "showPicker"]) {
    const open = HTMLInputElement.prototype[name];
    HTMLInputElement.prototype[name] = function () { if (!isFile(this)) open.call(this); };
  }
}"""
_REWARDS = "score", "progress"
_TO_FINISH = {"cvat": "press Save", "label_studio": "press Submit"}
_EDITOR = {"cvat": "#cvat_canvas_background", "label_studio": ".lsf-video-canvas canvas"}
_MILLISECONDS_TO_OPEN = 120_000


class TrackingTask(AbstractBrowserTask):  # type: ignore[misc]
    """An episode of a scene, which ends when the agent sends a message.

    The `reward` is the "score" divided by 100, or the verdict's "progress".
    The environment's seed is the scene's; without one, a secret one is drawn. `url`, `proxy`,
    `user` and `password` go to `Episode`. For a report, the attempt is kept in the folder
    `results` and its bundle in `bundles`.
    """

    def __init__(
        self,
        seed: int | None,
        scene: SceneLike,
        level: str = STANDARD,
        *,
        results: AnyPath | None = None,
        bundles: AnyPath | None = None,
        reward: str = "score",
        **server: str | None,
    ) -> None:
        if reward not in _REWARDS:
            raise InputError(f"reward: '{reward}' is no choice; {suggest(reward, _REWARDS)}")
        self._seed = strong_seed() if seed is None else seed
        super().__init__(self._seed % 2**32)
        self.viewport = {"width": 1600, "height": 1080}
        self.slow_mo, self.timeout = 0, 30_000
        self._scene, self._level, self._server = scene, level, server
        self._results, self._bundles, self._reward = results, bundles, reward
        self._episode: Episode | None = None

    def setup(self, page: Any) -> tuple[str, dict[str, Any]]:
        clip = generate(self._scene, self._seed, level=self._level)
        with TemporaryDirectory() as folder:
            bundle = clip.save(Path(folder, "bundle"))
            if self._bundles is not None:
                _keep(bundle, Path(self._bundles))
            episode = Episode(bundle, **self._server)
        try:
            _open(page, episode)
        except BaseException:
            episode.close()
            raise
        self._episode = episode
        ending = f"When you have finished, {_TO_FINISH[episode.tool]}, and then send me a message."
        return f"{episode.instruction.strip()}\n\n{ending}", {"id": episode.id}

    def validate(
        self, page: Any, chat_messages: list[dict[str, Any]]
    ) -> tuple[float, bool, str, dict[str, Any]]:
        # Until the end nothing is graded, so the reward cannot be used to search for the answer.
        if self._episode is None or chat_messages[-1]["role"] not in ("assistant", "infeasible"):
            return 0.0, False, "", {}
        verdict = self._episode.finish(self._results)  # if it fails, `teardown` tries again
        episode, self._episode = self._episode, None
        reward = verdict.progress if self._reward == "progress" else verdict.score / 100
        return reward, True, "", {"id": episode.id, "verdict": verdict.as_dict()}

    def teardown(self) -> None:
        """An agent that ran out of steps still leaves its attempt in `results`."""
        episode, self._episode = self._episode, None
        if episode and self._results is not None:
            episode.finish(self._results)
        elif episode:
            episode.close()


def _open(page: Any, episode: Episode) -> None:
    if not episode.cookies:
        raise InputError(f"the browser cannot be signed in as '{episode.user}' without `password`")

    def guard(route: Any) -> None:
        """`goto` would otherwise reach the files of this machine, and all of the tool."""
        ruling = episode.gate.ruling(route.request.method, route.request.url, route.request.headers)
        if ruling == "empty":
            route.fulfill(json=[])
        elif ruling == "allow":
            route.continue_()
        else:
            route.abort()

    page.context.route(lambda _: True, guard)
    page.context.add_init_script(_NO_FILE_DIALOG)
    page.context.add_cookies(
        [{"name": name, "value": v, "url": episode.origin} for name, v in episode.cookies.items()]
    )
    page.goto(episode.url, timeout=_MILLISECONDS_TO_OPEN)
    page.wait_for_selector(_EDITOR[episode.tool], timeout=_MILLISECONDS_TO_OPEN)


def _keep(bundle: Path, bundles: Path) -> None:
    """Under its ID. Runs that share a seed bring the same bundle, perhaps at the same moment."""
    target = bundles / required_id(Bundle.open(bundle))
    try:
        bundles.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=bundles) as draft:
            shutil.copytree(bundle, Path(draft, "bundle")).rename(target)
    except OSError as error:
        if not is_bundle(target):
            raise OutputError(f"{target}: cannot be written ({error.strerror})") from None


def register(scene: AnyPath) -> tuple[str, ...]:
    """Make an environment of each level that a scene has, and give their ids."""
    names = {level: f"gold-tracks.{Path(scene).stem}.{level}" for level in scene_levels(scene)}
    for level, name in names.items():
        defaults = {"action_mapping": ACTIONS.to_python_code}
        register_task(name, TrackingTask, {"scene": scene, "level": level}, kwargs=defaults)
    return tuple(f"browsergym/{name}" for name in names.values())


TASK_IDS = tuple(id for scene in scene_names() for id in register(scene))
