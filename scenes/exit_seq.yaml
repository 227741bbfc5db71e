defaults: [parts/task, parts/open_ground, _self_]
about: Continue a person's track, and set it outside where they leave the picture
instruction: >
  A `person` $tool_words.track follows $person for a while, but from frame $hangs on its box hangs
  in the air. Continue that same $tool_words.track until the person has left, with any bag inside
  the box. Keep the part that is already drawn. Nobody else is tracked.
texts:
  person: the person in the $coat coat
salt: exit
frames: 190

vars:
  hangs: $given + 1 + $tool_words.first_frame
  usual: 190
  dip: $fit
  slack: 5
  story: min($stretch, 1.5)   # a longer walk would begin outside the picture
  leaves: {between: [round(110 * $story), round(166 * $story)]}
  edge: 640 + 640 * $view + $pan * (2 * $leaves / $last - 1)   # of the picture, as they leave
  soonest: min(30, $leaves - 60)
  # the last frame that the start has right
  given: {between: [$soonest, 'max(min(55, $leaves - 75), $soonest)']}
  least: 0.5
  pace: {between: [2.4, 3.1]}
  haste: {choice: [{between: [0.5, 0.7]}, {between: [1.25, 1.45]}]}   # soon after the given part
  halts: {between: [$given + 18, $leaves - 37]}
  # Never halfway, here and in the last speed, so that an average of other seeds fits none.
  y: {choice: [{between: [530 + $lower, 565 + $lower]}, {between: [655 + $lower, 690 + $lower]}]}
  coat: {choice: [red, yellow, green, purple]}
  cloth: {red: '#d8302a', yellow: '#f2be3a', green: '#2e9e5b', purple: '#8452d6'}

actors:
  - label: person
    sprite: {kind: person, top: coat, shirt: '$cloth[$coat]'}
    motion:
      kind: route
      route:
        points:
          - [$edge - 530, &row {between: [540 + $lower, 680 + $lower]}]
          - [$edge - 200, *row]
          - [$edge + 120, $y]
        radius: 300
      speed: $pace
      passes: {frame: $leaves, x: $edge + 23}
      changes:
        - {frame: {between: [$given + 2, $given + 14]}, speed: $pace * $haste, over: 8}
        - {frame: $halts, speed: 0, over: 6}
        - frame: {between: [$halts + 20, 'min($halts + 55, $leaves - 16)']}
          speed: {choice: [{between: [1.8, 2.4]}, {between: [4.0, 4.8]}]}
          over: 6

extras:
  - name: passer
    count: 3
    sprite:
      kind: person
      top: {choice: [tshirt, sweater, jacket]}
      shirt: {choice: ['#2f7fd6', '#3d55b8', '#17a2a8', '#e36a9c']}
    motion:
      kind: route
      route: back_right
      shift: [0, {in_turn: [0, 26, 52]}]
      reverse: {in_turn: [false, true, false]}
      speed: {between: {in_turn: [[2.0, 2.1], [2.2, 2.3], [2.4, 2.5]]}}
      passes: {x: {between: [1260 * ($i + 0.2) / $count, 1260 * ($i + 0.7) / $count]}}
  - name: cyclist
    sprite: cyclist
    motion:
      kind: route
      route: {points: [[1280, 490 + $lower], [0, 490 + $lower]]}
      speed: {between: [5.0, 6.0]}
      passes: {x: {between: [700, 1200]}}

requires:
  - {kind: apart}
  - {kind: events, event: exit, at_least: 1, start: $given + 40, end: $last - 20}
  - {kind: events, event: occluded, at_most: 0}

keyframes: {max_error: 7 * $pixel}
corruptions:
  - {kind: truncate, actor: person, end: $given}
  - {kind: missing_outside, actor: person}
task:
  version: 3
  difficulty: 3
  waives: [on_time]   # one end has a check of its own, and `followed` sees to the other
  checks:
    - name: outside
      weight: 60
      mean_iou: &followed {at_least: $least, start: $given + 1, end: {event: exit, offset: -1}}
      ends: {within: $slack}
      one_track_each: {}
      followed: {iou: $dip, missing: 'max($slack, 5)'}
    - name: gone
      weight: 40
      mean_iou: *followed
      gone: {after: &late 'max($slack, 5)'}
      closed: {within: *late}
  must_fail:
    - name: straight on to the exit
      fails: outside
      corruptions: [{kind: drop_keys, actor: person, start: $given + 1, end: {event: exit, offset: -15}}]
    - name: the given part deleted
      fails: outside
      corruptions: [{kind: truncate, actor: person, start: $given + 1}]
    - name: the flag set without continuing the track
      fails: outside
      corruptions:
        - {kind: truncate, actor: person, end: $given}
        - {kind: retime, actor: person, end: {event: exit, offset: -1}}

ranges:
  frames: [126, 100000]
  vars: {slack: [0, 20, whole]}

levels:
  standard:   # a long way to go, since a box that hardly moves can be guessed
    vars: {leaves: {between: [round(130 * $story), round(166 * $story)]}, pace: {between: [2.8, 3.4]}}
  easy:
    frames: 120
    vars: {slack: 7, least: 0.4, leaves: {between: [80, 95]}}
    extras: {passer: {count: 1}, cyclist: null}
    ranges: {frames: [120, 3000]}
  hard:
    frames: 260
    vars: {slack: 3, least: $fit, y: {between: [560 + $lower, 690 + $lower]}}
    texts: {person: one of several people in $coat coats}
    actors:   # briskly, so that no faint sliver lingers at the edge
      person: {motion: {changes: {2: {speed: {between: [3.8, 4.8]}}}}}
    extras:
      passer: {count: 4}
      cyclist: null
      +:
        - name: double   # on either side of the path, and leaving the same way
          count: 2
          vars: {row: 490 + 345 * $i + $lower * (1 - $i / 2)}
          sprite: {kind: person, top: coat, shirt: '$cloth[$coat]'}
          motion:
            kind: route
            route: {points: [[0, $row], [1280, $row]]}
            speed: {between: [2.2, 3.0]}
            passes: {frame: {between: [$leaves - 50, $leaves + 50]}, x: $edge + 23}
    requires: {2: null, +: [{kind: visible, at_least: 0.8, end: $leaves - 25}]}
    ranges: {frames: [200, 3000]}
