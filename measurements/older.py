"""This checkout against an older commit, both on that commit's scene files."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from timing import cpu_seconds, in_turns, report

ROOT = Path(__file__).resolve().parents[1]
SHORT_CLIPS = """
import sys
from generator import generate
for seed in range(30):
    list(generate(sys.argv[1], seed, overrides={"frames": 24, "size": [256, 256]}).frames)
"""
HARD_GOLD = """
import sys
from generator import generate
for seed in range(int(sys.argv[2])):
    generate(sys.argv[1], seed, level="hard")
"""


@dataclass(frozen=True)
class Version:
    code: Path
    out: Path

    def python(self, *arguments: object) -> bytes:
        command = [sys.executable, *map(str, arguments)]
        settings = os.environ | {"PYTHONPATH": str(self.code)}
        return subprocess.check_output(command, cwd=self.code, env=settings)

    def write(self, scenes: list[Path], level: str = "standard") -> None:
        listed = ",".join(f"'{scene}'" for scene in scenes)
        settings = f"scene={listed}", f"level={level}", "force=true", f"out='{self.out}'"
        self.python("-m", "generator", "-m", *settings)

    def facts(self, scenes: list[Path]) -> dict[str, dict]:
        if missing := [scene for scene in scenes if not (self.out / scene.stem).exists()]:
            self.write(missing)
        return json.loads(self.python(ROOT / "measurements" / "fidelity.py", self.out, *scenes))


class Comparison:
    def __init__(self, commit: str, folder: Path) -> None:
        self.commit, self.folder = commit, folder
        self.now, self.then = (
            Version(ROOT, folder / "now"),
            Version(folder / "code", folder / "then"),
        )
        self.then.code.mkdir()
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=self.then.code, check=True)
        for version in (self.now, self.then):
            version.python("-m", "compileall", "-q", "generator")
        self.scenes = self.then.code / "scenes"
        self.tasks = sorted(self.scenes.glob("*.yaml"))

    def batch(self, rounds: int) -> None:
        self._cpu(f"{len(self.tasks)} bundles", lambda each: each.write(self.tasks), rounds)

    def hard(self, rounds: int) -> None:
        title = f"{len(self.tasks)} hard bundles"
        self._cpu(title, lambda each: each.write(self.tasks, "hard"), rounds, "at most 0.7")

    def short(self, rounds: int) -> None:
        arguments = "-c", SHORT_CLIPS, self.scenes / "examples" / "crowd.yaml"
        title = "30 crowds of 24 frames at 256×256"
        self._cpu(title, lambda each: each.python(*arguments), rounds, "at most 0.5")

    def swap(self, rounds: int) -> None:
        for seeds in (1, 8):
            arguments = "-c", HARD_GOLD, self.scenes / "swap_seq.yaml", seeds
            title = f"generate() of hard swap_seq, {seeds}×"
            self._cpu(title, lambda each, a=arguments: each.python(*a), rounds, "at most 0.4")

    def _cpu(
        self, title: str, work: Callable[[Version], object], rounds: int, aim: str = ""
    ) -> None:
        sides = (partial(cpu_seconds, partial(work, each)) for each in (self.now, self.then))
        report(f"{title}: CPU over {self.commit}'s", *in_turns(*sides, rounds=rounds), "s", aim)

    def quality(self, rounds: int) -> None:
        self._videos(self.tasks, "task")

    def textured(self, rounds: int) -> None:
        examples = [
            self.scenes / "examples" / f"{name}.yaml" for name in ("handheld", "own_pictures")
        ]
        self._videos([*examples, _photographic_scene(self.folder)], "noisy and photographic")

    def _videos(self, scenes: list[Path], kind: str) -> None:
        now, then = self.now.facts(scenes), self.then.facts(scenes)
        print(f"{'Now / then':<14}{'luma PSNR, dB':>16}{'worst frame':>16}{'MB':>16}  gold")
        for name, new in now.items():
            old = then[name]
            cells = [f"{new[key]:.2f} / {old[key]:.2f}" for key in ("psnr", "worst")]
            cells.append(f"{new['bytes'] / 1e6:.2f} / {old['bytes'] / 1e6:.2f}")
            gold = "same" if new["gold"] == old["gold"] else "DIFFERS"
            print(f"{name:<14}" + "".join(f"{cell:>16}" for cell in cells), "", gold)
        least = min(now[name]["psnr"] - then[name]["psnr"] for name in now)
        print(f"The least gain in luma PSNR is {least:+.2f} dB; at least 0")
        sizes = (sum(each["bytes"] for each in facts.values()) / 1e6 for facts in (now, then))
        report(f"The {kind} videos: size over {self.commit}'s", *sizes, "MB", "at most 1.5")


def _photographic_scene(folder: Path) -> Path:
    """A pan over a picture with a photograph's spectrum: as much detail in every octave."""
    random, size = np.random.default_rng(0), (1280, 720)
    octaves = (random.normal(0, 12, (720 >> n, 1280 >> n, 1)) for n in range(8))
    grey = sum(cv2.resize(each, size, interpolation=cv2.INTER_CUBIC) for each in octaves)
    tint = cv2.resize(random.normal(120, 25, (9, 16, 3)), size, interpolation=cv2.INTER_CUBIC)
    cv2.imwrite(str(folder / "photo.png"), np.clip(grey[..., None] + tint, 0, 255).astype(np.uint8))
    path = {"kind": "path", "points": [{"at": [300, 450]}, {"at": [900, 450]}]}
    scene = {
        "frames": 50,
        "background": {"kind": "photo", "file": "photo.png"},
        "camera": {"zoom": 1.1, "at": [600, 360], "moves": [{"frame": 49, "at": [680, 360]}]},
        "actors": [{"label": "car", "sprite": "car", "motion": path}],
    }
    (folder / "photo_pan.yaml").write_text(json.dumps(scene))
    return folder / "photo_pan.yaml"
