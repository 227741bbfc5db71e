defaults: [parts/sentences, _self_]
about: Track a cyclist across two hard cuts, with no box sliding between shots
instruction: |
  Track the cyclist, as one track labelled `cyclist`, from the first frame to the last. Keep the box
  tight round rider and bicycle together, without their shadow. People on foot are not tracked.

  The clip has two hard cuts, and the cyclist jumps to another place at each. Put one keyframe on
  the last frame before each cut and one on the first frame after it, so that no box is interpolated
  from one shot into the next. Add others where the box needs them, but on no more than half of the
  frames.

  $stays_on $track_mode
salt: cut
frames: 180
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  cuts: [{between: [48, 72]}, {between: [112, 136]}]
  x: {between: [230, 330]}
  pace: {between: [4.4, 5.0]}
  close: {between: [1.5, 1.62]}
  medium: {between: [1.15, 1.3]}

camera:   # each new shot starts with the cyclist near its left edge
  cuts:
    - frame: $cuts[0]
      zoom: $close
      at: ['$x + $pace * $cuts[0] + 470 / $close', 700 - 360 / $close]
    - frame: $cuts[1]
      zoom: $medium
      at: ['$x + $pace * $cuts[1] + 440 / $medium', 715 - 360 / $medium]

actors:
  - label: cyclist
    sprite: cyclist
    motion:
      kind: path
      smooth: true
      points:
        - {at: [$x, {between: [540, 680]}]}
        - {frame: 90, at: [$x + 90 * $pace, {between: [560, 660]}]}
        - {at: [$x + $last * $pace, {between: [540, 680]}]}

extras:
  - name: walker
    count: 4
    sprite: person
    motion:
      kind: route
      route: back_right
      shift: [0, 24 * $i]
      reverse: $i % 2 == 1
      speed: {between: [1.9, 2.6]}
      passes: {frame: 90, x: {between: [350 + 280 * $i, 550 + 280 * $i]}}

requires:
  - {kind: apart}
  - {kind: visible}

keyframes: {max_error: 4}
task:
  version: 2
  difficulty: 4
  checks:
    - {name: keyframes, weight: 40, keyframes_at_cuts: {within: 1}, one_track_each: {}}
    - {name: clean, weight: 30, clean_cuts: {}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.6}, followed: {}}
  must_fail:
    - name: keyframes one frame wide of a cut
      fails: clean
      corruptions:
        - {kind: drop_keys, actor: cyclist, start: {event: cut, offset: -1}, end: {event: cut}}
