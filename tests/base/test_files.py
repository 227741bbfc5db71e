import errno

import pytest

from generator.base.errors import InputError, OutputError
from generator.base.files import read_at_most, write_whole


def test_a_file_is_read_up_to_its_limit_and_no_further(tmp_path):
    (path := tmp_path / "names").write_bytes(b"abc")
    assert read_at_most(path, 3, "a list") == b"abc"
    with pytest.raises(InputError, match="names: a list holds at most 2 bytes"):
        read_at_most(path, 2, "a list")
    with pytest.raises(InputError, match=r"cannot be read \(Is a directory"):
        read_at_most(tmp_path, 2, "a list")


def test_pieces_are_joined_and_line_ends_kept(tmp_path):
    write_whole(tmp_path / "new" / "a.txt", ["é\r\n", b"b\n"])
    assert (tmp_path / "new" / "a.txt").read_bytes() == b"\xc3\xa9\r\nb\n"


def test_a_failure_half_way_leaves_what_was_there(tmp_path):
    def pieces():
        yield "new"
        raise OSError(errno.ENOSPC, "No space left on device")

    (target := tmp_path / "a.txt").write_text("old")
    with pytest.raises(OutputError, match=r"a\.txt: cannot be written \(No space"):
        write_whole(target, pieces())
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {target: "old"}


def test_a_link_stays_a_link(tmp_path):
    (link := tmp_path / "latest.csv").symlink_to(tmp_path / "run.csv")
    write_whole(link, "rows")
    assert link.is_symlink() and (tmp_path / "run.csv").read_text() == "rows"
