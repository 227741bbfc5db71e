"""Every kind of sprite. A new kind gets a line below."""

from typing import Annotated

from generator.base.kinds import Kinds
from generator.world.sprites.base import Sprite

_SHIPPED = {
    "ball": "ball.Ball",
    "bench": "props.bench.Bench",
    "building": "props.building.Building",
    "bus": "bus.Bus",
    "bush": "props.bush.Bush",
    "car": "car.Car",
    "cone": "props.cone.Cone",
    "cyclist": "cyclist.Cyclist",
    "deer": "deer.Deer",
    "disc": "disc.Disc",
    "dog": "dog.Dog",
    "flatfish": "flatfish.Flatfish",
    "forklift": "forklift.Forklift",
    "hedge": "props.hedge.Hedge",
    "image": "image.Image",
    "kiosk": "props.kiosk.Kiosk",
    "lamp": "props.lamp.Lamp",
    "pallet": "props.pallet.Pallet",
    "person": "person.Person",
    "planter": "props.planter.Planter",
    "pole": "props.pole.Pole",
    "polygon": "polygon.Polygon",
    "rectangle": "rectangle.Rectangle",
    "reef": "props.reef.Reef",
    "sign": "props.sign.Sign",
    "traffic_light": "props.traffic_light.TrafficLight",
    "tree": "props.tree.Tree",
    "truck": "truck.Truck",
    "van": "van.Van",
}
SPRITES = Kinds[Sprite](Sprite, __name__, _SHIPPED, "sprites")
AnySprite = Annotated[Sprite, SPRITES]
