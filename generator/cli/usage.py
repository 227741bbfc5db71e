"""The text of --help."""

from collections.abc import Mapping

from generator.base.tables import TextTable
from generator.scene.library import SCENES, scene_folders, scene_names
from generator.scene.yaml_data import parse_yaml

_GENERATING = """\
Synthetic video with exact gold tracks.

Generate one bundle (a folder with the clip and its gold), or with -m a batch:
  python -m generator scene=NAME|FILE.yaml [KEY=VALUE ...] [--cfg]
  python -m generator -m 'scene=glob(*)' seed=1,2,3 [launcher=joblib]

  level=standard    or easy or hard; a ladder has rung1 to rung8
  seed=0            with the scene, it decides every byte; or secret
  tool=NAME         word the task for cvat or label_studio
  out=outputs       the bundle is OUT/NAME, or OUT/NAME-LEVEL-SEED
  scene.KEY=VALUE   change the scene, as in scene.frames=50
  video=false       write gold without the video and its preview
  also=[mot,masks]  add a MOTChallenge folder, COCO masks, flow or points
  certify=false     write a task even if no draw of it certifies
  force=true        write a bundle again even if it is current or edited
  launcher=NAME     with -m: joblib, slurm or submitit_local
  --config-dir DIR  a folder of Hydra configs, as for +experiment=NAME
  --cfg             print the scene as drawn for this seed, and write nothing
  --cfg hydra|all   print Hydra's settings, or all; --resolve fills in ${...}
  --hydra-help      list Hydra's other flags, such as --info and -sc
  --version         print the version"""


def print_usage(commands: Mapping[str, str]) -> None:
    """`commands` has each one's arguments and summary, with two or more spaces between them."""
    calls = [f"{name} {text}".partition("  ")[::2] for name, text in commands.items()]
    sections = {"Commands, as in python -m generator grade; each has its own --help": calls}
    for folder in ("", *scene_folders()):
        title = f"{folder.removesuffix('s')} scenes".strip().capitalize()
        sections[title] = [(name, _about(name)) for name in scene_names(folder)]
    print(_GENERATING)
    for title, rows in sections.items():
        print()
        cells = [[f"  {name}", text.strip()] for name, text in rows]
        TextTable(f"{title}:", ["", ""], cells, is_prose=True).print()


def _about(name: str) -> str:
    data = parse_yaml((SCENES / f"{name}.yaml").read_bytes(), name)
    return str(data.get("about", "")).strip() if isinstance(data, dict) else ""
