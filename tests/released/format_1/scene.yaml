# On frame f, `upper` is (10 + 4f, 14, 40 + 4f, 38) and `lower` is (120 - 4f, 58, 150 - 4f, 82).
# The post spans x = 70..90, and covers part of `upper` on frames 8 to 19.
size: [160, 96]
frames: 26
background: {kind: plain, color: black}
actors:
  - name: upper
    label: crate
    sprite: {kind: rectangle, size: [30, 24], color: white}
    motion: {kind: path, points: [{at: [25, 26]}, {at: [125, 26]}]}
  - name: lower
    label: crate
    sprite: {kind: rectangle, size: [30, 24], color: {choice: [red, orange]}}
    motion: {kind: path, points: [{at: [135, 70]}, {at: [35, 70]}]}
occluders:
  - {sprite: {kind: rectangle, size: [20, 44], color: blue}, at: [80, 22]}
corruptions:
  - {kind: swap, actors: [upper, lower], frame: 13}
instruction: The two `crate` tracks change places half way. Give each crate one track.
task:
  difficulty: 1
  checks:
    - {name: mended, weight: 100, tracked: {}, one_track_each: {}, mot: {id_switches: 0}}
