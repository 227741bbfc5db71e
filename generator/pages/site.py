"""The page of one bundle, or the gallery and pages of a folder of them."""

import os
from dataclasses import replace
from pathlib import Path

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath, write_whole
from generator.formats.bundle import Bundle, has_manifest
from generator.formats.bundle_ids import names_of
from generator.grading.filing import EXPORTS, Filed, MissingError, bundle_folders, export_and_log
from generator.pages.cards import Card, card
from generator.pages.pages import gallery_page, review_page
from generator.pages.places import check_chosen, names_a_file, page_in
from generator.pages.subject import Choices, Subject, read_subject, with_export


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
) -> Path:
    """Write a bundle's review page, or a gallery for a folder of bundles, and return its path.

    With a folder, `export` and `events` are folders of files named after the bundles. `out` is an
    .html file or a folder; by default pages go beside the bundles. The rest are those of `grade`.
    """
    source = Path(bundle)
    exported, place, log = (None if path is None else Path(path) for path in (export, out, events))
    choices = Choices(log, user, job, task, annotation, zero_based)
    if exported is None and choices != Choices():
        raise InputError(
            "--events, --user, --job, --task, --annotation and --zero-based need an export"
        )
    if log is None and (user, job) != (None, None):
        raise InputError("a user or a job is looked up in CVAT's event log; give it with --events")
    try:
        if source.is_dir() and not has_manifest(source):
            return _gallery(source, exported, place, choices)
        return _single(source, exported, place, choices)
    except OSError as error:
        raise InputError(f"{error.filename or source}: {error.strerror}") from None


def _single(bundle: Path, export: Path | None, out: Path | None, choices: Choices) -> Path:
    named = bundle.resolve() if bundle.name in ("", "..") else bundle
    if out is not None and names_a_file(out):
        check_chosen(page := out)
    else:
        page = page_in(out or named.parent, named.name)
    stored = Bundle.open(bundle)
    subject = read_subject(stored, named.name)
    if export is not None:
        subject = with_export(subject, stored, export, choices)
    write_whole(page, review_page(subject))
    return page


def _gallery(folder: Path, exports: Path | None, out: Path | None, choices: Choices) -> Path:
    bundles = bundle_folders(folder)
    if (choices.job, choices.task, choices.annotation) != (None, None, None):
        raise InputError("--job, --task and --annotation apply to one export, not to a folder")
    files = None if exports is None else Filed.at(exports)
    logs = None if choices.events is None else Filed.at(choices.events)
    index = out if out is not None and names_a_file(out) else (out or folder) / "index.html"
    check_chosen(index)
    pages = [page_in(index.parent, bundle.name, index) for bundle in bundles]
    if index in pages:
        raise InputError(f"{index}: is the name of a bundle's page; choose another with --out")

    cards = []
    for bundle, page in zip(bundles, pages, strict=True):
        try:
            stored = Bundle.open(bundle)
            subject = read_subject(stored, bundle.name)
        except InputError as error:
            cards.append(Card(bundle.name, problem=str(error)))
            continue
        if files is not None:
            subject = _with_result(subject, stored, files, logs, choices)
        write_whole(page, review_page(subject, gallery=index.name))
        cards.append(card(subject, page.name))
    title = Path(os.path.realpath(folder)).name
    write_whole(index, gallery_page(title, cards, graded=files is not None))
    return index


def _with_result(
    subject: Subject,
    bundle: Bundle,
    exports: Filed,
    logs: Filed | None,
    choices: Choices,
) -> Subject:
    """One bad or missing export must not cost the whole gallery."""
    names = names_of(bundle)
    try:
        export, log = export_and_log(names, exports, logs)
        choices = replace(choices, events=log, user=None if log is None else choices.user)
        return with_export(subject, bundle, export, choices)
    except MissingError:
        # `grade` names only the ID, to hide the seed. A card has the folder's name as its title.
        cause = f"no export: no {', '.join(EXPORTS[:-1])} or {EXPORTS[-1]} file is named "
        return replace(subject, ungraded=cause + " or ".join(names), lacks_export=True)
    except InputError as error:
        return replace(subject, ungraded=str(error))
