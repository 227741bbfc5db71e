import pickle
import zipfile

import pytest

from generator.base.errors import InputError
from generator.formats.cvat.writer import cvat_xml
from generator.formats.sources import parse_annotation, read_annotation
from generator.tracks.track import Attribute, Key
from tests.formats.exports import LABELS, SIZE, box, cvat, cvat_track, zipped
from tests.support.recorded import FAULTS, LIVE_CVAT

PLAIN = cvat(cvat_track(box(2), box(4, 20), box(6, 40, outside=1), box(8, 5)))


def only_track(data, **known):
    (track,) = parse_annotation(data, "a.xml", **known).tracks
    return track


def test_boxes_move_towards_an_outside_key_and_the_last_key_holds():
    track = only_track(PLAIN)
    assert track.frames.tolist() == [2, 3, 4, 5, 8, 9]
    assert track.boxes[:, 0].tolist() == [0, 10, 20, 30, 5, 5]
    assert [key.frame for key in track.keys] == [2, 4, 6, 8]


def test_keys_are_a_tuple_also_after_pickling():
    for track in (only_track(PLAIN), pickle.loads(pickle.dumps(only_track(PLAIN)))):
        assert track.keys[1:3] == (Key(4, (20, 0, 30, 10)), Key(6, (40, 0, 50, 10), outside=True))


def test_the_files_word_on_the_clip_beats_the_callers():
    found = parse_annotation(PLAIN, "a.xml", size=(9, 9), frames=50, fps=30)
    assert (found.size, found.frames, found.fps, found.format) == ((200, 100), 10, 30, "cvat")


def test_boxes_between_keyframes_are_rebuilt_and_not_believed():
    track = only_track(cvat(cvat_track(box(0), box(1, 99, keyframe=0), box(2, 20))))
    assert track.boxes[1, 0] == 10


def exported(lefts, keys, outside=(), deleted=()):
    """A track as CVAT writes it, with a box on each frame of `lefts` that is not deleted."""
    kept = {frame: left for frame, left in lefts.items() if frame not in deleted}
    flags = {f: {"keyframe": int(f in keys), "outside": int(f in outside)} for f in kept}
    return cvat_track(*(box(frame, left, **flags[frame]) for frame, left in kept.items()))


# It speeds up on frame 2, is outside on 5 and 6, and stands still from 8.
LEFTS = {0: 0, 1: 1, 2: 2, 3: 12, 4: 22, 5: 32, 7: 50, 8: 60, 9: 60}


@pytest.mark.parametrize("deleted", [*([frame] for frame in LEFTS), [0, 1, 2], [2, 5, 7], [8, 9]])
def test_a_deleted_frame_has_no_box_and_the_others_keep_theirs(deleted):
    keys = {0, 2, 5, 7, 8}
    found = parse_annotation(cvat(exported(LEFTS, keys, {5}, deleted)), "a.xml")
    expected = {frame: left for frame, left in LEFTS.items() if frame not in (5, *deleted)}
    written_again = "".join(cvat_xml(found, keys_only=True)).encode()
    for track in (found.tracks[0], only_track(written_again)):
        assert dict(zip(track.frames.tolist(), track.boxes[:, 0], strict=True)) == expected
    placed = {key.frame for key in found.tracks[0].keys if not key.outside}
    assert placed == keys - {5, *deleted}
    assert ["deleted in CVAT" in note for note in found.notes] == [True] * (deleted != [7])


def test_a_track_of_keyframes_alone_ends_where_an_export_of_every_frame_ends_it():
    data = cvat(exported(LEFTS, {0, 2, 5, 7, 8}, {5}), cvat_track(box(3), box(4), id=1))
    assert parse_annotation(data, "a.xml").tracks[1].frames.tolist() == [3, 4]


def test_frames_deleted_in_a_live_cvat_are_not_filled_in():
    (track,) = read_annotation(FAULTS / "cvat_deleted_frames.xml").tracks
    assert track.frames.tolist() == [0, 1, 2, 7, 8, 9]
    found = read_annotation(LIVE_CVAT / "pole_seq.ui-deleted-frame.zip")
    (track,) = found.tracks
    assert track.frames.tolist() == [frame for frame in range(150) if frame != 18]
    assert ["the first being 18" in note for note in found.notes] == [True]


@pytest.mark.parametrize("marked", [set(), {5, 10}])
def test_without_a_keyframe_that_shows_each_listed_box_is_one(marked):
    """FiftyOne closes each stretch of a track on the next frame, even past the clip's end."""
    track = only_track(cvat(exported(LEFTS | {10: 60}, marked, {5, 10})))
    assert track.frames.tolist() == [0, 1, 2, 3, 4, 7, 8, 9]
    assert track.boxes[:, 0].tolist() == [0, 1, 2, 12, 22, 50, 60, 60]
    assert [key.frame for key in track.keys] == list(LEFTS)


def test_two_elements_with_one_id_are_two_tracks():
    found = parse_annotation(cvat(cvat_track(box(8)), cvat_track(box(9, 50))), "a.xml")
    assert {t.id: t.frames.tolist() for t in found.tracks} == {"0": [8, 9], "0 (2)": [9]}


def test_rotation_goes_the_short_way_and_flags_hold_from_the_left():
    moving = '<attribute name="moving">{}</attribute>'.format
    first = box(7, children=moving("true"), rotation=350, occluded=1)
    track = only_track(cvat(cvat_track(first, box(9, children=moving("false"), rotation=30))))
    assert track.angles.tolist() == [350, 10, 30]
    assert track.occluded.tolist() == [True, True, False]
    assert track.attributes == {"moving": ("true", "true", "false")}


def test_an_attribute_belongs_to_the_box_that_holds_it():
    pose = '<attribute name="pose">{}</attribute>'.format
    polygon = f'<polygon frame="9">{pose("lie")}</polygon>'
    boxes = box(8, children=pose("sit &amp; wait")), box(9), polygon, pose("run")
    assert only_track(cvat(cvat_track(*boxes))).attributes == {"pose": ("sit & wait",) * 2}


def test_a_start_frame_and_a_step_keep_the_videos_frame_numbers():
    meta = "<size>4</size><start_frame>10</start_frame><frame_filter>step=5</frame_filter>"
    track = only_track(cvat(cvat_track(box(10), box(20, 20)), meta=f"<task>{meta}</task>"))
    assert track.frames.tolist() == [10, 15, 20, 25]
    assert track.boxes[:, 0].tolist() == [0, 10, 20, 20]


def test_a_job_follows_a_track_whose_keyframes_are_in_other_jobs():
    meta = f"<job><size>3</size><start_frame>5</start_frame><stop_frame>7</stop_frame></job>{SIZE}"
    boxes = box(5, 1, keyframe=0), box(6, 2), box(7, 9, keyframe=0)
    found = parse_annotation(cvat(cvat_track(*boxes), meta=meta), "a.xml")
    assert (found.size, found.frames) == ((200, 100), 8)
    assert found.tracks[0].boxes[:, 0].tolist() == [1, 2, 9]


def test_a_project_needs_a_choice_and_its_frames_are_shifted_back():
    tasks = [(7, "train", 10, 2), (8, "train", 4, 0), (9, "val", 3, 0)]
    listed = "".join(
        f"<task><id>{id}</id><name>clip{id}</name><subset>{subset}</subset><size>{size}</size>"
        f"<start_frame>{start}</start_frame></task>"
        for id, subset, size, start in tasks
    )
    data = cvat(
        cvat_track(box(11), more='task_id="7"'),
        cvat_track(box(13), id=1, more='task_id="8"'),
        cvat_track(box(1), id=2, more='task_id="9"'),
        meta=f"<project><tasks>{listed}</tasks>{LABELS}</project>",
    )
    assert only_track(data, task=7).frames.tolist() == [11]
    assert only_track(data, task="clip8").frames.tolist() == [1, 2, 3]
    assert only_track(data, task="9").frames.tolist() == [1, 2]
    with pytest.raises(InputError, match=r"holds 3 tasks; choose with --task: 7 \(clip7\), 8"):
        only_track(data)
    with pytest.raises(InputError, match="has no task '1'"):
        only_track(data, task=1)


def test_old_files_lack_ids_and_declare_attributes_in_one_line():
    label = "<name>car</name><attributes><attribute>~select=pose:sit,run</attribute></attributes>"
    meta = f"<task><size>2</size><labels><label>{label}</label></labels></task>"
    found = parse_annotation(cvat(*[f'<track label="car">{box(0)}</track>'] * 2, meta=meta), "a")
    assert [track.id for track in found.tracks] == ["0", "1"]
    assert found.labels[0].attributes == (Attribute("pose", "select", ("sit", "run"), "sit"),)


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + PLAIN,
        b'\r\n <?xml version="1.0"?>\r\n' + PLAIN,
        PLAIN.decode().encode("utf-16"),
        ('\r\n<?xml version="1.0" encoding="utf-8"?>' + PLAIN.decode()).encode("utf-16"),
        zipped({"annotations.xml": PLAIN, "images/frame_0.png": b"\x89PNG"}),
        zipped({"job/annotations.xml": PLAIN, "__MACOSX/job/._annotations.xml": b"\0"}),
        zipped({"renamed.XML": PLAIN}, zipfile.ZIP_STORED),
    ],
    ids=["bom", "blank line", "utf-16", "powershell", "zip", "zipped again on macOS", "renamed"],
)
def test_the_file_reads_the_same_however_it_was_saved(data):
    assert only_track(data).boxes[:, 0].tolist() == [0, 10, 20, 30, 5, 5]


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
BOMB = f'<!DOCTYPE a [<!ENTITY e0 "x">{ENTITIES}]><annotations a="&e12;"/>'
REFUSED = {
    'export as "CVAT for video 1.1"': cvat('<image id="0" name="a.png"/>'),
    "track 0, frame 3: xtl is 'nan'": cvat(cvat_track(box(3, xtl="nan"))),
    "track 0, frame 3: ybr is missing": cvat(cvat_track(box(3, ybr=None))),
    "frame 3: the box has a negative width": cvat(cvat_track(box(3, xbr=-1))),
    "frame 3: the track has two boxes": cvat(cvat_track(box(3), box(3, 5))),
    "frame 10: the task runs from frame 0 to 9": cvat(cvat_track(box(10))),
    "frame 11: the task runs": cvat(cvat_track(box(9), box(11, outside=1))),
    "outside is 'true'": cvat(cvat_track(box(3, outside="true"))),
    "not valid XML": PLAIN[:-5],
    "root element is <html>": b"<html><body>Sign in</body></html>",
    "empty": b"",
    "DOCTYPE or entities": b'<!DOCTYPE a [<!ENTITY b "c">]><annotations>&b;</annotations>',
    "XML with a DOCTYPE": f"<!--{' ' * 2_000_000}-->{BOMB}".encode("utf-16"),
    "a DOCTYPE": b'<!DOCTYPE annotations SYSTEM "other.dtd"><annotations/>',
    "line 1: not UTF-8": PLAIN.replace(b"car", b"caf\xe9"),
    "limit of 200 attributes": cvat(
        cvat_track(box(0, children="".join(f'<attribute name="{n}"/>' for n in range(201))))
    ),
    "track 1, frame 4: rotation": cvat(
        cvat_track(*map(box, range(2500))), cvat_track(box(4, rotation="x"), id=1), meta=""
    ),
    "limit of 32 elements": cvat("<a>" * 40),
    "limit of 10,000,000 boxes": cvat(
        *[cvat_track(box(0))] * 2, meta="<task><size>9000000</size></task>"
    ),
    "300 times the packed size": zipped({"annotations.xml": b" " * 11_000_000}),
    "unusual method": zipped({"annotations.xml": PLAIN}, zipfile.ZIP_BZIP2),
    "damaged zip": zipped({"annotations.xml": PLAIN})[:-30],
    "has no annotations.xml": zipped({"a.png": b""}),
    "a PASCAL VOC export": zipped({"labelmap.txt": "", "Annotations/a.xml": "<annotation/>"}),
    "a YOLO export": zipped({"obj.data": "", "train.txt": "", "obj_train_data/a.txt": ""}),
    "part of a CVAT backup": b'[{"version": 0, "tags": [], "shapes": [], "tracks": []}]',
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_unusable_file_gets_its_name_and_the_cause(message):
    with pytest.raises(InputError, match=rf"^a\.xml: .*{message}"):
        parse_annotation(REFUSED[message], "a.xml")
