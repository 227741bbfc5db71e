defaults: [parts/sentences, _self_]
about: The camera zooms in on a building; size its box at the start, middle and end
instruction: |
  The camera zooms in on the tallest building of a village. Track it as one track labelled
  `building`, from the first frame to the last. The houses and the traffic are not tracked.

  Keep the box tight round the whole building, from its stone base to its very top, any ornament
  included and also where traffic hides it. Set its size with a keyframe on the first frame, one on
  the last (each within 2 frames) and one halfway, in the middle fifth of the clip. On the middle
  frame, its area must be right to within 25%. You may add more keyframes, but on no more than half
  of the frames.

  $track_mode
salt: zoom
frames: 121
mirror: {choice: [false, true]}
background: {kind: skyline}

vars:
  x: {between: [180, 1100]}
  style: {choice: [clock_tower, town_hall]}
  shapes: {clock_tower: {low: 16.5, high: 20.5, half: 0.19}, town_hall: {low: 12.0, high: 14.5, half: 0.48}}
  metres: {between: ['$shapes[$style].low', '$shapes[$style].high']}
  zoom: {between: [5.6, 6.4]}
  # How far the camera can end up from the building, at 5 px a metre, and still show all of it.
  room: ['625 / $zoom - 5 * $metres * $shapes[$style].half', 'max(345 / $zoom - 2.5 * $metres, 0)']
  aim: {between: ['$x - $room[0]', '$x + $room[0]']}
camera:
  at: [640, {between: [290, 430]}]
  moves:
    - frame: $last
      zoom: $zoom
      at: [$aim, {between: ['$ground - 2.5 * $metres - $room[1]', '$ground - 2.5 * $metres + $room[1]']}]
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
    - {name: keyframes, weight: 40, keyframes_at: {events: [clip], within: 2, middle: 0.2}, one_track_each: {}}
    - name: size
      weight: 30
      area: {frame: {event: clip, edge: middle}, within: 0.25}
      covered: {}
      keyframes_at: {frames: [$last], within: 2, iou: 0.75}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.65}}
  must_fail:
    - name: two keyframes
      fails: size
      corruptions: [{kind: drop_keys, actor: building, start: 1, end: $last - 1}]
    - name: one static box
      fails: accuracy
      corruptions: [{kind: truncate, actor: building, end: 0}, {kind: retime, actor: building, end: $last}]
