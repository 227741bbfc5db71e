about: Follow a weaving pedestrian for 50 frames with about five keyframes
instruction: |
  Track the one person on foot, as one track labelled `pedestrian`, from the first frame to the
  last. Keep the box tight round the whole person, with any bag and without the shadow. The cyclist
  and the dog are not tracked.

  Use about 5 keyframes: no fewer than 4 and no more than 6. The path bends, so choose their frames
  with care.
salt: short
frames: 50
fps: 10
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  x: {between: [150, 850]}
  y: {between: [560, 640]}
  bend: {choice: [{between: [40, 48]}, {between: [-48, -40]}]}

actors:
  - label: pedestrian
    sprite: person
    motion:
      kind: path
      smooth: true
      points:
        - {at: [$x, $y]}
        - {frame: {between: [11, 14]}, at: [$x + 55, $y + $bend]}
        - {frame: {between: [35, 38]}, at: [$x + 215, $y - $bend]}
        - {at: [$x + 270, $y]}

extras:
  - name: planter   # what the pedestrian walks round
    count: 2
    sprite: {kind: planter, width: 0.7}
    at: [$x + 60 + 150 * $i, $y - $bend * (0.5 - $i)]
  - name: cyclist
    sprite: cyclist
    motion:
      kind: route
      route: {choice: [back_left, back_right]}
      shift: [0, -15]
      speed: {between: [13.0, 17.0]}
      passes: {frame: 25, x: {between: [400, 880]}}
  - name: dog
    sprite: dog
    motion:
      kind: route
      route: {choice: [back_left, back_right]}
      shift: [0, 25]
      speed: {between: [4.5, 6.0]}
      passes: {frame: 25, x: {between: [250, 1030]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.9}

keyframes: {budget: 5, keep: []}
task:
  difficulty: 2
  checks:
    - name: keyframes
      weight: 50
      covered: {at_least: 1}
      keyframe_count: {at_least: 4, at_most: 6}
      one_track_each: {}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.7}}
  must_fail:
    - {name: two keyframes, fails: accuracy, corruptions: [{kind: resample, actor: pedestrian, keys: 2}]}
    - {name: three keyframes, fails: accuracy, corruptions: [{kind: resample, actor: pedestrian, keys: 3}]}
