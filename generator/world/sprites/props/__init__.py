"""Things that stand still: plants, street furniture, signs and landmarks."""

from generator.world.sprites.props.building import Building
from generator.world.sprites.props.furniture import Bench, Kiosk, Lamp, Pole
from generator.world.sprites.props.plants import Bush, Hedge, Planter, Tree
from generator.world.sprites.props.sign import Sign
from generator.world.sprites.props.yard import Cone, Pallet

AnyProp = (
    Tree | Bush | Hedge | Planter | Lamp | Pole | Bench | Kiosk | Sign | Building | Pallet | Cone
)
