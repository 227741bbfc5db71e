"""A clip as a data loader reads it: from threads, forked workers and spawned ones."""

import multiprocessing
import os
import pickle
import random
import subprocess
import sys
import weakref
import zlib
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from generator import generate
from tests.support.command_line import environment


def _travelling(sprite, y):
    points = [{"at": [300, y]}, {"at": [900, y + 20]}]
    return {"label": sprite, "sprite": sprite, "motion": {"kind": "path", "points": points}}


BLINKING = {"frame": 5, "sprite": {"indicator": "right"}, "blink": 3}
SCENE = {
    "size": [320, 180],
    "frames": 40,
    "background": "street",
    "camera": {"moves": [{"frame": 19, "zoom": 1.7}], "cuts": [{"frame": 25, "at": [600, 380]}]},
    "actors": [
        _travelling("person", 420),
        _travelling("cyclist", 470),
        {**_travelling("car", 520), "appearance": [BLINKING]},
    ],
}


def read(clip, frame):
    """Everything that a clip says about one frame."""
    arrays = [clip.frames[frame], clip.camera[frame], clip.detections.on(frame).boxes]
    arrays += clip.masks[frame], clip.flow[frame], clip.flow_valid[frame]
    if frame % 10 == 6:
        arrays.append(clip.points([(frame, 160, 120)]).xy)
    sums = [zlib.crc32(array.tobytes()) for array in arrays]
    return sums, clip.depth_order(frame), clip.gold.circumstances()


@pytest.fixture(scope="module")
def in_order():
    clip = generate(SCENE)
    return [read(clip, frame) for frame in range(40)]


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.parametrize("pickled", [False, True])
def test_threads_read_what_one_reader_does(in_order, restless_threads, pickled):
    clip = pickle.loads(pickle.dumps(generate(SCENE))) if pickled else generate(SCENE)
    frames = random.Random(0).sample(range(40), 40) * 3
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda frame: read(clip, frame), frames))
    assert found == [in_order[frame] for frame in frames]


def test_a_pickle_does_not_grow_with_reading():
    clip = generate(SCENE)
    before = len(pickle.dumps(clip))
    for frame in range(40):
        read(clip, frame)
    assert len(pickle.dumps(clip)) == pytest.approx(before, rel=0.01)
    assert b"shapely" not in pickle.dumps(clip)


def test_a_dropped_clip_frees_its_caches_at_once():
    clip = generate(SCENE)
    read(clip, 6)
    world = weakref.ref(clip._instance.world)
    del clip
    assert world() is None


def test_a_spawned_worker_reads_the_same(in_order):
    clip = generate(SCENE)
    read(clip, 0)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(read, [clip] * 3, [39, 6, 20])) == [in_order[f] for f in (39, 6, 20)]


FORKING = """
import os, signal, sys, threading, time
from generator import generate
from tests.clip.test_sharing import SCENE, read

scene = SCENE | {"size": [640, 360]}
clips, saved = [generate(scene)], threading.Event()

def keep_reading():
    while True:
        for frame in (0, 17, 30):
            read(clips[-1], frame)
        clips.append(generate(scene))

def save():
    generate(SCENE).save(sys.argv[1])
    saved.set()

for work in (keep_reading, save):
    threading.Thread(target=work, daemon=True).start()
answers, answer = os.pipe()
for _ in range(int(sys.argv[2])):
    time.sleep(0.03)
    if not (worker := os.fork()):
        signal.alarm(100)
        os.write(answer, b"%d\\n" % hash(tuple(read(clips[-1], 12)[0])))
        os._exit(0)
    assert os.waitpid(worker, 0)[1] == 0, "the worker hung"
    assert int(os.read(answers, 99)) == hash(tuple(read(clips[0], 12)[0]))
assert saved.wait(100)
os._exit(0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_worker_forked_while_other_threads_render_reads_the_same(tmp_path):
    """In a fresh process, so that the first forks land in the middle of imports."""
    command = [sys.executable, "-c", FORKING, tmp_path / "bundle", "8"]
    subprocess.run(command, env=environment(), check=True, timeout=300)
