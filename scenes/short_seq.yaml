defaults: [parts/sentences, _self_]
about: Follow a weaving pedestrian for 50 frames with about five keyframes
instruction: |
  Track the one person on foot, as one track labelled `pedestrian`, from the first frame to the
  last. Keep the box tight round the whole person, with any bag and without the shadow. The cyclist
  and the dog are not tracked.

  Use about 5 keyframes: no fewer than 4 and no more than 6, the last of them within 2 frames of the
  end. Five evenly spaced ones will do. The path bends, so if you choose other frames, check that
  the box stays on the person between them.

  $track_mode
salt: short
frames: 50
fps: 10
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  way: {between: [150, 460]}   # how far they get
  x: {between: [90, 1190 - $way]}
  y: {between: [560, 640]}
  slope: {between: [-50, 50]}
  bend: {choice: [{between: [40, 54]}, {between: [-54, -40]}]}
actors:
  - label: pedestrian
    sprite: person
    motion:
      kind: path
      smooth: true
      points:
        - {at: [$x, $y - $slope]}
        - {frame: {between: [11, 13]}, at: [$x + 0.23 * $way, $y - $slope / 2 + $bend]}
        - {frame: {between: [36, 38]}, at: [$x + 0.77 * $way, $y + $slope / 2 - $bend]}
        - {at: [$x + $way, $y + $slope]}
extras:
  - name: planter   # what the pedestrian walks round
    count: 2
    sprite: {kind: planter, width: 0.7}
    at: [$x + $way * (0.23 + 0.54 * $i), $y - ($bend + $slope) * (0.5 - $i)]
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
  version: 2
  difficulty: 2
  checks:
    - name: keyframes
      weight: 50
      covered: {at_least: 1}
      keyframe_count: {at_least: 4, at_most: 6}
      keyframes_at: {frames: [$last], within: 2}
      one_track_each: {}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.7}}
  audit: {allows: [even_keyframes]}
  must_pass:
    - {name: five even keyframes, corruptions: [{kind: resample, actor: pedestrian, keys: 5}]}
  must_fail:
    - {name: two keyframes, fails: accuracy, corruptions: [{kind: resample, actor: pedestrian, keys: 2}]}
    - {name: three keyframes, fails: accuracy, corruptions: [{kind: resample, actor: pedestrian, keys: 3}]}
