"""Whether a trained network can see the animals of `ladder/spot` in single decoded frames.

python measurements/spot_stills.py FOLDER [SETTING...] [--seeds N] [--chunks zip|video]

It needs PyTorch. A setting is as for spot_solver.py, or one of the two flawed variants below.

The network is spared the search. It is shown a patch and an exact outline, and says whether an
animal fills that outline. The empty outlines are the animals of another seed, so that place and
shape tell it nothing. It practises on two thirds of the seeds, and is scored on each of the others
by the area under its ROC curve, which is 0.5 by chance.
"""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np
import torch
from scipy import stats
from spot_clips import CHUNKS, bundles, pictures
from torch import nn

from generator import Clip, generate
from generator.formats.video import encode

FLAWED = {
    # Grains of two sizes are blurred apart and then joined, as if the fish were pasted in.
    "seamed": "rung8,scene.actors.fish.sprite.mottle.grain=1.001",
    # Under a still camera, and encoded as other textured clips are.
    "predicted": "rung6,pan=0",
}
SIDE, WIDTH, EPOCHS, BATCH = 72, 16, 4, 32
Patches = tuple[np.ndarray, np.ndarray]
"""Pictures in BGR with the outline's mask as a fourth channel, and whether each has its animal."""


def clip_of(bundle: Path) -> Clip:
    made = json.loads((bundle / "manifest.json").read_bytes())
    return generate(made["source"], made["seed"], level=made["level"], overrides=made["overrides"])


def predicted(bundle: Path) -> Path:
    clip, video = clip_of(bundle), bundle.with_suffix(".mp4")
    planes = (cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420) for frame in clip.frames)
    encode(planes, video, clip.scene.size, clip.scene.fps, "textured")
    return video


def patches(video: Path, chunks: str, own: Clip, other: Clip) -> Patches:
    found, filled = [], []
    for frame, picture in enumerate(pictures(video, chunks)):
        animals = own.masks[frame]
        for clip in (own, other):
            masks = clip.masks[frame]
            for number, track in enumerate(clip.gold.tracks, 1):
                x, y = (track.boxes[frame].reshape(2, 2).mean(axis=0) - SIDE / 2).astype(int)
                square = np.s_[y : y + SIDE, x : x + SIDE]
                if clip is own or not animals[square].any():
                    found.append(np.dstack([picture[square], masks[square] == number]))
                    filled.append(clip is own)
    return np.array(found), np.array(filled)


class Detector(nn.Module):
    """Learned local features, compared between the outline, its inside and its outside."""

    def __init__(self) -> None:
        super().__init__()
        self.filters = nn.Conv2d(5, WIDTH, 5, padding=2)
        layers = [nn.BatchNorm2d(WIDTH), nn.Conv2d(WIDTH, WIDTH, 3, padding=1), nn.ReLU()]
        self.features = nn.Sequential(*layers, nn.Conv2d(WIDTH, WIDTH, 3, padding=1), nn.ReLU())
        self.verdict = nn.Sequential(nn.BatchNorm1d(4 * WIDTH), nn.Linear(4 * WIDTH, 1))

    def forward(self, batch: torch.Tensor) -> torch.Tensor:
        colors, mask = batch.permute(0, 3, 1, 2).float().split([3, 1], dim=1)
        colors = (colors + 8).log() * 10
        colors -= colors.mean((2, 3), keepdim=True)
        # A seam or an encoder's flaw is faint beside the grains, so fine detail is given apart.
        fine = colors[:, 1:2] - softened(colors[:, 1:2], 3)
        finest = fine - softened(fine, 3)
        features = self.features(self.filters(torch.cat([colors, 3 * fine, 8 * finest], 1)).abs())
        rim, near = (4 * each * (1 - each) for each in (softened(mask, 3), softened(mask, 9)))
        zones = torch.cat([rim, near, mask, 1 - mask], 1)
        means = torch.einsum("bzyx,bfyx->bzf", zones / zones.sum((2, 3), keepdim=True), features)
        means = torch.cat([means[:, :3] - means[:, 3:], means[:, 2:3]], 1)
        return self.verdict(means.flatten(1))[:, 0]


def softened(pictures: torch.Tensor, side: int) -> torch.Tensor:
    return nn.functional.avg_pool2d(pictures, side, 1, side // 2, count_include_pad=False)


def trained(practice: list[Patches]) -> Detector:
    torch.manual_seed(0)
    inputs, filled = (
        torch.from_numpy(np.concatenate(each)) for each in zip(*practice, strict=True)
    )
    detector, steps = Detector(), len(inputs) // BATCH
    optimiser = torch.optim.AdamW(detector.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, EPOCHS * steps)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(inputs))[: steps * BATCH].split(BATCH):
            guesses = detector(inputs[rows])
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(guesses, filled[rows].float()).backward()
            optimiser.step()
            schedule.step()
    return detector.eval()


@torch.no_grad()
def area_under_curve(detector: Detector, inputs: np.ndarray, filled: np.ndarray) -> float:
    scores = torch.cat([detector(batch) for batch in torch.from_numpy(inputs).split(BATCH)]).numpy()
    return float(np.mean(scores[filled, None] > scores[~filled]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "settings", nargs="*", default=[*(f"rung{n}" for n in range(4, 9)), *FLAWED]
    )
    parser.add_argument("--seeds", type=int, default=36)
    parser.add_argument("--chunks", choices=CHUNKS, default="none")
    arguments = parser.parse_args()
    print("| Setting | Patches practised on | Area (95% interval) |", "|---|---|---|", sep="\n")
    for setting in arguments.settings:
        made = bundles(arguments.folder, FLAWED.get(setting, setting), arguments.seeds)
        videos = [predicted(b) if setting == "predicted" else b / "task/video.mp4" for b in made]
        cut, parts = 2 * len(made) // 3, []
        for part in (slice(cut), slice(cut, None)):
            clips = [clip_of(bundle) for bundle in made[part]]
            triples = zip(videos[part], clips, [*clips[1:], clips[0]], strict=True)
            parts.append([patches(video, arguments.chunks, *pair) for video, *pair in triples])
        detector = trained(parts[0])
        areas = [area_under_curve(detector, *each) for each in parts[1]]
        low, high = stats.t.interval(0.95, len(areas) - 1, np.mean(areas), stats.sem(areas) + 1e-9)
        count = sum(len(filled) for _, filled in parts[0])
        print(
            f"| {setting} | {count:,} | {np.mean(areas):.3f} ({low:.3f}–{high:.3f}) |", flush=True
        )


if __name__ == "__main__":
    main()
