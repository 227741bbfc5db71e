import pytest

from generator.base.errors import InputError
from generator.formats import parse_annotation, read_annotation
from tests.formats.exports import zipped

PLAIN = "1,7,10.5,20,30,40,1,2,0.25\n3,7,11,20,30,40,1,2,1\n"
HEADER = "frame,id,left,top,width,height,conf,class,visibility\n"
SAVED = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "spaces": PLAIN.replace(",", "  "),
    "tabs": PLAIN.replace(",", "\t"),
    "comma and space": PLAIN.replace(",", ", "),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "whole numbers with a point": PLAIN.replace("1,7,", "1.0,7.000e+00,").replace(",2,", ",2.0,"),
    "quoted": '"' + PLAIN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "title and empty rows": f"Run 3 of 2024\n\n{HEADER.upper()},,,,,,,,\n{PLAIN}\n \n# end\n",
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "unsorted": "\n".join(reversed(PLAIN.split())),
    "the benchmark's header": "<frame>, <id>, <bb_left>, <bb_top>, <bb_width>, <bb_height>, "
    f"<conf>, <class>, <visibility>\n{PLAIN}",
    "corners in another order": ",Track ID,Frame,x1,y1,x2,y2,class,vis\n"
    "0,7,1,10.5,20,40.5,60,2,0.25\n1,7,3,11,20,41,60,2,1",
}


@pytest.mark.parametrize("way", SAVED)
def test_the_file_reads_the_same_however_it_was_saved(way):
    (track,) = parse_annotation(SAVED[way].encode(), "a.txt").tracks
    assert (track.id, track.label, track.frames.tolist(), track.keys) == ("7", "2", [0, 2], None)
    assert track.boxes.tolist() == [[10.5, 20, 40.5, 60], [11, 20, 41, 60]]
    assert track.visibility.tolist() == [0.25, 1]


def test_mot15s_world_position_is_no_class():
    (track,) = parse_annotation(b"1,1,0,0,5,5,-1,4,0.5,0", "a.txt").tracks
    assert (track.label, track.visibility) == ("", None)


@pytest.mark.parametrize("text", ["", "\n", HEADER])
def test_a_tracker_may_find_nothing(text):
    assert parse_annotation(text.encode(), "a.txt").tracks == ()


def test_cvats_zip_names_the_classes():
    data = zipped({"gt/gt.txt": PLAIN, "gt/labels.txt": "car\r\nbus\r\n"})
    assert parse_annotation(data, "a.zip").tracks[0].label == "bus"


def test_a_zip_of_sequences_needs_a_choice():
    data = zipped({"one/gt/gt.txt": "", "two/gt/gt.txt": PLAIN})
    assert len(parse_annotation(data, "a.zip", task="two").tracks) == 1
    with pytest.raises(InputError, match="choose with --task"):
        parse_annotation(data, "a.zip")


def test_a_sequence_folder_describes_the_clip(tmp_path):
    (tmp_path / "gt").mkdir()
    (tmp_path / "gt" / "gt.txt").write_text(PLAIN)
    info = "[Sequence]\nname=walk\nframeRate=30\nseqLength=5\nimWidth=64\nimHeight=48\n"
    (tmp_path / "seqinfo.ini").write_text(info)
    for path in (tmp_path, tmp_path / "gt" / "gt.txt"):
        found = read_annotation(path)
        assert (found.size, found.frames, found.fps, len(found.tracks)) == ((64, 48), 5, 30, 1)


REFUSED = {
    "line 3: left is nan": PLAIN + "4,7,NaN,0,5,5,1,2,1",
    "line 3: the box has a negative width": PLAIN + "4,1,0,0,-5,5,1,2,1",
    "lines 2 and 3: id 7 is on frame 3 twice": PLAIN + "3,7,0,0,5,5,1,2,1",
    "these are detections": "1,-1,0,0,5,5\n1,-1,9,9,5,5",
    "line 1: frame is 0; MOT counts frames from 1": "0,1,0,0,5,5",
    "line 1: id is 1.5; it must be a whole number": "1,1.5,0,0,5,5",
    "line 1: frame is 'l'": "l,7,0,0,5,5,1,2,1\n" + PLAIN,
    "line 3: 4 values, but line 1 has 9": PLAIN + "4,7,0,0",
    "line 4: 10 values, but line 2 has 9": HEADER + PLAIN + "4,7,1,200.5,0,5,5,1,2,1",
    "line 1: only 5 values": "0 0.5 0.5 0.1 0.1",
    "header names other columns": "frame,id,cx,cy,w,h\n1,1,5,5,2,2",
    "not CVAT XML, Label Studio JSON or MOT text": "Dear all,\nthe tracks are attached.",
    "UTF-8": PLAIN.encode("utf-16").decode("latin-1"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_unusable_file_gets_its_name_and_the_cause(message):
    with pytest.raises(InputError, match=rf"^a\.txt: .*{message}"):
        parse_annotation(REFUSED[message].encode("latin-1"), "a.txt")


def test_a_missing_file_and_a_folder_of_something_else_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: cannot be read \(No such file"):
        read_annotation(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="not a bundle or a sequence"):
        read_annotation(tmp_path)
