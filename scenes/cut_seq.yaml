defaults: [parts/task, parts/open_ground, _self_, parts/strollers]
about: Track a cyclist across hard cuts, with no box sliding between shots
instruction: >
  Follow $cyclist, rider and bicycle together, with the label `cyclist`. $others The clip has
  $shots, and the cyclist jumps to another place at a cut.
texts:
  cyclist: the cyclist
  others: People on foot are not tracked.
  shots: two hard cuts
salt: cut
frames: 180

vars:
  usual: 180
  cuts:
    - {between: [round(48 * $stretch), round(72 * $stretch)]}
    - {between: [round(112 * $stretch), round(136 * $stretch)]}
  x: {between: [230, 330]}
  pace: {between: [4.4, 5.0]}
  speed: $pace * $tempo
  bystanders: 4
  close: {between: [1.5, 1.62]}
  medium: {between: [1.15, 1.3]}

camera:   # each new shot starts with the cyclist near its left edge
  cuts:
    - frame: $cuts[0]
      zoom: $close
      at: ['$x + $speed * $cuts[0] + 470 / $close', 700 - 360 / $close]
    - frame: $cuts[1]
      zoom: $medium
      at: ['$x + $speed * $cuts[1] + 440 / $medium', 715 - 360 / $medium]

actors:
  - label: cyclist
    sprite: cyclist
    motion:
      kind: path
      smooth: true
      points:
        - {at: [$x, &row {between: [540 + $lower, 680 + $lower]}]}
        - {frame: $frames // 2, at: [$x + $frames // 2 * $speed, {between: [560 + $lower, 660 + $lower]}]}
        - {at: [$x + $last * $speed, *row]}

requires:
  - {kind: apart}
  - {kind: visible}

keyframes: {max_error: 4 * $pixel}
task:
  version: 3
  difficulty: 4
  checks:
    - {name: keyframes, weight: 40, keyframes_at_cuts: {within: 1}, one_track_each: {}}
    - {name: clean, weight: 30, clean_cuts: {}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: $fit}, followed: {iou: $dip}}
  must_fail:
    - name: keyframes one frame wide of a cut
      fails: clean
      corruptions:
        - {kind: drop_keys, actor: cyclist, start: {event: cut, offset: -1}, end: {event: cut}}

ranges:
  frames: [60, 1000]

levels:
  easy:
    frames: 90
    vars: {cuts: [{between: [$frames * 2 // 5, $frames * 3 // 5]}], bystanders: 1}
    texts: {shots: one hard cut}
    camera: {cuts: {1: null}}
  hard:
    frames: 280
    vars:
      x: {between: [0, 100]}
      budget: 22
      fifth: $frames // 5
      cuts: [{for_each: {cut: 4}, between: [($cut + 1) * $fifth - 15, ($cut + 1) * $fifth + 15]}]
      shirts: {shuffle: [red, yellow, green]}
      cloth: {red: '#d8302a', yellow: '#f5c02e', green: '#17a673'}
      wide: {between: [0.7, 0.8]}
      narrow: {between: [0.95, 1.1]}
      offs: [{for_each: {cut: 4}, between: [-50, 450]}]   # from the cyclist to the shot's middle
      halfway: $x + $frames // 2 * $speed
    texts:
      cyclist: the cyclist in the $shirts[0] shirt
      others: The other cyclists, and people on foot, are not tracked.
      shots: four hard cuts
    camera:
      moves: []
      cuts:
        - {frame: '$cuts[0]', zoom: $narrow, at: ['$x + $speed * $cuts[0] + $offs[0]', 450 + $lower]}
        - {frame: '$cuts[1]', zoom: $wide, at: ['$x + $speed * $cuts[1] + $offs[1]', 420 + $lower]}
        - {frame: '$cuts[2]', zoom: $narrow, at: ['$x + $speed * $cuts[2] + $offs[2]', 450 + $lower]}
        - {frame: '$cuts[3]', zoom: $wide, at: ['$x + $speed * $cuts[3] + $offs[3]', 420 + $lower]}
    actors:
      cyclist: {sprite: {shirt: '$cloth[$shirts[0]]', bike: '#3b4250', helmet: '#23262f'}}
    extras:
      +:
        - name: companion
          count: 2
          vars: {ahead: {between: [420 * $i - 300, 420 * $i - 120]}}
          sprite: {kind: cyclist, shirt: '$cloth[$shirts[$i + 1]]', bike: '#3b4250', helmet: '#23262f'}
          motion:
            kind: route
            route: {points: [[0, 470 + 27 * $i + $lower], [1280, 470 + 27 * $i + $lower]]}
            speed: {between: [0.85 * $speed, 1.15 * $speed], as: real}
            passes: {frame: $frames // 2, x: $halfway + $ahead}
    keyframes: {budget: $budget - 3}
    ranges: {frames: [240, 1000]}
    task: {checks: {keyframes: {keyframe_count: {at_most: $budget}}}}
