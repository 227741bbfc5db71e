"""The user's own video or folder of pictures, and their tracks as its gold."""

from functools import lru_cache
from pathlib import Path

from generator.base.errors import InputError
from generator.footage.recording import Recording


def open_recording(path: Path) -> Recording:
    """Opening an unchanged file again gives the same object, so many seeds read its index once."""
    from generator.footage.picture_folder import PictureFolder

    try:
        if path.is_dir():
            return PictureFolder(path)
        if not path.is_file():
            raise InputError(f"{path}: no such video file or folder of pictures")
        status = path.stat()
        return _video(path, path.resolve(), (status.st_ino, status.st_size, status.st_ctime_ns))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None


@lru_cache(maxsize=16)
def _video(name: Path, path: Path, version: object) -> Recording:
    from generator.footage.video_file import VideoFile

    return VideoFile(name, path)
