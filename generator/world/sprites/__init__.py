"""Every kind of sprite. A new kind gets a line below."""

from typing import Annotated

from generator.base.kinds import Kinds
from generator.world.sprites.base import Sprite

_SHIPPED = {
    "ball": "ball.Ball",
    "bench": "props.furniture.Bench",
    "building": "props.building.Building",
    "bus": "bus.Bus",
    "bush": "props.plants.Bush",
    "car": "car.Car",
    "cone": "props.yard.Cone",
    "cyclist": "cyclist.Cyclist",
    "deer": "animals.Deer",
    "disc": "shapes.Disc",
    "dog": "animals.Dog",
    "forklift": "forklift.Forklift",
    "hedge": "props.plants.Hedge",
    "image": "image.Image",
    "kiosk": "props.furniture.Kiosk",
    "lamp": "props.furniture.Lamp",
    "pallet": "props.yard.Pallet",
    "person": "person.Person",
    "planter": "props.plants.Planter",
    "pole": "props.furniture.Pole",
    "polygon": "shapes.Polygon",
    "rectangle": "shapes.Rectangle",
    "sign": "props.sign.Sign",
    "tree": "props.plants.Tree",
    "truck": "commercial.Truck",
    "van": "commercial.Van",
}
SPRITES = Kinds[Sprite](Sprite, __name__, _SHIPPED, "sprites")
AnySprite = Annotated[Sprite, SPRITES]
