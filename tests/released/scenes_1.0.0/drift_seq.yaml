about: An automatic track drifts off a dog in frames 120 to 150; correct it there
instruction: |
  A tracker has followed the dog, with the label `dog`, but its box drifts off in frames 120 to
  150. Correct the track there, so that the box is tight round the dog, from nose to tail, on every
  one of those frames. The dog does not run straight, so check the frames between your keyframes.

  The rest of the track is good. Change nothing before frame 120 or after frame 150, and add no
  track. People are not tracked.
salt: drift
frames: 200
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  x: {between: [520, 1000]}   # on frame 135
  y: {between: [570, 640]}
  pace: {between: [2.9, 3.4]}
  way: {choice: [1, -1]}
  swerve: {between: [52, 60]}

actors:
  - label: dog
    sprite: {kind: dog, size: {between: [1.1, 1.25]}}
    motion:
      kind: path
      smooth: true
      points:
        - {at: [$x - 135 * $pace, {between: [540, 680]}]}
        - {frame: 55, at: [$x - 80 * $pace, $y + 10 * $way]}
        - {frame: 110, at: [$x - 25 * $pace, $y - $way * $swerve / 2]}
        - {frame: 135, at: [$x, $y + $way * $swerve / 2]}
        - {frame: 160, at: [$x + 25 * $pace, $y - $way * $swerve / 2]}
        - {at: [$x + 64 * $pace, $y - 20 * $way]}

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

keyframes: {max_error: 5}
corruptions:
  - kind: drift
    actor: dog
    start: 120
    end: 150
    offset: [{between: [-95, -75]}, {between: [-60 * $way - 10, -60 * $way + 10]}]
task:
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
