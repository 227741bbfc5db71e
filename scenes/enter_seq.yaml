defaults: [parts/task, _self_]
about: A deer enters part of the way through; start its track where it first appears
instruction: >
  $story Follow it from its first appearance to the last frame, legs and any antlers included, with
  the label `animal`. $others
texts:
  story: A deer walks into the picture around frame $hint.
  others: The walker and the dog are not tracked.
salt: enter
frames: 200
background: {kind: forest}

vars:
  usual: 200
  slack: 5
  near: 80
  miss: $slack + 3   # the hint is so far off, that copying it fails
  about: {choice: [$near - $miss, $near + $miss]}
  enters: {between: [$about - 1, $about + 1]}
  hint: $near if abs(abs($enters - $near) - $miss) <= 1 else $enters + $miss
  size: {between: [0.9, 1.1]}
  pace: {between: [4.2, 7.0]}
  y: {between: [560, 700]}
  halts: {between: [$enters + 22, 'min($enters + 50, $last - 15)']}
  goes: {between: [$halts + 14, 'min($halts + 50, $last)']}
  dawdles: min(($usual * $view - 122) / max($frames - $enters - 50, 1), 1)   # so that it stays in view
  edge: 640 - 640 * $view + $pan * (2 * $enters / $last - 1)   # of the picture, as it enters
  walkers: {between: [480, 1000]}

actors:
  - name: deer
    label: animal
    sprite: {kind: deer, size: $size}
    motion:
      kind: route
      route:
        points: [[-400, $y], [120, $y], [420, {between: [550, 705]}], [1100, {between: [560, 700]}]]
        radius: 300
      speed: $pace
      passes: {frame: $enters, x: $edge - 70 * $size}   # its nose is at the edge
      changes:
        - {frame: $halts, speed: {choice: [0, {between: [1.2, 2.4]}]}, over: 10}
        - {frame: $goes, speed: {between: [2 * $dawdles, 9 * $dawdles], as: real}, over: 10}

extras:
  - name: walker   # on the trail, leaving by the other side
    count: 2
    vars: {kinds: [person, dog]}
    sprite: {kind: {in_turn: $kinds}}
    motion: {kind: route, route: back_right, speed: 2.4, passes: {x: $walkers + 100 * $i}}

requires:
  - {kind: apart}
  - {kind: events, event: entry, at_least: 1, start: $enters - 2, end: $enters + 2}
  - {kind: events, event: exit, at_most: 0}

keyframes: {max_error: 7 * $pixel}
task:
  version: 3
  difficulty: 3
  waives: [on_time]   # one end has a check of its own, and `followed` sees to the other
  checks:
    - name: entry
      weight: 40
      begins: {within: $slack}
      mean_iou: {at_least: 0.3, start: {event: entry}, end: {event: entry, offset: 20}}
      one_track_each: {}
    - name: accuracy
      weight: 60
      mean_iou: {at_least: $fit, start: {event: entry}}
      followed: {iou: $dip, missing: 'max($slack, 5)'}
  must_fail:
    - {name: from the hint, fails: entry, corruptions: [{kind: retime, actor: deer, start: $hint}]}
    - name: stopping halfway
      fails: accuracy
      corruptions: [{kind: truncate, actor: deer, end: ($enters + $last) // 2}]

ranges:
  frames: [127, 1000]
  vars:
    slack: [0, 10, whole]
    enters: [3, $frames - 38, whole]

levels:
  easy:
    frames: 110
    vars: {slack: 7, near: 35, pace: {between: [4.2, 5.5]}, y: {between: [560, 680]}}
    texts: {others: Nothing else is tracked.}
    actors: {deer: {motion: {changes: {0: {speed: {between: [2.5, 3.5]}}}}}}
    extras: {walker: null}
    ranges: {frames: [110, 1000]}
  hard:
    frames: 260
    background: {choice: [forest, forest, {kind: plaza, behind: park}]}
    vars:
      slack: 2
      about: {between: [40, 130]}
      size: {between: [0.75, 0.95]}
      pace: {between: [5.0, 7.0]}
      y: {between: [620, 740]}
    texts:
      story: Some deer are in the picture from the start, and at some time another walks in.
      others: The other deer, the walker and the dog are not tracked.
    extras:
      +:
        - name: grazer
          count: 2
          vars: {x: {between: [700 * $i - 20, 700 * $i + 350]}}
          sprite: {kind: deer, size: {between: [0.75, 0.95]}}
          motion:
            kind: path
            points:
              - {at: [$x, 528], wait: {between: [10, 120]}}
              - {at: [$x + 220, 528]}
    ranges: {frames: [200, 1000]}
