"""Check a stored bundle again: its checksums, its video's length and its certification."""

from dataclasses import dataclass

from generator.base.arguments import type_checked
from generator.base.errors import GeneratorError
from generator.base.files import AnyPath
from generator.formats.bundle import EVENTS, SOLUTION, START, TRACKS, VIDEO, Bundle
from generator.grading.bundles import graded_task
from generator.grading.certification import certify

_ALWAYS = (TRACKS, EVENTS, SOLUTION, START)


@dataclass(frozen=True)
class Verification:
    bundle: str
    problems: tuple[str, ...]
    checked: tuple[str, ...]
    """Of `checksums`, `frames` and `certification`, those that the bundle allowed."""

    @property
    def passed(self) -> bool:
        return not self.problems


@type_checked
def verify(bundle: AnyPath) -> Verification:
    """Raises InputError only if the folder is no bundle at all."""
    stored = Bundle.open(bundle)
    folder, listed = stored.folder, stored.checksums
    has_video = stored.manifest.get("video", True)
    damaged = stored.damaged_files()
    problems = [f"{n} {'has changed' if (folder / n).exists() else 'is missing'}" for n in damaged]
    needed = (*_ALWAYS, VIDEO) if has_video else _ALWAYS
    problems += [f"{name} has no checksum" for name in needed if name not in listed]
    # A copy of the answer left in task/ would reach the annotator.
    files = (p.relative_to(folder).as_posix() for p in folder.glob("task/**/[!.]*") if p.is_file())
    problems += [f"{name} does not belong" for name in sorted(files) if name not in listed]

    steps, sound = {}, set(listed) - set(damaged)
    if has_video and VIDEO in sound:
        steps["frames"] = _frame_count
    if stored.scene.get("task") is not None and sound.issuperset(_ALWAYS):
        steps["certification"] = _certification
    for step in steps.values():
        try:
            problems += step(stored)
        except GeneratorError as error:
            problems.append(str(error))
    return Verification(str(bundle), tuple(problems), ("checksums", *steps))


def _frame_count(bundle: Bundle) -> list[str]:
    from generator.formats.video import count_frames  # nothing else here needs ffmpeg

    decoded, expected = count_frames(bundle.file(VIDEO)), bundle.scene.get("frames")
    return [] if decoded == expected else [f"{VIDEO} has {decoded} frames, not {expected}"]


def _certification(bundle: Bundle) -> list[str]:
    return list(certify(graded_task(bundle), bundle.gold, bundle.solution, bundle.start).problems)
