"""Hand-over: what an annotator may see of each bundle, in a folder named by the bundle's ID."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile

import orjson

from generator.base.arguments import type_checked
from generator.base.drafts import clear_abandoned
from generator.base.errors import InputError, OutputError
from generator.base.files import AnyPath, write_whole
from generator.base.outputs import FORCE
from generator.base.progress import Progress, counted
from generator.base.seeds import STRONG
from generator.formats.bundle import INSTRUCTION, VIDEO, Bundle, checksum, is_bundle
from generator.formats.bundle_ids import check_secret, required_id
from generator.formats.cvat.backup import too_large_for_cvat, write_backup
from generator.grading.bundles import task_of
from generator.grading.filing import bundles_at

BACKUP = "cvat_backup.zip"
_LABELS = "task/labels.json"


@dataclass(frozen=True)
class Packed:
    """One bundle as it is handed over. `bundle` may name the seed, and the rest never does."""

    bundle: Path
    id: str
    folder: Path
    guessable: bool
    """The seed is so small that someone who has this package can find it by trying."""
    notes: tuple[str, ...] = ()


@type_checked
def pack(
    bundles: AnyPath | Iterable[AnyPath],
    out: AnyPath,
    *,
    public: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> list[Packed]:
    """Copy the `task/` of each bundle, or of each in a folder of bundles, to `out`/ID.

    A task for CVAT also gets a zip for "Create from backup". A seed that can be guessed is
    refused unless `public`, and a packed file that was edited is kept unless forced. If one bundle
    is refused, none is written.
    """
    given = [bundles] if isinstance(bundles, str | os.PathLike) else bundles
    stored = [bundle for path in given for bundle in bundles_at(Path(path))]
    _check_place(Path(out))
    # In the order of the IDs, since the order of the names is that of the seeds.
    by_id = dict(sorted({required_id(bundle): bundle for bundle in stored}.items()))
    files = {id: _task_files(bundle) for id, bundle in by_id.items()}
    for_cvat = {id for id, bundle in by_id.items() if _is_for_cvat(bundle)}

    if not public:
        check_secret(stored)
    for id, own in () if force else files.items():
        for name, path in own.items():
            if (copy := Path(out, id, name)).is_file() and checksum(copy) != checksum(path):
                raise OutputError(f"{copy}: has been edited; move it, or {FORCE}")
    clear_abandoned(Path(out))
    packed = []
    for id, bundle in counted(list(by_id.items()), progress):
        folder, notes = Path(out, id), []
        try:
            for name, path in files[id].items():
                with path.open("rb") as file:
                    write_whole(folder / name, file)
            if id in for_cvat and (cause := too_large_for_cvat(bundle.gold.size)):
                notes.append(f"has no {BACKUP}: {cause}")
            elif id in for_cvat:
                _write_backup(bundle, id, folder / BACKUP)
        except OSError as error:
            raise OutputError(f"{folder}: not written: {error.strerror or error}") from None
        packed.append(Packed(bundle.folder, id, folder, bundle.seed < STRONG, tuple(notes)))
    return packed


def _check_place(out: Path) -> None:
    """Whoever is given `out` must not be given a bundle with it."""
    real = Path(os.path.realpath(out))
    if real.exists() and not real.is_dir():
        raise OutputError(f"{out}: is a file; name a folder to pack into")
    near = chain((real, *real.parents), real.glob("*"), real.glob("*/*"))
    if bundle := next((folder for folder in near if is_bundle(folder)), None):
        raise InputError(
            f"{out}: goes to the annotator, so it must be apart from the bundle {bundle}, "
            "which holds gold; pack into a folder of its own"
        )


def _task_files(bundle: Bundle) -> dict[PurePosixPath, Path]:
    """Only what the manifest lists: anything else in task/ may be notes or an export."""
    files = {}
    for name in bundle.checksums:
        path = PurePosixPath(name)
        if path.is_relative_to("task"):
            if ".." in path.parts:
                raise InputError(f"{bundle.folder}: its manifest lists {name}, outside task/")
            files[path.relative_to("task")] = bundle.file(name)
    return files


def _is_for_cvat(bundle: Bundle) -> bool:
    task = task_of(bundle)
    return task is None or task.tool == "cvat"


def _write_backup(bundle: Bundle, id: str, target: Path) -> None:
    labels, instruction = orjson.loads(bundle.read(_LABELS)), bundle.text(INSTRUCTION)
    with TemporaryFile(dir=target.parent) as file:
        write_backup(file, id, bundle.folder / VIDEO, labels, instruction, bundle.start)
        file.seek(0)
        write_whole(target, file)
