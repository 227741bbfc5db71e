defaults: [parts/task, _self_]
about: The camera zooms in on a building; size its box at the start, middle and end
instruction: >
  The camera zooms in on $building. Follow it as `building`, from its stone base to its top.
  $others Set its size at the start, $halfway and at the end.
texts:
  building: the tallest building of a village
  others: Houses and traffic are not tracked.
  halfway: halfway
salt: zoom
frames: 121
background: {kind: skyline}

vars:
  usual: 121
  x: {between: [180, 1100]}
  area: 0.25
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
  moves: &zooming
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
      route: {in_turn: $lanes}
      speed: 1.2
      passes: {frame: $last, x: {between: [$x - 280 + 90 * $i, $x - 170 + 90 * $i]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.9}

keyframes: {budget: 3, keep: [], at: [{event: clip, edge: middle}]}
task:
  version: 3
  difficulty: 3
  checks:
    - name: keyframes
      weight: 40
      keyframes_at: {events: [clip], within: 2, middle: 'max(0.2, 5 / $last)', iou: 0.5}
      one_track_each: {}
    - name: size
      weight: 30
      area: {frame: {event: clip, edge: middle}, within: $area}
      covered: {}
      keyframes_at: {frames: [$last], within: 2, iou: 0.85}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.65}, followed: {iou: $dip}}
  must_fail:
    - name: two keyframes
      fails: size
      corruptions: [{kind: drop_keys, actor: building, start: 1, end: $last - 1}]
    - name: one static box
      fails: accuracy
      corruptions:
        - {kind: truncate, actor: building, end: 0}
        - {kind: retime, actor: building, end: $last}

ranges:
  frames: [15, 100000]
  vars: {area: [0.1, 0.9]}

levels:
  easy:
    frames: 61
    vars: {area: 0.4, lens: 1.15, eye: 380, x: {between: [400, 880]}}
    task:
      checks:
        size: {keyframes_at: {iou: 0.7}}
        accuracy: {mean_iou: {at_least: 0.55}}
  hard:
    frames: 181
    vars:
      area: 0.2
      budget: 8
      fit: 0.75
      x: {between: [300, 980]}
      halfway_frame: $last // 2
      told: $halfway_frame + $tool_words.first_frame
    texts:
      building: the one building that shows whole on the last frame
      others: Nothing else is tracked.
      halfway: near frame $told
    camera: {shake: $px, moves: *zooming}
    extras:
      +:
        - name: neighbour
          count: 2
          vars: {away: {between: [230, 420]}}
          sprite: {kind: building, style: $style, height: {between: [$shape.low, $shape.high]}}
          at: [$x + $away * (2 * $i - 1), $ground]
    keyframes: {budget: $budget - 1, max_error: 3 * $px}
    ranges: {frames: [121, 3000]}
    task:
      checks:
        keyframes:
          keyframes_at: {frames: [$halfway_frame], middle: null}
          keyframe_count: {at_most: $budget}
        size: {keyframes_at: {iou: 0.93}}   # or one look at the middle would do
        accuracy: {mean_iou: {at_least: $fit}}
