defaults: [parts/sentences, _self_]
about: A deer enters around frame 80; start its track where it first appears
instruction: |
  A deer walks into the picture around frame 80. Find the first frame on which any part of it shows,
  to within 5 frames, and start a track labelled `animal` there. Follow it to the last frame.

  Keep the box tight round all of the deer that is inside the picture, with its legs and any antlers
  and without its shadow. The walker and the dog are not tracked.

  $stays_on $track_mode
salt: enter
frames: 200
mirror: {choice: [false, true]}
background: {kind: forest}

vars:
  about: {choice: [72, 88]}   # 6 to 10 frames from 80, so that copying the number fails
  enters: {between: [$about - 1, $about + 1]}
  size: {between: [0.9, 1.1]}
  pace: {between: [4.2, 7.0]}
  y: {between: [560, 700]}
  halts: {between: [$enters + 22, $enters + 50]}
  goes: {between: [$halts + 14, $halts + 50]}
  walkers: {between: [480, 1000]}

actors:
  - name: deer
    label: animal
    sprite: {kind: deer, size: $size}
    motion:
      kind: route
      route: {points: [[-100, $y], [120, $y], [420, {between: [550, 705]}], [1100, {between: [560, 700]}]], radius: 300}
      speed: $pace
      passes: {frame: $enters, x: -70 * $size}   # its nose is at the edge
      changes:
        - {frame: $halts, speed: {choice: [0, {between: [1.2, 2.4]}]}, over: 10}
        - {frame: $goes, speed: {between: [2.0, 9.0]}, over: 10}

extras:
  - name: walker   # on the trail, leaving by the other side
    count: 2
    vars: {kinds: [person, dog]}
    sprite: {kind: '$kinds[$i]'}
    motion: {kind: route, route: back_right, speed: 2.4, passes: {x: $walkers + 100 * $i}}

requires:
  - {kind: apart}
  - {kind: events, event: entry, at_least: 1, start: $about - 2, end: $about + 2}

keyframes: {max_error: 7}
task:
  version: 2
  difficulty: 3
  checks:
    - name: entry
      weight: 40
      begins: {within: 5}
      mean_iou: {at_least: 0.3, start: {event: entry}, end: {event: entry, offset: 20}}
      one_track_each: {}
    - {name: accuracy, weight: 60, mean_iou: {at_least: 0.6, start: {event: entry}}, followed: {}}
  must_fail:
    - {name: from frame 80, fails: entry, corruptions: [{kind: retime, actor: deer, start: 80}]}
    - name: stopping halfway
      fails: accuracy
      corruptions: [{kind: truncate, actor: deer, end: ($enters + $last) // 2}]
