"""Read "CVAT for video 1.1"."""

from dataclasses import replace

from generator.formats.cvat.boxes import Gathered
from generator.formats.cvat.elements import walk
from generator.formats.cvat.meta import is_cut_by_jobs
from generator.formats.cvat.rebuilding import rebuild
from generator.formats.reading import Request
from generator.formats.writing import clip_length
from generator.tracks.track import Annotation


def read_cvat(data: bytes, request: Request) -> Annotation:
    found = Gathered(request)
    walk(data, request, found.add_meta, found.add_track)
    meta = found.meta
    tracks, notes = rebuild(found.names, found.listed(), meta, request)
    if found.other_shapes:
        notes.append(f"tracks that are not boxes were left out ({found.other_shapes})")
    if repeated := len(found.names) - len(found.ids):
        notes.append(f"tracks that repeat an id were kept apart, as CVAT keeps them ({repeated})")
    annotation = Annotation(
        tracks=tuple(tracks),
        size=meta.size or request.size,
        frames=meta.frames or request.frames,
        fps=request.fps,
        labels=meta.labels,
        name=meta.name,
        format="cvat",
        notes=tuple(notes),
        jobs=meta.jobs,
    )
    if meta.is_job or meta.start > 0 or meta.step > 1:
        covered = range(meta.start, clip_length(annotation), meta.step)
        annotation = replace(annotation, covered=covered)
    if is_cut_by_jobs(annotation):
        return annotation.noting(f"CVAT has cut tracks where the task's {len(meta.jobs)} jobs meet")
    return annotation
