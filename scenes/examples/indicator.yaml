about: Track a car through a junction, and mark when its indicator blinks
instruction: >
  A junction is seen from above. Follow the dark blue car, labelled `car`, from the first frame to the
  last, with an upright box that is tight round it and its mirrors. Nothing else is tracked.


  Set the attribute `indicator` to the driver's `left` or `right` from the first frame of the first
  flash to the last frame of the last, also between flashes, with both ends right to within $within
  frames. Before and after, it is `off`.
salt: indicator
frames: 160
background: {kind: intersection, centre: [640, 360]}
camera: {at: [640, 360], zoom: 1.6}
labels: [{name: car, attributes: {indicator: ['off', left, right]}}]

vars:
  within: 3
  side: {choice: [left, right]}
  way:
    choice:
      - {left: west_north, right: west_south, other: south_north}
      - {left: east_south, right: east_north, other: north_south}
  arrives: {between: [32, 50]}   # at its stop line
  begins: {between: [5, $arrives]}
  ends: {between: [$arrives + 70, $last - 10]}
ranges: {vars: {within: [0, 10, whole]}}

actors:
  - label: car
    sprite: {kind: car, view: top, color: '#1c2f6b'}
    motion:
      kind: route
      route: $way[$side]
      speed: {between: [2.5, 2.8]}
      passes: {frame: $arrives}
    appearance:
      - {frame: $begins, sprite: {indicator: $side}, blink: 8}
      - {frame: $ends, sprite: {indicator: 'off'}}
    attributes: {indicator: {follows: indicator}}

extras:
  - name: other
    sprite: {kind: {choice: [car, van]}, view: top, color: {choice: [silver, gold, white]}}
    motion: {kind: route, route: $way.other, speed: 4.5, passes: {frame: -25}}

requires:
  - {kind: apart}
  - {kind: events, event: occluded, at_most: 0}
  - {kind: events, event: outside, at_most: 0}
keyframes: {max_error: 2}
task:
  version: 2
  checks:
    - {name: tracked, weight: 40, tracked: {}, followed: {}, upright: {}, mean_iou: {at_least: 0.7}}
    - {name: indicator, weight: 60, attribute: {name: indicator, within: $within}}
  must_fail:
    - name: switched off between two flashes
      fails: indicator
      corruptions:
        - {kind: set_attribute, actor: car, name: indicator, start: $begins + 8, end: $begins + 15}
