from generator.world.sprites.truck import Truck
from generator.world.sprites.van import Van

__all__ = ["Truck", "Van"]
