from generator.world.sprites.deer import Deer
from generator.world.sprites.dog import Dog

__all__ = ["Deer", "Dog"]
