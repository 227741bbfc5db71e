defaults: [parts/sentences, _self_]
about: An automatic track drifts off a dog in frames 120 to 150; correct it there
instruction: |
  A tracker has followed the dog, with the label `dog`, but its box drifts off in frames 120 to 150.
  Correct the track there, so that the box is tight round the dog, from nose to tail, on every one
  of those frames. The dog does not run straight, so check the frames between your keyframes.

  The rest of the track is good. Change nothing before frame 120 or after frame 150, and add no
  track. People are not tracked.

  $save
salt: drift
frames: 200
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  x: {between: [720, 870]}   # on frame 135
  y: {between: [570, 640]}
  pace: {between: [3.3, 3.9]}
  way: {choice: [1, -1]}
  swerve: {between: [14.0, 46]}
actors:
  - label: dog
    sprite: {kind: dog, size: {between: [0.9, 1.05]}}
    motion:
      kind: path
      smooth: true
      # It darts about in the window. Each end of the dart is pinned to a straight stretch, so
      # that the boxes outside the window say nothing of it.
      points:
        - {at: [$x - 110 - 119 * $pace, {between: [540, 680]}]}
        - {frame: {between: [40, 70]}, at: [$x - 110 - 64 * $pace, {between: [$y - 40, $y + 40]}]}
        - {frame: 105, at: [$x - 125 - 14 * $pace, $y]}
        - {frame: 119, at: [$x - 110, $y]}
        - {frame: 120, at: [$x - 104, $y]}
        - {frame: {between: [128, 131]}, at: [{between: [$x - 76, $x - 8]}, $y + $way * $swerve]}
        - {frame: {between: [139, 142]}, at: [{between: [$x + 8, $x + 76]}, {between: [$y - 46, $y + 46]}]}
        - {frame: 150, at: [$x + 104, $y]}
        - {frame: 151, at: [$x + 110, $y]}
        - {frame: 165, at: [$x + 125 + 14 * $pace, $y]}
        - {at: [$x + 125 + 48 * $pace, {between: [$y - 30, $y + 30]}]}
extras:
  - name: walker
    count: {between: [2, 4]}
    sprite: person
    motion:
      kind: route
      route: back_right
      shift: [0, 22 * $i]
      reverse: $i % 2 == 1
      speed: {between: [1.9, 2.6]}
      passes: {frame: 100, x: {between: [150 + 270 * $i, 330 + 270 * $i]}}

requires:
  - {kind: apart}
  - {kind: visible}
  - {kind: events, event: turn, at_most: 0}

keyframes: {max_error: 5}
corruptions:
  - kind: drift
    actor: dog
    start: 120
    end: 150
    lost: true
    offset: [{between: [-95, -75]}, {choice: [{between: [-70, -50]}, {between: [50, 70]}]}]
task:
  version: 2
  difficulty: 4
  checks:
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.6, start: 120, end: 150}, one_track_each: {}}
    - {name: smooth, weight: 30, min_iou: {at_least: 0.5, start: 120, end: 150}}
    - name: untouched
      weight: 20
      improved: {by: 0.1, start: 120, end: 150, start_at_most: 0.35}
      unchanged: {within: 0.5, outside: {start: 120, end: 150}}
  must_fail:
    - name: only deleting keyframes
      fails: accuracy
      corruptions: [{kind: drop_keys, actor: dog, start: 120, end: 150}]
