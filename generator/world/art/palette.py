"""The colours that art shares, and those that sprites pick from when a scene names none."""

from generator.base.colors import RGB, darker, lighter, rgb

# People and vehicles
INK = rgb("#23262f")
TYRE = rgb("#262932")
TRIM = rgb("#3b404c")
STEEL = rgb("#c9ced6")
WHITE = rgb("#f6f4ee")
GLASS = rgb("#2f465e")
GLINT = rgb("#4f6e8b")
HEADLAMP = rgb("#fff3c4")
TAIL_LAMP = rgb("#d8433b")
AMBER = rgb("#f5a623")

# Props and buildings
IRON = rgb("#48525f")
ZINC = rgb("#9aa3ad")
WOOD = rgb("#b98b5e")
STONE = rgb("#c4bfb5")
CHALK = rgb("#f5f2ea")
PANE = rgb("#8fb0c4")

# The ground
ASPHALT = rgb("#6f7683")
PAVEMENT = rgb("#d6d2ca")
GRASS = rgb("#93bd78")
MARKING = rgb("#eceae2")
SHADOW = rgb("#1e263e")

SKINS = ("#f2c29e", "#e8b088", "#d9a074", "#b97c52", "#935c3a", "#6e442c")
HAIRS = ("#221d1f", "#2f2320", "#4a3022", "#6b4226", "#a8552a", "#d1a24f", "#a9a9ad")
SHIRTS = (
    *("#e2574c", "#f08a3c", "#f2be3a", "#2e9e6b", "#17a2a8"),
    *("#2f7fd6", "#3d55b8", "#8a5cc7", "#e36a9c", "#b83a5a"),
)
TROUSERS = ("#27324d", "#34507e", "#2c2f38", "#4b3f38", "#3f4d44", "#1f4f5c")
SHOES = ("#f6f4ee", "#23262f", "#5b3a26")
# Tasks speak of "the red car", so no paint here is near red. None is near asphalt either.
PAINTS = (
    *("#2f7fd6", "#2450a8", "#63b8ea", "#12a3a8", "#2e9e5b"),
    *("#9cc63f", "#f4c531", "#f1f1ec", "#cdd3db", "#6f55c9"),
)


def one_of(*options: object) -> dict[str, object]:
    return {"choice": list(options)}


def anywhere(low: float, high: float) -> dict[str, object]:
    return {"between": [low, high]}


def standing_out(color: RGB, share: float) -> RGB:
    """A tone of the colour that shows against it, however light or dark it is."""
    return lighter(color, share) if sum(color) < 200 else darker(color, share)
