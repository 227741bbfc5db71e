"""Things that stand still: plants, street furniture, signs and landmarks."""

from generator.sprites.props.building import Building
from generator.sprites.props.furniture import Bench, Kiosk, Lamp, Pole
from generator.sprites.props.plants import Bush, Hedge, Planter, Tree
from generator.sprites.props.sign import Sign
from generator.sprites.props.yard import Cone, Pallet

AnyProp = (
    Tree | Bush | Hedge | Planter | Lamp | Pole | Bench | Kiosk | Sign | Building | Pallet | Cone
)
