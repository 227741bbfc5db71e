# At `hard`, the crate is (10 + 3f, 30, 30 + 3f, 50) on frame f, and turns green on frame 8.
# The wall spans x = 70..108, and hides all of it on frames 20 to 26.
defaults: [parts/sentences, _self_]
size: [160, 96]
frames: 41
background: {kind: plain, color: black}
labels: [{name: crate, attributes: {state: [closed, open]}}]
vars: {slack: 3, turns: 12}
texts:
  timing: Set `state` to `open` once it is green, to within $slack frame(s).
instruction: Track the `crate`, hidden parts too. $timing $track_mode
ranges: {vars: {slack: [0, 5]}}
actors:
  - label: crate
    sprite: {kind: rectangle, size: [20, 20], color: white}
    motion: {kind: path, points: [{at: [20, 40]}, {at: [140, 40]}]}
    appearance: [{frame: $turns, sprite: {color: green}}]
    attributes: {state: [{frame: 0, value: closed}, {frame: $turns, value: open}]}
occluders:
  - {name: wall, sprite: {kind: rectangle, size: [38, 60], color: blue}, at: [89, 40]}
task:
  version: 1
  checks:
    - {name: present, weight: 70, tracked: {}, followed: {gaps: 0}, closed: {}, hidden_parts: {}}
    - {name: state, weight: 30, attribute: {name: state, within: $slack}}
levels:
  hard: {vars: {slack: 1, turns: 8}}
