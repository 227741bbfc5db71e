"""A "did you mean" is given for a slip or a synonym, and never for an unrelated word."""

import pytest

from generator import InputError, generate
from generator.base.errors import suggest


def names(text):
    return text.split()


SCENE = names(
    "about instruction size frames fps background vars salt actors extras occluders routes "
    "crossings camera mirror shadows effects labels requires keyframes corruptions detector task"
)
BODY = names("label name sprite at motion depth scale angle facing heading box attributes count")
SPRITES = names(
    "person cyclist deer dog car van truck bus forklift ball rectangle disc polygon image tree "
    "bush hedge planter lamp pole bench kiosk sign building pallet cone"
)
LOOKS = names("kind view gait height build top bag hat headband vest skin hair shirt color centre")
SCENES = names("cut_seq ball_seq park_seq pole_seq swap_seq mot_full mot_dense examples/wall")
COMMANDS = names("grade evaluate convert verify review push")
FILES = ["scenes/mine/dog.yaml", "scenes/mine/wall.yaml"]


def cases(*groups):
    return [(known, *case.split(">")) for known, text in groups for case in text.split()]


@pytest.mark.parametrize(
    ("known", "word", "meant"),
    cases(
        (SCENE, "frame>frames Frames>frames fames>frames farmes>frames rames>frames FPS>fps"),
        (SCENE, "actor>actors backgroud>background bakcgorund>background vackground>background"),
        (SCENE, "key_frames>keyframes keyFrames>keyframes ocluder>occluders camrea>camera"),
        (SCENE, "instructions>instruction coruption>corruptions szie>size fsp>fps var>vars"),
        (
            SCENE,
            "setting>background frame_rate>fps resolution>size requirements>requires sise>size",
        ),
        (BODY, "lable>label spirte>sprite angel>angle attr>attributes position>at class>label"),
        (SPRITES, "cra>car cars>car rect>rectangle circle>disc disk>disc pedestrian>person"),
        (
            SPRITES,
            "fork-lift>forklift bicycle>cyclist cylist>cyclist lorry>truck biulding>building",
        ),
        (LOOKS, "colour>color center>centre hieght>height heigth>height type>kind"),
        (SCENES, "swap>swap_seq cut>cut_seq swap-seq>swap_seq swpa_seq>swap_seq"),
        (SCENES, "wall>examples/wall example/wall>examples/wall mot_ful>mot_full"),
        (COMMANDS, "grad>grade eval>evaluate veriy>verify reveiw>review psuh>push"),
        (FILES, "scenes/mine/wal.yaml>scenes/mine/wall.yaml"),
        (FILES, "scenes/mine/dog.yml>scenes/mine/dog.yaml"),
    ),
)
def test_a_slip_or_a_synonym_gets_the_name_meant(known, word, meant):
    assert suggest(word, known) == f"did you mean '{meant}'?"


@pytest.mark.parametrize(
    ("known", "word"),
    cases(
        (SCENE, "colors seed scale speed name title weather lights objects_3d sound width shapes"),
        (SCENE, "masks filters captions options direction occlusion_rate x"),
        (BODY, "color size speed shape height opacity action rotate_by amount table alpha id"),
        (SPRITES, "cat cow horse train tram plane boat bird wall fence triangle robot drone hole"),
        (LOOKS, "weight width speed cap skirt_length age coat hood"),
        (SCENES, "cup_seq car_seq rain_seq dark_seq walk_seq my_seq mot_easy examples/ball"),
        (COMMANDS, "generate create render export score run preview_all trade pull"),
        (FILES, "scenes/mine/cat.yaml scenes/mine/a.yaml scenes/mine/hall.yaml"),
        (["-m", "--multirun", "-c", "--cfg"], "-x -v --seed --out --"),
    ),
)
def test_an_unrelated_word_gets_the_choices(known, word):
    assert suggest(word, known) == "choose from " + ", ".join(sorted(known))


def test_equally_near_names_are_all_offered_unless_they_are_many():
    assert suggest("mot", SCENES) == "did you mean 'mot_dense' or 'mot_full'?"
    assert suggest("lane", [f"lane_{n}" for n in range(1, 7)]).startswith("choose from lane_1, ")


def test_a_long_list_is_cut_and_an_empty_one_is_named():
    assert suggest("x", [f"n{n:03}" for n in range(100)]).endswith("n038, n039 and 60 more")
    assert suggest("x", []) == "there are none"


def test_a_scene_with_an_unrelated_key_is_told_the_keys():
    with pytest.raises(InputError, match=r"colors: unknown key; choose from about, actors, "):
        generate({"colors": 3})
