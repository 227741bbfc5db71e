defaults: [parts/sentences, _self_]
about: A car pulls in, waits and drives on; set its `moving` checkbox
instruction: |
  Track the $paint car, as one track labelled `car`, from the first frame to the last. No other
  vehicle is tracked. Keep the box tight round all of the car that is inside the picture, including
  any part that is hidden.

  The car pulls in at the curb, stands still for a while and drives on. Its checkbox `moving` must
  be off on the frames on which it stands still, and on for all others, however slowly it moves.
  Each end of that interval must be right to within 5 frames.

  $stays_on $track_mode
salt: park
frames: 270
mirror: {choice: [false, true]}
background: {kind: street}

vars:
  paint: {choice: [red, orange]}
  paints: {red: '#d8302a', orange: '#f0801e'}
  x: {between: [690, 760]}
  stops: {between: [35, 130]}
  leaves: {between: [$stops + 34, $frames - 25]}
  slows: {between: [4, $stops - 16]}   # the frame on which it starts to brake

actors:
  - label: car
    sprite: {kind: car, color: '$paints[$paint]'}
    attributes: {moving: {when: moving}}
    motion:
      kind: route
      route:
        points: [[1500, $far_lane], [$x + 260, $far_lane], [$x + 40, $parking], [$x - 40, $parking],
                 [$x - 260, $far_lane], [-200, $far_lane]]
        radius: 250
      speed: {between: [3.0, 'min(440 / $stops + 1.5, 7.5)']}
      passes: {frame: $stops + 2, x: $x}
      changes:
        - {frame: $slows, speed: {between: [1.8, 3.2]}, over: 12}
        - {frame: $stops, speed: 0, over: 2}
        - {frame: $leaves, speed: 2.4, over: 2}
        - {frame: $leaves + 4, speed: {between: [2.6, 'min(640 / ($frames - $leaves), 7.5)']}, over: 25}

extras:
  - name: parked
    count: 2
    sprite: car
    facing: left
    at: [145 + 1130 * $i, $parking]
  - name: traffic
    count: 2
    sprite: car
    motion:
      kind: route
      route: near_lane
      speed: 7.5
      passes: {frame: {between: [25 + 135 * $i, 100 + 135 * $i]}, x: 640}
  - name: walker
    count: 2
    sprite: person
    motion:
      kind: route
      route: far_pavement_right
      shift: [0, 14 * $i - 2]
      reverse: $i == 1
      speed: {between: [1.6, 2.1]}
      passes: {frame: $frames // 2, x: {between: [250, 1030]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.6}
  - {kind: events, event: stop, at_least: 1, at_most: 1, lasting: 30}

keyframes: {max_error: 3}
task:
  version: 2
  difficulty: 3
  checks:
    - {name: present, weight: 40, tracked: {}, mean_iou: {at_least: 0.6}, followed: {iou: 0.6}}
    - {name: moving, weight: 60, interval: {flag: moving, value: false, within: 5}}
  must_fail:
    - name: inverted
      fails: moving
      corruptions: [{kind: set_flag, actor: car, flag: moving, value: inverted}]
