import pytest
from PIL import Image

from generator.cli.generating.jobs import BundleJob
from tests.support.command_line import write_scene
from tests.support.sample_scenes import actor, scene

CUTOUTS = actor(count=2, sprite={"kind": "image", "file": "pic_$i.png"}, at=[40, 40])
SCENES = {
    "a formula": scene(CUTOUTS, frames=2),
    "a variable": scene(
        frames=2, vars={"n": 1}, background={"kind": "photo", "file": "pic_$n.png"}
    ),
}


@pytest.mark.parametrize("way", SCENES)
def test_a_bundle_is_current_until_a_picture_that_it_shows_changes(tmp_path, way):
    def paint(number, color):
        Image.new("RGB", (8, 8), color).save(tmp_path / f"pic_{number}.png")

    path = write_scene(tmp_path / "scene.yaml", SCENES[way])
    job = BundleJob(str(path), 0, tmp_path / "out", {}, False, (), True, False)
    for number in range(3):
        paint(number, "red")
    assert (job.run().state, job.run().state) == ("written", "current")
    paint(2, "blue")
    assert job.run().state == "current"
    paint(1, "blue")
    assert (job.run().state, job.run().state) == ("written", "current")
