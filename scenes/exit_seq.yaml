defaults: [parts/sentences, _self_]
about: Continue a person's track, and set it outside where they leave the picture
instruction: |
  A `person` track follows the person in the $coat coat for a while. Then it stops following, and
  its box hangs in the air. Continue that same track, with a tight box that includes any bag, for as
  long as any part of the person shows. At the picture's edge, box only the part that is inside the
  picture.

  Do not delete the part that is already drawn. Set the track outside on the first frame on which
  nothing of them shows, to within 5 frames, and leave it outside from there on. Nobody else is
  tracked.

  $stays_on $save
salt: exit
frames: 190
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  leaves: {between: [110, 166]}
  given: {between: [30, 55]}   # the last frame that the start has right
  pace: {between: [2.4, 3.1]}
  haste: {choice: [{between: [0.5, 0.7]}, {between: [1.25, 1.45]}]}   # soon after the given part
  halts: {between: [$given + 18, $leaves - 37]}
  y: {between: [530, 690]}
  coat: {choice: [red, yellow, green, purple]}
  cloth: {red: '#d8302a', yellow: '#f2be3a', green: '#2e9e5b', purple: '#8452d6'}

actors:
  - label: person
    sprite: {kind: person, top: coat, shirt: '$cloth[$coat]'}
    motion:
      kind: route
      route:
        points: [[750, {between: [540, 680]}], [1080, {between: [540, 680]}], [1400, $y]]
        radius: 300
      speed: $pace
      passes: {frame: $leaves, x: 1303}
      changes:
        - {frame: {between: [$given + 2, $given + 14]}, speed: $pace * $haste, over: 8}
        - {frame: $halts, speed: 0, over: 6}
        - {frame: {between: [$halts + 20, 'min($halts + 55, $leaves - 16)']}, speed: {between: [2.0, 4.2]}, over: 6}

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
      shift: [0, 26 * $i]
      reverse: $i == 1
      speed: {between: [1.9, 2.6]}
      passes: {x: {between: [80 + 420 * $i, 280 + 420 * $i]}}
  - name: cyclist
    sprite: cyclist
    motion:
      kind: route
      route: middle_left
      shift: [0, -50]
      speed: {between: [5.0, 6.0]}
      passes: {x: {between: [700, 1200]}}

requires:
  - {kind: apart}
  - {kind: events, event: exit, at_least: 1, start: $given + 40, end: $last - 20}
  - {kind: events, event: occluded, at_most: 0}

keyframes: {max_error: 7}
corruptions:
  - {kind: truncate, actor: person, end: $given}
  - {kind: missing_outside, actor: person}
task:
  version: 2
  difficulty: 3
  checks:
    - name: outside
      weight: 60
      mean_iou: &followed {at_least: 0.5, start: $given + 1, end: {event: exit, offset: -1}}
      ends: {within: 5}
      one_track_each: {}
      followed: {}
    - {name: gone, weight: 40, mean_iou: *followed, gone: {after: 5}}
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
