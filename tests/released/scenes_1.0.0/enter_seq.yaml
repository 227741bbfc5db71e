about: A deer enters around frame 80; start its track where it first appears
instruction: |
  A deer walks into the picture around frame 80. Find the first frame on which any part of it shows,
  to within 5 frames, and start a track labelled `animal` there. Follow it to the last frame.

  Keep the box tight round all of the deer that is inside the picture, with its legs and any antlers
  and without its shadow. The walker and the dog are not tracked.
salt: enter
frames: 200
mirror: {choice: [false, true]}
background: {kind: forest}

vars:
  about: {choice: [72, 88]}   # 6 to 10 frames from 80, so that copying the number fails
  enters: {between: [$about - 1, $about + 1]}
  size: {between: [0.9, 1.1]}
  pace: {between: [4.4, 5.2]}
  y: {between: [560, 700]}
  walkers: {between: [480, 1000]}

actors:
  - name: deer
    label: animal
    sprite: {kind: deer, size: $size}
    motion:
      kind: route
      route: {points: [[-100, $y], [120, $y], [600, {between: [560, 700]}]], radius: 300}
      speed: $pace
      passes: {frame: $enters, x: -70 * $size}   # its nose is at the edge
      changes: [{frame: {between: [112, 150]}, speed: {between: [1.8, 4.6]}, over: 15}]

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
  difficulty: 3
  checks:
    - name: entry
      weight: 40
      begins: {within: 5}
      mean_iou: {at_least: 0.3, start: {event: entry}, end: {event: entry, offset: 20}}
      one_track_each: {}
    - {name: accuracy, weight: 60, mean_iou: {at_least: 0.6, start: {event: entry}}}
  must_fail:
    - {name: from frame 80, fails: entry, corruptions: [{kind: retime, actor: deer, start: 80}]}
    - name: stopping halfway
      fails: accuracy
      corruptions: [{kind: truncate, actor: deer, end: ($enters + $last) // 2}]
