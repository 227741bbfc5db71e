"""Find one annotation's regions in Label Studio's JSON or JSON-MIN."""

import json
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import orjson

from generator.base.text import decoded
from generator.formats.neighbours import WHAT_IS_READ, in_json
from generator.formats.reading import Request, choose, number

Json = dict[str, Any]
_OTHER_JSON = f"JSON of a kind that is not read; {WHAT_IS_READ}"
_RECTANGLE_KEYS = {"framesCount", "duration", "sequence", "labels"}
_PER_REGION_KEYS = {"choices", "datetime", "number", "rating", "taxonomy", "text"}


class Submission(NamedTuple):
    """One annotation. A region is a result's `value`, with the result's `id`."""

    video: str
    regions: list[Json]
    lead_time: float | None
    notes: tuple[str, ...]


def find_work(data: bytes, request: Request) -> Submission:
    document = _parsed(decoded(data, request.name), request)
    items = _objects(document if isinstance(document, list) else [document], "the tasks", request)
    tasks = _tasks(items, request)
    id, task = choose(request, "task", [(id, _video(task), (id, task)) for id, task in tasks])

    notes = []
    annotations = _objects(task.get("annotations") or [], "annotations", request)
    submitted = [item for item in annotations if not item.get("was_cancelled")]
    if not annotations and not task.get("drafts") and isinstance(task.get("predictions"), list):
        submitted = [item for item in task["predictions"] if isinstance(item, dict)]
        notes.append("the task has no annotation, so its prediction was read")
    if not submitted:
        cause = "has no submitted annotation; press Submit in Label Studio and export again"
        raise request.error(cause, f"task {id}")
    numbered = [(str(item.get("id", n)), "", item) for n, item in enumerate(submitted, 1)]
    chosen = choose(request, "annotation", numbered)

    if "result" not in chosen:
        raise request.error("the annotation has no 'result'; export the file again", f"task {id}")
    regions, others = _regions(_objects(chosen["result"] or [], "result", request), request)
    if others:
        notes.append(f"results that are not video rectangles were left out ({others})")
    seconds = chosen.get("lead_time")
    lead_time = (
        None if seconds in (None, "") else number(request, seconds, "lead_time", f"task {id}")
    )
    return Submission(_video(task), regions, lead_time, tuple(notes))


def _parsed(text: str, request: Request) -> object:
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(text)
    try:  # Python's JSON allows NaN, which can then be reported with its region and frame
        return json.loads(text)
    except RecursionError:
        raise request.error("JSON nested far deeper than any export") from None
    except ValueError as error:
        raise request.error(f"not valid JSON ({error}); export the file again") from None


def _objects(value: object, name: str, request: Request) -> list[Json]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise request.error(f"{_OTHER_JSON} ({name} must be a list of objects)")
    return value


def _tasks(items: list[Json], request: Request) -> list[tuple[str, Json]]:
    """Tasks by id, all in the shape of the full export."""
    tasks = []
    flat: dict[str, Json] = {}
    for position, item in enumerate(items, 1):
        id = str(item.get("id", position))
        if "data" not in item and "id" not in item and (other := in_json(item)):
            raise request.error(other)
        if isinstance(item.get("result"), list):  # one annotation, as the API returns it
            tasks.append((id, {"annotations": [item]}))
        elif _has_work(item):
            tasks.append((id, item))
        elif (results := _flat_results(item)) or "annotation_id" in item:
            # JSON-MIN has a row for each annotation, with its task's id.
            if id not in flat:
                flat[id] = {"data": item, "annotations": []}
                tasks.append((id, flat[id]))
            work = {"result": results, "lead_time": item.get("lead_time")}
            if "annotation_id" in item:
                work["id"] = item["annotation_id"]
            flat[id]["annotations"].append(work)
        elif isinstance(item.get("data"), dict) or {"id", "video"} <= item.keys():
            tasks.append((id, {"data": item.get("data", item)}))
        else:
            raise request.error(_OTHER_JSON)
    return tasks


def _has_work(item: Json) -> bool:
    """Whether it is a task of the full export. Other programs use the same two keys."""
    work = item.get("annotations", item.get("predictions"))
    return isinstance(work, list) and (
        "data" in item or all(isinstance(each, dict) and "result" in each for each in work[:1])
    )


def _flat_results(row: Json) -> list[Json]:
    """JSON-MIN has a column for each control of the project, and drops the results' types.

    A control that is set for each region holds a copy of that region's keyframes.
    """
    listed = (cell if isinstance(cell, list) else [cell] for cell in row.values())
    columns = [
        [v for v in cell if isinstance(v, dict) and ("sequence" in v or "framesCount" in v)]
        for cell in listed
    ]
    columns.sort(key=lambda column: any(value.keys() - _RECTANGLE_KEYS for value in column))
    results: list[Json] = []
    regions: dict[bytes, Json] = {}
    for column in columns:
        earlier = dict(regions) if column else {}
        for value in column:
            keyframes = _fingerprint(value.get("sequence"))
            is_copy = keyframes in earlier or (
                bool(earlier) and not _PER_REGION_KEYS.isdisjoint(value)
            )
            if keyframes in earlier and "labels" in value and not earlier[keyframes].get("labels"):
                earlier[keyframes]["labels"] = value["labels"]
            else:
                results.append({"type": "other" if is_copy else "videorectangle", "value": value})
            if not is_copy:
                regions[keyframes] = value
    return results


def _fingerprint(sequence: object) -> bytes:
    """The same for two copies of a region's keyframes."""
    try:
        return orjson.dumps(sequence, option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError:  # it is no list of keyframes, and will be refused
        return b""


def _video(task: Json) -> str:
    data = task.get("data")
    url = data.get("video") if isinstance(data, dict) else None
    return PurePosixPath(url).name[:100] if isinstance(url, str) else ""


def _regions(results: list[Json], request: Request) -> tuple[list[Json], int]:
    """The rectangle regions, and how many results are of other kinds."""
    values = _objects([result.get("value", {}) for result in results], "values", request)
    # Some versions write a region's labels as a second result with the same id.
    labels = {
        str(result.get("id")): value["labels"]
        for result, value in zip(results, values, strict=True)
        if result.get("type") == "labels" and "labels" in value
    }
    regions: list[Json] = []
    others = 0
    for result, value in zip(results, values, strict=True):
        kind = str(result.get("type", "videorectangle")).lower()
        if kind == "videorectangle":
            id = str(result.get("id", len(regions)))
            regions.append({"labels": labels.get(id), **value, "id": id})
        elif kind != "labels":
            others += 1
    if others and not regions:
        raise request.error(f"no result is a videorectangle; {WHAT_IS_READ}")
    return regions, others
