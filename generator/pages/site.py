"""The page of one bundle, or the gallery and pages of a folder of them."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath, as_utf8, write_whole
from generator.base.outputs import check_not_input, check_private
from generator.base.progress import Progress, counted
from generator.formats.bundle import Bundle, has_manifest
from generator.formats.bundle_ids import names_of
from generator.grading.bundles import GradeOptions
from generator.grading.filing import EXPORTS, bundle_folders
from generator.grading.folder_grader import FolderGrader, check_user, grade_filed
from generator.pages.cards import Card, card
from generator.pages.pages import gallery_page, review_page
from generator.pages.places import check_own, names_a_file, page_in
from generator.pages.subject import read_subject, with_graded


@type_checked
def review(
    bundle: AnyPath,
    export: AnyPath | None = None,
    *,
    out: AnyPath | None = None,
    events: AnyPath | None = None,
    user: str | int | None = None,
    job: str | int | None = None,
    task: str | int | None = None,
    annotation: str | int | None = None,
    zero_based: bool = False,
    columns: str | Sequence[str] | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Write a bundle's review page, or a gallery for a folder of bundles, and return its path.

    With a folder, `export` and `events` are folders of files named after the bundles. `out` is an
    .html file or a folder; by default pages go beside the bundles. The rest are those of `grade`.
    """
    source = Path(bundle)
    exported, place = (None if path is None else Path(path) for path in (export, out))
    options = GradeOptions(events, user, job, task, annotation, zero_based, columns)
    if exported is None and options != GradeOptions():
        raise InputError("--events, --user and the other options of `grade` need an export")
    try:
        if source.is_dir() and not has_manifest(source):
            grader = None if exported is None else FolderGrader.at(exported, options)
            return _gallery(source, grader, place, force, progress)
        return _single(source, exported, place, options, force)
    except OSError as error:
        raise InputError(f"{error.filename or source}: {error.strerror}") from None


def _single(
    bundle: Path, export: Path | None, out: Path | None, options: GradeOptions, force: bool
) -> Path:
    named = bundle.resolve() if bundle.name in ("", "..") else bundle
    if out is not None and names_a_file(out):
        page = out
    else:
        page = page_in(out or named.parent, named.name, force=force)
    check_private(page)
    check_not_input(page, [export, options.events])
    stored = Bundle.open(bundle)
    subject = read_subject(stored, named.name)
    if export is not None:
        graded = grade_filed(stored, export, options.with_log_of(export))
        if graded.error and not graded.work:
            raise graded.error
        check_user(options.user, [graded.doubt])
        subject = with_graded(subject, graded)
    write_whole(page, review_page(subject), force)
    return page


def _gallery(
    folder: Path,
    grader: FolderGrader | None,
    out: Path | None,
    force: bool,
    progress: Progress | None,
) -> Path:
    bundles = bundle_folders(folder)
    index = out if out is not None and names_a_file(out) else (out or folder) / "index.html"
    check_private(index)
    if index != out:
        check_own(index, force)
    pages = [page_in(index.parent, bundle.name, index, force) for bundle in bundles]
    if index in pages:
        raise InputError(f"{index}: is the name of a bundle's page; choose another with --out")

    cards, doubts = [], []
    for bundle, page in zip(counted(bundles, progress), pages, strict=True):
        try:
            stored = Bundle.open(bundle)
            subject = read_subject(stored, bundle.name)
        except InputError as error:
            cards.append(Card(as_utf8(bundle.name), problem=as_utf8(error)))
            continue
        if grader:
            subject = with_graded(subject, graded := grader.grade(stored))
            doubts.append(graded.doubt)
        if subject.lacks_export:
            subject = replace(subject, ungraded=_no_export(names_of(stored)))
        write_whole(page, review_page(subject, gallery=index.name))
        cards.append(card(subject, page.name))
    check_user(grader.options.user if grader else None, doubts)
    title = as_utf8(Path(os.path.realpath(folder)).name)
    write_whole(index, gallery_page(title, cards, graded=grader is not None), force)
    return index


def _no_export(names: Iterable[str]) -> str:
    """`grade` names only the ID, to hide the seed. A card has the folder's name as its title."""
    kinds = f"{', '.join(EXPORTS[:-1])} or {EXPORTS[-1]}"
    return as_utf8(f"no export: no {kinds} file is named {' or '.join(names)}")
