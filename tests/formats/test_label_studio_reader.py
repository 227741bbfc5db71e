import pytest

from generator.base.errors import InputError
from generator.formats.sources import parse_annotation
from tests.formats.exports import item, region, studio, task

PLAIN = region(item(2), item(4, 10, enabled=False), item(9, 50))


def read(data, **known):
    return parse_annotation(data, "a.json", **{"size": (200, 100)} | known)


def test_a_disabled_keyframe_still_shows_and_an_enabled_last_one_holds():
    found = read(studio(task(PLAIN)))
    (track,) = found.tracks
    assert track.frames.tolist() == [1, 2, 3, 8, 9]
    assert track.boxes[:, 0].tolist() == [0, 10, 20, 100, 100]
    assert [(k.frame, k.outside) for k in track.keys] == [(1, 0), (3, 0), (4, 1), (8, 0)]
    assert (found.frames, found.fps, found.lead_time, track.label) == (10, 25, 3.5, "car")


def test_a_box_turns_about_its_corner_in_pixels_and_the_short_way():
    wide = {"x": 50, "y": 50, "width": 20}  # 40 by 10, with its corner at (100, 50)
    turning = region(item(8, rotation=10, **wide), item(10, rotation=-190, **wide))
    (track,) = read(studio(task(turning))).tracks
    assert track.angles.tolist() == [10, 90, 170]
    # Hanging down from the corner, it covers x 90 to 100 and y 50 to 90.
    assert track.boxes[1] == pytest.approx([75, 65, 115, 75])


def test_frames_that_the_server_filled_in_are_not_keyframes():
    (track,) = read(studio(task(region(item(1), item(2, 77, auto=True), item(3, 10))))).tracks
    assert (track.boxes[1, 0], len(track.keys)) == (10, 2)


def test_json_min_has_a_row_for_each_annotation():
    rows = [{"id": 1, "annotation_id": 5, "box": [PLAIN["value"]]}, {"id": 1, "annotation_id": 6}]
    assert read(studio(*rows), annotation=5).tracks[0].frames.tolist() == [1, 2, 3, 8, 9]
    assert read(studio(*rows), annotation=6).tracks == ()
    with pytest.raises(InputError, match="holds 2 annotations; choose with --annotation: 5, 6"):
        read(studio(*rows))


@pytest.mark.parametrize("answer", [{"number": 7}, {"choices": ["red"]}, {"novel": 1}])
def test_json_mins_copies_of_a_region_are_not_tracks(answer):
    bare = {key: value for key, value in PLAIN["value"].items() if key != "labels"}
    row = {"id": 1, "shirt": [bare | answer], "box": [bare], "label": [PLAIN["value"]]}
    assert [track.label for track in read(studio(row)).tracks] == ["car"]


def test_json_min_keeps_a_region_that_was_drawn_twice():
    assert len(read(studio({"id": 1, "box": [PLAIN["value"]] * 2})).tracks) == 2


def test_a_task_is_chosen_by_id_or_video_and_a_skipped_annotation_is_no_choice():
    second = task(region(item(10), labels=None), id=2)
    second["annotations"].append({"id": 6, "result": [], "was_cancelled": True})
    data = studio(task(PLAIN), second)
    assert read(data, task=2).tracks[0].label == ""
    assert read(data, task="clip1.mp4").tracks[0].label == "car"
    with pytest.raises(InputError, match=r"holds 2 tasks; choose with --task: 1 \(clip1.mp4\)"):
        read(data)


def test_the_picture_size_is_asked_for():
    with pytest.raises(InputError, match="--size 640x360"):
        read(studio(task(PLAIN)), size=None)


def test_an_unset_frame_rate_is_noticed_by_the_times_or_by_the_count():
    data = studio(task(region(item(30, fps=24), framesCount=96, duration=4)))
    with pytest.raises(InputError, match=r'frame rate of 24, .* set frameRate="25"'):
        read(data, fps=25)
    with pytest.raises(InputError, match="framesCount is 96, but the clip has 100 frames"):
        read(data, frames=100)


def test_a_fractional_frame_rate_and_a_count_rounded_up_are_accepted():
    data = studio(task(region(item(90, fps=29.97), framesCount=101, duration=3.337)))
    assert read(data, fps=30000 / 1001, frames=100).tracks[0].frames[-1] == 99


REFUSED = {
    "region r, frame 2: x is nan": studio(task(region(item(2, float("nan"))))),
    "frame 2: the box has a negative width": studio(task(region(item(2, width=-1)))),
    "frame 2: the region has two keyframes": studio(task(region(item(2), item(2)))),
    "frame is 0; it must be a whole number from 1": studio(task(region(item(0)))),
    "keyframe is on frame 11 of 10": studio(task(region(item(11)))),
    "enabled is 'false'": studio(task(region(item(2, enabled="false")))),
    "press Submit": studio({"id": 1, "annotations": [], "drafts": [{}]}),
    "no result is a videorectangle": studio(task({"type": "rectanglelabels", "value": {}})),
    "not read; what is read is CVAT": b'{"name": "car"}',
    "JSON of a kind": b'[{"x_min": 1, "tracker_id": 2, "video": "a.mp4"}]',
    "a kind that is not read": b'{"videos": [], "annotations": [{"id": 1, "bboxes": []}]}',
    "line 1: not UTF-8": studio(task(PLAIN)).replace(b"car", b"caf\xe9"),
    "COCO": b'{"images": [], "annotations": []}',
    "holds no task": b"[]",
    "not valid JSON": studio(task(PLAIN))[:-3],
    "nested": b"[" * 100_000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_unusable_file_gets_its_name_and_the_cause(message):
    with pytest.raises(InputError, match=rf"^a\.json: .*{message}"):
        read(REFUSED[message])
