about: The camera zooms in on a building; size its box at the start, middle and end
instruction: |
  The camera zooms in on the tallest building of a village. Track it as one track labelled
  `building`, from the first frame to the last. The houses and the traffic are not tracked.

  Keep the box tight round the whole building, from its stone base to its very top, any ornament
  included and also where traffic hides it. Set its size with a keyframe on the first frame, one on
  the last (each within 2 frames) and one halfway, in the middle fifth of the clip. On the middle
  frame, its area must be right to within 25%. You may add more keyframes, but on no more than half
  of the frames.
salt: zoom
frames: 121
mirror: {choice: [false, true]}
background: {kind: skyline}

vars:
  x: {between: [180, 1100]}
  aim: $x - ($x - 640) / 14   # the building ends up nearer the middle, on its own side
  metres: {between: [17.0, 20.5]}

camera:
  at: [640, {between: [290, 430]}]
  moves:
    - frame: $last
      zoom: {between: [5.7, 6.2]}
      at: [{between: [$aim - 18, $aim + 18]}, $ground + 4 - 2.5 * $metres]

actors:
  - label: building
    sprite: {kind: building, style: {choice: [clock_tower, town_hall]}, height: $metres}
    at: [$x, $ground]

extras:
  - name: traffic
    count: 6
    vars: {lanes: [near_lane, far_lane]}
    sprite: {kind: {choice: [car, car, car, van]}}
    motion:
      kind: route
      route: $lanes[$i % 2]
      speed: 1.2
      passes: {frame: $last, x: {between: [$x - 280 + 90 * $i, $x - 170 + 90 * $i]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.9}

keyframes: {budget: 3, keep: [], at: [{event: clip, edge: middle}]}
task:
  difficulty: 3
  checks:
    - {name: keyframes, weight: 40, keyframes_at: {events: [clip], within: 2, middle: 0.2}, one_track_each: {}}
    - {name: size, weight: 30, area: {frame: {event: clip, edge: middle}, within: 0.25}, covered: {}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.65}}
  must_fail:
    - name: two keyframes
      fails: size
      corruptions: [{kind: drop_keys, actor: building, start: 1, end: $last - 1}]
    - name: one static box
      fails: accuracy
      corruptions: [{kind: truncate, actor: building, end: 0}, {kind: retime, actor: building, end: $last}]
