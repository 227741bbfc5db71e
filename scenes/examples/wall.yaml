# On frame f the block spans x = 4f to 4f + 16, and y = 40 to 56. The wall spans x = 48 to 72.
# So the wall hides a quarter more of it on each of frames 9 to 12, all of it on 12 to 14,
# and a quarter less on each of 15 to 18.
about: A block slides behind a wall, in a tiny clip whose gold can be worked out by hand
size: [128, 96]
frames: 25
background: {kind: plain, color: midnightblue}
actors:
  - label: block
    sprite: {kind: rectangle, size: [16, 16], color: gold}
    motion: {kind: route, route: {points: [[8, 48], [120, 48]]}, speed: 4}
occluders:
  - {name: wall, sprite: {kind: rectangle, size: [24, 64], color: firebrick}, at: [60, 48]}
