import pytest

from generator.base.errors import InputError
from generator.formats.sources import parse_annotation, read_annotation
from tests.formats.exports import zipped
from tests.support.recorded import FAULTS

PLAIN = "1,7,10.5,20,30,40,1,2,0.25\n3,7,11,20,30,40,1,2,1\n"
HEADER = "frame,id,left,top,width,height,conf,class,visibility\n"
SAVED = {
    "plain": PLAIN,
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old Mac": PLAIN.replace("\n", "\r"),
    "spaces": PLAIN.replace(",", "  "),
    "tabs": PLAIN.replace(",", "\t"),
    "comma and space": PLAIN.replace(",", ", "),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "whole numbers with a point": PLAIN.replace("1,7,", "1.0,7.000e+00,").replace(",2,", ",2.0,"),
    "quoted": '"' + PLAIN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "title and empty rows": f"Run 3 of 2024\n\n{HEADER.upper()},,,,,,,,\n{PLAIN}\n \n# end\n",
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "quoted decimal commas": '1,7,"10,5",20,30,40,1,2,"0,25"\n3,7,11,20,30,40,1,2,1',
    "whole rows quoted": "".join(f'"{row}"\n' for row in PLAIN.split()),
    "pandas": f"0,1,2,3,4,5,6,7,8\n{PLAIN}",
    "pandas with its index": ",0,1,2,3,4,5,6,7,8\n0," + PLAIN.replace("\n3", "\n1,3"),
    "R": f"V1,V2,V3,V4,V5,V6,V7,V8,V9\n{PLAIN}",
    "a row of units": f"{HEADER}-,-,px,px,px,px,-,-,-\n{PLAIN}",
    "pasted from Markdown": f"```csv\n{PLAIN}```\n",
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


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_text_as_powershell_and_excel_write_it(encoding):
    data = f"Café\r\n{HEADER}{PLAIN}".encode(encoding)
    assert parse_annotation(data, "a.txt").tracks[0].boxes[0].tolist() == [10.5, 20, 40.5, 60]


HEADED = {
    "frame,id,bbox_x1,bbox_y1,bbox_x2,bbox_y2": "1,7,100,200,130,260",
    "Frame Nr,Object ID,X0,Y0,X1,Y1": "1,7,100,200,130,260",
    "frame,id,xmin,xmax,ymin,ymax": "1,7,100,130,200,260",
    "frame,id,x,y,x2,y2": "1,7,100,200,130,260",
    "frame,id,l,t,r,b": "1,7,100,200,130,260",
    "# columns: frame id x1 y1 x2 y2": "1,7,100,200,130,260",
    "frame,id,cx,cy,w,h": "1,7,115,230,30,60",
    "image,track_id,x_center [px],y_center [px],box_width,box_height": "1,7,115,230,30,60",
    "frame,id,x,y,w,h,cx,cy": "1,7,100,200,30,60,115,230",
    "frame,id,bb_left,bb_top,bb_width,bb_height,conf,x,y,z": "1,7,100,200,30,60,1,4,5,0",
    "x_min,y_min,x_max,y_max,tracker_id,class_name,frame_number": "100,200,130,260,7,big car,1",
    "frame id class truncated occluded alpha x1 y1 x2 y2": "1 7 Car 0 0 -1.7 100 200 130 260 2 1 4",
    "id x1 y1 x2 y2 frame lost occluded generated class": '7 100 200 130 260 1 0 0 0 "Biker"\n'
    '7 100 200 130 260 2 1 0 0 "Biker"',
    "id,frame,track_id,x1,y1,x2,y2,w,h": "99,1,7,100,200,130,260,30,60",
    "frame,id,t,x,y,w,h": "1,7,0.04,100,200,30,60",
    "frame,track_id,box.x1,box.y1,box.x2,box.y2,note": '1,7,100,200,130,260,"a, b\n3 4"',
    "x_min,y_min,x_max,y_max,class_id,confidence,tracker_id,frame": "100,200,130,260,,,7,1",
}


@pytest.mark.parametrize("header", HEADED)
def test_a_header_is_believed(header):
    (track,) = parse_annotation(f"{header}\n{HEADED[header]}".encode(), "a.csv").tracks
    assert (track.id, track.frames.tolist()) == ("7", [0])
    assert track.boxes.tolist() == [[100, 200, 130, 260]]


@pytest.mark.parametrize("header", ["", "a,b,c,d,e,f,g\n", "frame,id,x,y,w,h,conf\n"])
@pytest.mark.parametrize("columns", ["-,Track ID,frame,x1,y1,x2,y2", ["-", "id", "frame", *"ltrb"]])
def test_named_columns_count_instead_of_any_header(header, columns):
    data = f"{header}clip.mp4,7,1,100,200,130,260".encode()
    found = parse_annotation(data, "a.csv", columns=columns)
    (track,) = found.tracks
    assert (track.id, track.boxes.tolist(), found.notes) == ("7", [[100, 200, 130, 260]], ())


def test_a_misspelt_column_is_not_skipped():
    with pytest.raises(InputError, match=r"'visiblity' names no column.* mean 'visibility'"):
        parse_annotation(PLAIN.encode(), "a.txt", columns="frame,id,x,y,w,h,-,-,visiblity")


@pytest.mark.parametrize(
    ("ends", "occluded"),
    [
        (("1,1,0", "1,1,1"), [True, False]),  # as CVAT writes it
        (("0.9,1,0", "0.8,1,0.5"), [True, False]),
        (("1,1,0", "1,1,2"), [False, False]),
        (("0.9,1,0", "0.8,1,1"), [False, False]),  # boxmot numbers its detections
    ],
)
def test_the_ninth_column_sets_a_flag_only_if_it_is_a_visibility(ends, occluded):
    text = "1,1,0,0,5,5,{}\n2,1,0,0,5,5,{}".format(*ends)
    assert parse_annotation(text.encode(), "a.txt").tracks[0].occluded.tolist() == occluded


@pytest.mark.parametrize(
    "row", ["1,1,10,20,40,80,87,2", "1,1,10,20,40,80,67.5,-1,-1,-1", "1,1,0,0,1,1", "1,1,0,0,0,0"]
)
def test_whatever_can_be_mot_is_read_as_mot(row):
    left, top, width, height = map(int, row.split(",")[2:6])
    (track,) = parse_annotation(row.encode(), "a.txt").tracks
    assert track.boxes.tolist() == [[left, top, left + width, top + height]]


@pytest.mark.parametrize("name", ["gt/gt.txt", "gt/labels.txt", "seqinfo.ini"])
def test_bytes_that_do_not_decode_are_refused_in_each_file(name):
    files = {"gt/gt.txt": PLAIN, "gt/labels.txt": "car\nbus", "seqinfo.ini": "[Sequence]"}
    files[name] = f"#\n# Café\n{files[name]}".encode("cp1252")
    with pytest.raises(InputError, match=f"{name.split('/')[-1]}: line 2: not UTF-8 or UTF-16"):
        parse_annotation(zipped(files), "a.zip")


def test_a_semicolon_in_a_label_separates_nothing():
    text = b"frame,id,x,y,w,h,label\n1,7,10,20,30,40,bus; red\n"
    (track,) = parse_annotation(text, "tracks.csv").tracks
    assert (track.label, track.boxes.tolist()) == ("bus; red", [[10, 20, 40, 60]])


def test_classes_may_be_spelled_out():
    found = parse_annotation(
        b'frame,id,label,x,y,w,h\n1,1,"bus, red",0,0,5,5\n1,2,car,0,0,5,5', "a.csv"
    )
    assert [track.label for track in found.tracks] == ["bus, red", "car"]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1,1,100,200,130,260", "if they are the far corner"),
        ("1,-1,0,0,5,5\n1,-1,9,9,5,5", "if these are detections"),
    ],
)
def test_columns_that_may_be_others_get_a_note(text, doubt):
    assert [doubt in note for note in parse_annotation(text.encode(), "a.txt").notes] == [True]


def test_visdrone_keeps_its_classes():
    assert [track.label for track in read_annotation(FAULTS / "visdrone.txt").tracks] == ["1", "4"]


def test_each_of_cvats_shapes_is_a_track():
    tracks = read_annotation(FAULTS / "cvat_mot_shapes_together.zip").tracks
    assert sorted((t.label, len(t.frames)) for t in tracks) == [
        ("car", 1),
        ("car", 5),
        ("person", 1),
    ]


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


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_sequence_folder_describes_the_clip(tmp_path, line_end):
    (tmp_path / "gt").mkdir()
    (tmp_path / "gt" / "gt.txt").write_text(PLAIN)
    info = "[Sequence]\nname=walk\nframeRate=30\nseqLength=5\nimWidth=64\nimHeight=48\n"
    (tmp_path / "seqinfo.ini").write_text(info, newline=line_end)
    for path in (tmp_path, tmp_path / "gt" / "gt.txt"):
        found = read_annotation(path)
        assert (found.size, found.frames, found.fps, len(found.tracks)) == ((64, 48), 5, 30, 1)


REFUSED = {
    "line 3: left is nan": PLAIN + "4,7,NaN,0,5,5,1,2,1",
    "line 1: the box has a negative width or height, as most": "1,1,0,0,-5,5\n2,1,0,0,-5,5",
    "lines 2 and 3: id 7 is on frame 3 twice": PLAIN + "3,7,0,0,5,5,1,2,1",
    "line 1: frame is 0; MOT counts frames from 1, .* add --zero-based": "0,1,0,0,5,5",
    "line 3: id is 1.5; it must be a whole number": PLAIN + "1,1.5,0,0,5,5,1,2,1",
    "line 1: frame is 'l'": "l,7,0,0,5,5,1,2,1\n" + PLAIN,
    "line 3: 4 values, but the first row has 9": PLAIN + "4,7,0,0",
    "line 4: 10 values, but the first row has 9": HEADER + PLAIN + "4,7,1,200.5,0,5,5,1,2,1",
    "line 1: it has 5 values": "1 1 5 5 10",
    "YOLO's layout": "0 0.5 0.5 0.1 0.1 0.93",
    "KITTI's layout": "0 2 Car 0 1 -1.79 296.7 161.7 455.2 292.3 2 1.8 4.4 -4.5 1.8 13.4 -2.1",
    "KITTI's": (FAULTS / "kitti_from1.txt").read_text(),
    "Stanford Drone": '1 1354 1121 1406 1184 4000 1 0 0 "Biker"',
    "VisDrone's layout for detections": "345,163,37,18,1,4,0,0",
    "line 1: left is '1,075'": '1,1,"1,075",0,5,5',
    "line 1: left is '1.075'": "1;1;1.075;0;5;5\n2;1;980,5;0;5;5",
    "MOTS": "1 2001 2 1080 1920 WSV:2d0M3M2N",
    "area, ratio, which give no box": "frame,id,cx,cy,area,ratio\n1,1,5,5,2,2",
    "the columns are Bild, Nr, u0": "Bild,Nr,u0,v0,u1,v1\n1,1,5,5,8,8",
    "none is the id; .* --columns": "frame,time,who,x1,y1,x2,y2\n1,40,7,5,5,8,8",
    "none is the frame": "x_min,y_min,x_max,y_max,tracker_id,class_id\n1,5,5,8,8,1",
    "x3, y3, x4, y4, but rotated": "frame,id,x1,y1,x2,y2,x3,y3,x4,y4\n1,1,0,0,5,0,5,5,0,5",
    "angle, but rotated": "frame,id,cx,cy,w,h,angle\n1,1,9,9,5,5,0.7",
    "'width' and 'bbox_w' may each be": "frame,id,width,x,y,bbox_w,bbox_h\n1,1,640,0,0,5,5",
    "7 values, under 6 headings": 'frame id x y w h\n"1" 1 7 0 0 5 5',
    "fractions of the picture": "frame,id,cx,cy,w,h\n1,7,0.5,0.5,0.3,0.3",
    "visibility is 80; it must be a fraction": "frame,id,x,y,w,h,vis\n1,7,0,0,5,5,80",
    "line 2: id is '3_1'": "frame,id,x,y,w,h\n1,3_1,0,0,5,5",
    "line 2: unexpected end": 'frame,id,x,y,w,h,label\n1,1,0,0,5,5,"a\n2,1,0,0,5,5,a',
    "it has 4 values.* OTB": "198,214,34,81",
    "VOT's": "334.02,128.36,438.19,188.78,396.39,260.83,292.23,200.41",
    "ultralytics": "9 0.1 0.1 0.2 0.1 0.2 0.3 0.1 0.3 0.91 4",
    "no rows of numbers; what is read is CVAT": "Dear all,\nthe tracks are attached.",
    "holds no rows": "Track each object with a label, and set it outside on a frame that hides it",
    "box, track_id, which give no box": 'name,class,confidence,box,track_id\ncar,2,0.9,"{}",1',
    "UTF-8": "\x89PNG\r\n\x1a\n\0\0\0",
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
