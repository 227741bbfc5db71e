defaults: [parts/sentences, _self_]
about: The camera zooms in on a building; size its box at the start, middle and end
instruction: |
  The camera zooms in on the tallest building of a village. Track it as one track labelled
  `building`, from the first frame to the last. The houses and the traffic are not tracked.

  Keep the box tight round the whole building, from its stone base to its very top, any ornament
  included and also where traffic hides it. Set its size with a keyframe on the first frame, one on
  the last (each within 2 frames) and one halfway, in the middle fifth of the clip. Check the middle
  frame: its area must be right to within 25%. You may add more keyframes, but on no more than half
  of the frames.

  $stays_on $track_mode
salt: zoom
frames: 121
mirror: {choice: [false, true]}
background: {kind: skyline}

vars:
  x: {between: [180, 1100]}
  style: {choice: [clock_tower, town_hall]}
  shapes:   # its height, its half width over that, and how far it may cross the picture
    clock_tower: {low: 17.0, high: 20.5, half: 0.19, reach: 340}
    town_hall: {low: 12.0, high: 14.5, half: 0.48, reach: 560}
  shape: $shapes[$style]
  metres: {between: [$shape.low, $shape.high]}
  zoom: {between: [5.6, 6.3]}
  # How far the building can end up from the picture's middle, at 5 px a metre, and still show whole.
  room: [625 - 5 * $metres * $shape.half * $zoom, 'max(345 - 2.5 * $metres * $zoom, 0)']
  ends_at:
    - {between: ['max($x - 640 - $shape.reach, -$room[0])', 'min($x - 640 + $shape.reach, $room[0])']}
    - {between: ['-$room[1]', '$room[1]']}
  aim: $x - $ends_at[0] / $zoom
camera:
  at: [640, {between: [290, 430]}]
  moves:
    - frame: $last
      zoom: $zoom
      at: [$aim, '$ground - 2.5 * $metres - $ends_at[1] / $zoom']
actors:
  - label: building
    sprite: {kind: building, style: $style, height: $metres}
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
  version: 2
  difficulty: 3
  checks:
    - {name: keyframes, weight: 40, keyframes_at: {events: [clip], within: 2, middle: 0.2, iou: 0.5}, one_track_each: {}}
    - name: size
      weight: 30
      area: {frame: {event: clip, edge: middle}, within: 0.25}
      covered: {}
      keyframes_at: {frames: [$last], within: 2, iou: 0.8}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.65}}
  must_fail:
    - name: two keyframes
      fails: size
      corruptions: [{kind: drop_keys, actor: building, start: 1, end: $last - 1}]
    - name: one static box
      fails: accuracy
      corruptions: [{kind: truncate, actor: building, end: 0}, {kind: retime, actor: building, end: $last}]
