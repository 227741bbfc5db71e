"""Plot how MOTA, IDF1 and ATA part as occlusions lengthen, for ByteTrack at its defaults.

python examples/occlusion_study.py [--seeds N] [--out FILE.png]
"""

import argparse
from itertools import groupby
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from track import track

from generator import GoldTrack, evaluate, generate

WIDTHS = (0, 1, 1.4, 1.8, 2.2, 2.6, 3, 3.5, 4, 5, 6)  # of the kiosk, in metres
COLORS = {"MOTA": "#0072b2", "IDF1": "#009e73", "ATA": "#d55e00"}


def longest_occlusion(actor: GoldTrack) -> int:
    """The most frames in a row on which something hides it and less than half of it shows."""
    covered = (actor.occluded | actor.outside) & ~np.isnan(actor.boxes[:, 0])
    runs = groupby(covered & (actor.visible_fraction < 0.5))
    return max((len(list(run)) for hidden, run in runs if hidden), default=0)


def measure(width: float, seed: int) -> list[float]:
    """The mean length of the cyclists' occlusions, then each metric."""
    clip = generate("examples/occlusion", seed, vars={"kiosk": width})
    hidden = float(np.mean([longest_occlusion(actor) for actor in clip.gold.tracks]))
    scores = evaluate(clip.gold, track(clip), horizons=())["combined"]
    return [hidden, *(scores[metric] for metric in COLORS)]


def plot(runs: np.ndarray) -> Figure:
    """`runs` holds `measure` for each width and seed."""
    figure = Figure(figsize=(7.2, 4.2), dpi=150, layout="constrained")
    axes = figure.subplots()
    hidden = runs[:, :, 0].mean(axis=1)
    for (metric, color), scores in zip(COLORS.items(), runs.T[1:], strict=True):
        mean = scores.mean(axis=0)
        axes.fill_between(hidden, scores.min(0), scores.max(0), color=color, alpha=0.13, lw=0)
        axes.plot(hidden, mean, "o-", color=color, markersize=4, clip_on=False)
        axes.text(hidden[-1] + 1.5, mean[-1], f"{metric} {mean[-1]:.2f}", color=color, va="center")
    axes.set_title(
        f"ByteTrack on cyclists who pass behind a kiosk: mean and range of {runs.shape[1]} seeds",
        loc="left",
        fontsize=10,
    )
    axes.set(
        xlabel="Length of the occlusion (frames in a row with less than half visible)",
        ylabel="Score",
    )
    axes.set(xlim=(0, hidden[-1]), ylim=(0, 1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="0.92")
    axes.set_axisbelow(True)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10, choices=range(1, 101), metavar="1..100")
    parser.add_argument("--out", type=Path, default=Path("outputs/occlusion_study.png"))
    arguments = parser.parse_args()
    arguments.out.parent.mkdir(parents=True, exist_ok=True)

    print(*(f"{heading:>7}" for heading in ("width", "hidden", *COLORS)))
    runs = []
    for width in WIDTHS:
        runs.append([measure(width, seed) for seed in range(arguments.seeds)])
        print(*(f"{value:7.2f}" for value in (width, *np.mean(runs[-1], axis=0))), flush=True)
    plot(np.array(runs)).savefig(arguments.out)
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()
