"""The text of --help."""

from collections.abc import Mapping

from generator.scene.library import SCENES, example_names, scene_names
from generator.scene.yaml_data import parse_yaml

_GENERATING = """\
Synthetic video with exact gold tracks.

Generate:
  python -m generator scene=NAME|FILE.yaml [KEY=VALUE ...] [--cfg]
  python -m generator -m 'scene=glob(*)' seed=1,2,3 [launcher=joblib]

  seed=0            with the scene, it decides every byte
  out=outputs       the bundle is OUT/NAME, or OUT/NAME-SEED
  scene.KEY=VALUE   change the scene, as in scene.frames=50
  video=false       write gold without the video and its preview
  also=[mot,masks]  add a MOTChallenge folder with detections, or COCO masks
  certify=false     write a task even if no draw of it certifies
  force=true        write a bundle again even if it is current
  launcher=NAME     with -m: joblib, slurm or submitit_local
  --cfg             print the scene as drawn for this seed, and write nothing"""


def usage(commands: Mapping[str, str]) -> str:
    lines = [_GENERATING, "", "Commands (each has its own --help):"]
    lines += [f"  {name} {summary}" for name, summary in commands.items()]
    for title, names in (("Scenes", scene_names()), ("Example scenes", example_names())):
        lines += ["", f"{title}:", *(f"  {name:<18}{_about(name)}" for name in names)]
    return "\n".join(lines)


def _about(name: str) -> str:
    data = parse_yaml((SCENES / f"{name}.yaml").read_bytes(), name)
    return str(data.get("about", "")).strip() if isinstance(data, dict) else ""
