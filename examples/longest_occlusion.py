"""Find the longest occlusion through which each tracker keeps an object's id.

python examples/longest_occlusion.py
"""

from track import TRACKERS, track

from generator import evaluate, generate

LONGEST = 100


def sweep(name: str) -> str:
    for hidden in range(LONGEST + 1):
        clip = generate("tiny/occlusion", vars={"hidden": hidden})
        report = evaluate(clip, track(clip, name))
        # It has lost the object if the id changes, or if the object is still missed at the end.
        for error in report["sequences"]["occlusion"]["errors"]:
            is_lost = error["kind"] == "miss" and error["end"] == len(clip.frames) - 1
            if is_lost or error["kind"] == "switch":
                survived = f"survives {hidden - 1} frames" if hidden else "fails with no occlusion"
                return f"{survived}; then {error['text']}"
    return f"survives {LONGEST} frames, the most that was tried"


if __name__ == "__main__":
    for name in TRACKERS:
        print(f"{name:9} {sweep(name)}", flush=True)
