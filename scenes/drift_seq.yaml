defaults: [parts/task, parts/open_ground, _self_, parts/strollers]
about: An automatic track drifts off a dog for some frames; correct it there
instruction: >
  A tracker has followed $dog, with the label `dog`, but its box drifts off in frames $told[0] to
  $told[1]. Correct it there, with legs and tail inside the box. The dog does not run straight, so
  look at the frames between your keyframes. The rest is good. $others
texts:
  dog: the dog
  others: People are not tracked.
salt: drift
frames: 200

vars:
  told: [$from + $tool_words.first_frame, $to + $tool_words.first_frame]
  usual: 200
  more: max($frames - round($usual * $view), 0)   # the camera follows the dog for these frames first
  from: min(120 + $more, $frames - 55)
  to: $from + 30
  x: {between: [720, 870]}   # in the middle of the window
  y: {between: [570 + $lower, 640 + $lower]}
  pace: {between: [3.3, 3.9]}
  way: {choice: [1, -1]}
  swerve: {between: [14.0, 46]}
  bystanders: {between: [2, 4]}
  astray: [{between: [-95, -75]}, {choice: [{between: [-70, -50]}, {between: [50, 70]}]}]
  least: 0.5
  third: ($to - $from) // 3
  half: 11 * $third   # of the way across the window
  start: $x - $half - ($from - 1) * $pace
  end: $x + $half + 15 + ($last - $to - 1) * $pace

camera:
  at: [640 - $more * $pace, 360]
  moves: [{frame: $more, at: [640, 360]}]

actors:
  - label: dog
    sprite: {kind: dog, size: {between: [0.9, 1.05]}}
    motion:
      kind: path
      smooth: true
      # It darts about in the window. Each end of the dart is pinned to a straight stretch, so
      # that the boxes outside the window say nothing of it.
      points:
        - &first {at: [$start, {between: [540 + $lower, 680 + $lower]}]}
        - &second
          frame: {between: [$from // 3, $from * 7 // 12]}
          at: [$start + $from * 11 // 24 * $pace, {between: [$y - 40, $y + 40]}]
        - &third {frame: $from - 15, at: [$x - $half - 15 - 14 * $pace, $y]}
        - &before {frame: $from - 1, at: [$x - $half, $y]}
        - &into {frame: $from, at: [$x - $half + 6, $y]}
        - frame: {between: [$from + $third - 2, $from + $third + 1]}
          at: [{between: [$x - $half + 34, $x - 8]}, $y + $way * $swerve]
        - frame: {between: [$to - $third - 1, $to - $third + 2]}
          at: [{between: [$x + 8, $x + $half - 34]}, {between: [$y - 46, $y + 46]}]
        - &out {frame: $to, at: [$x + $half - 6, $y]}
        - &after {frame: $to + 1, at: [$x + $half, $y]}
        - &onward {frame: $to + 15, at: [$x + $half + 15 + 14 * $pace, $y]}
        - &last {at: [$end, {between: [$y - 30, $y + 30]}]}

requires:
  - {kind: apart}
  - {kind: visible}
  - {kind: events, event: turn, at_most: 0}

keyframes: {max_error: 5 * $pixel}
corruptions:
  - kind: drift
    actor: dog
    start: $from
    end: $to
    lost: true
    offset: ['$pixel * $astray[0]', '$pixel * $astray[1]']
task:
  version: 3
  difficulty: 4
  checks:
    - {name: accuracy, weight: 50, mean_iou: {at_least: $fit, start: $from, end: $to}, one_track_each: {}}
    - {name: smooth, weight: 30, min_iou: {at_least: $least, start: $from, end: $to}}
    - name: untouched
      weight: 20
      improved: {by: 0.1, start: $from, end: $to, start_at_most: 0.35}
      unchanged: {within: 0.5, outside: {start: $from, end: $to}}
  must_fail:
    - name: only deleting keyframes
      fails: accuracy
      corruptions: [{kind: drop_keys, actor: dog, start: $from, end: $to}]

ranges:
  frames: [100, 1000]

levels:
  easy:
    frames: 100
    vars:
      from: 45 + $more
      to: $from + 24
      x: {between: [600, 700]}
      least: 0.4
      bystanders: 1
      swerve: {between: [36.0, 46]}
    camera: {at: [640 - $more * $pace, $eye], moves: [{frame: $more, at: [640, $eye]}]}
  hard:
    frames: 260
    vars:
      from: {between: [$frames - 135, $frames - 95]}
      to: $from + 48
      least: 0.55
      bystanders: 5
      fur: {choice: ['#b9793f', '#7a4a2a', '#33302e']}
    texts:
      dog: one of several dogs
      others: The other dogs, and the people, are not tracked.
    camera:
      at: [640 - $pan - $more * $pace, $eye + $lower / 2]
      moves: [{frame: '$from if $more else $last', at: [640 + $pan, $eye + $lower / 2]}]
    actors:
      dog:
        sprite: {color: $fur}
        motion:
          points:
            - *first
            - *second
            - *third
            - *before
            - *into
            - frame: {between: [$from + 10, $from + 14]}
              at: [{between: [$x - 130, $x - 60]}, $y + $way * $swerve]
            - frame: {between: [$from + 22, $from + 26]}
              at: [{between: [$x - 30, $x + 30]}, {between: [$y - 46, $y + 46]}]
            - frame: {between: [$from + 34, $from + 38]}
              at: [{between: [$x + 60, $x + 130]}, {between: [$y - 46, $y + 46]}]
            - *out
            - *after
            - *onward
            - *last
    extras:
      +:
        - name: playmate   # on either side, and level with it in the window
          count: 2
          vars: {row: $y - 92 + 200 * $i}
          sprite: {kind: dog, color: $fur}
          motion:
            kind: route
            route: {points: [[0, $row], [1280, $row]]}
            speed: {between: [3.2, 4.8]}
            passes: {frame: $from + 24, x: {between: [$x - 120, $x + 60]}}
    keyframes: {max_error: 3 * $px}
    ranges: {frames: [220, 700]}
