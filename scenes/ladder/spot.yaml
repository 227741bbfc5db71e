# A ladder of seeing by motion. Each rung only sets `vars`; as written, the scene is like rung 1.
about: Flatfish hide on a sea bed, better on each rung; find and track them all
instruction: >
  Flatfish swim over the sand, and may be so well camouflaged that only their motion shows them: the
  grains on a fish move with it, and the sand's stay with the ground, though any grain may soon fade.
  Find every fish, and follow it from the first frame to the last with the label `fish`. Each is
  $length pixels long and $breadth wide in a video of $right by $bottom, swims head first along a
  winding path, and never stops, touches another or leaves the picture. The camera drifts.
salt: spot
size: [64 * round(20 * $view), 36 * round(20 * $view)]
frames: 80

vars:
  # These four set the difficulty.
  camouflage: 0   # at 0 a fish has its own colours; at 1, no single frame shows it
  kept: 1         # the share of all grains that last from one frame to the next
  length: 64      # of a fish, in pixels
  view: 1         # the picture's sides against 1280×720, which adds sand to search

  animals: {between: [2, 4]}
  pan: 30         # the camera drifts from this far off the middle to as far beyond it
  breadth: round(0.62 * $length)
  right: $width * $px
  bottom: $height * $px
  margin: 104 + $length / 2   # keeps the fish clear of the stones
  bearing: {between: [0.0, 360]}
  shift: [$pan * cos($bearing), $pan * sin($bearing)]

background: {kind: seabed, mottle: {kept: $kept}}
effects: {caustics: 0.15}
camera:
  zoom: 1 / $px   # so a pixel of the stage is one of the picture
  at: ['$right / 2 - $shift[0]', '$bottom / 2 - $shift[1]']
  moves: [{frame: $last, at: ['$right / 2 + $shift[0]', '$bottom / 2 + $shift[1]']}]

actors:
  - label: fish
    count: $animals
    sprite: {kind: flatfish, length: $length / 160, mottle: {kept: $kept, camouflage: $camouflage}}
    motion:
      kind: meander
      speed: {between: [3.7, 4.3]}
      area: [$margin, $margin, $right - $margin, $bottom - $margin]

# The stones line the edges, so they say nothing of where the fish are.
extras:
  - name: beside
    for_each: {x: [20, $right - 20], half: 2}
    sprite: {kind: reef, width: {between: [0.6, 1.0]}}
    at: [$x, {between: [$bottom * $half / 2 + 70, $bottom * ($half + 1) / 2 - 70], as: real}]
  - name: along
    for_each: {y: [15, $bottom - 15], third: 3}
    sprite: {kind: reef, width: {between: [0.6, 1.0]}}
    at: [{between: [$right * $third / 3 + 70, $right * ($third + 1) / 3 - 70], as: real}, $y]

requires:
  - {kind: overlap, at_most: 0}
  - {kind: visible}

keyframes: {max_error: $length / 10}
task:
  version: 1
  accepts_mot: true
  least_steps: 1000   # searching takes hundreds, and the budget must not tell the number of fish
  checks:
    - name: found
      weight: 50
      one_track_each: {}
      followed: {iou: 0.3, within: 5}
      closed: {}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.5}}
  must_fail:
    - for_each: {one: $members.fish}
      name: two keyframes for $one
      fails: found
      corruptions: [{kind: resample, actor: $one, keys: 2}]
    - for_each: {one: $members.fish}
      name: the box left behind by $one
      fails: found
      corruptions:
        - {kind: truncate, actor: $one, end: $frames * 41 // 50}
        - {kind: retime, actor: $one, end: $last}
    - {name: a fish missed, fails: found, corruptions: [{kind: delete, actor: fish_1}]}

ranges:
  frames: [80, 120]
  size: [[1280, 720], [1856, 1044]]   # CVAT halves a restored clip of 1080 lines or more
  vars:
    camouflage: [0, 1]
    kept: [0.05, 1]
    length: [24, 72, whole]
    view: [1, 1.45]
    animals: [1, 4, whole]
    pan: [0, 100]

levels:
  rung1: {vars: {camouflage: 0}}
  rung2: {vars: {camouflage: 0.5}}
  rung3: {vars: {camouflage: 0.68}}
  rung4: {vars: {camouflage: 0.8}}
  rung5: {vars: {camouflage: 1, kept: 0.9}}
  rung6: {vars: {camouflage: 1, kept: 0.6}}
  rung7: {vars: {camouflage: 1, kept: 0.4, length: 56}}
  rung8: {vars: {camouflage: 1, kept: 0.25, length: 48}}
