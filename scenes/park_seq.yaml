defaults: [parts/task, _self_, parts/pavement]
about: A car pulls in, waits and drives on; set its `moving` checkbox
instruction: >
  Follow $car, with the label `car`. No other vehicle is tracked. $story Its checkbox `moving` must
  be off while it stands still on the street, and on otherwise, however slowly it moves and whatever
  the camera does.
texts:
  car: the $paint car
  story: The car pulls in at the curb, stands still for a while and drives on.
salt: park
frames: 270
background: {kind: street}

vars:
  usual: 270
  dip: $fit
  paint: {choice: [red, orange]}
  paints: {red: '#d8302a', orange: '#f0801e'}
  x: {between: [690, 760]}
  slack: 5
  bystanders: 2
  stops: {between: [35, 'min(130, $frames - 70)']}
  leaves: {between: ['max($stops + 34, $frames - 235)', $frames - 25]}
  slows: {between: [4, $stops - 16]}   # the frame on which it starts to brake

actors:
  - label: car
    sprite: {kind: car, color: '$paints[$paint]'}
    attributes: {moving: {when: moving}}
    motion:
      kind: route
      route:
        points: [[1700, $far_lane], [$x + 260, $far_lane], [$x + 40, $parking], [$x - 40, $parking],
                 [$x - 260, $far_lane], [-200, $far_lane]]
        radius: 250
      speed: {between: [3.0, 'min(($right - 840) / $stops + 1.5, 7.5)']}
      passes: {frame: $stops + 2, x: $x}
      changes:
        - &slows {frame: $slows, speed: {between: [1.8, 3.2]}, over: 12}
        - &stops {frame: $stops, speed: 0, over: 2}
        - &leaves {frame: $leaves, speed: 2.4, over: 2}
        - &onward
          frame: $leaves + 4
          speed: {between: [2.6, 'min(max((640 - $left) / ($frames - $leaves), 2.7), 7.5)']}
          over: 25

extras:
  - name: parked
    count: 2
    sprite: car
    facing: left
    at: [145 + 1130 * $i, $parking]
  - name: traffic
    count: max(round(2 * $stretch), 1)
    vars: {turn: $frames / $count}
    sprite: car
    motion:
      kind: route
      route: near_lane
      speed: 7.5
      passes: {frame: {between: [round($turn * ($i + 0.2)), round($turn * ($i + 0.7))]}, x: 640}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.6}
  - {kind: events, event: stop, at_least: 1, at_most: 1, lasting: 30}

keyframes: {max_error: 3 * $pixel}
task:
  version: 3
  difficulty: 3
  checks:
    - name: present
      weight: 40
      tracked: {}
      mean_iou: {at_least: $fit}
      followed: {iou: $dip}
    - name: moving
      weight: 60
      interval: {flag: moving, value: false, within: $slack}
      needs: [present]   # a still box is on the car for as long as it stands
  must_fail:
    - name: inverted
      fails: moving
      corruptions: [{kind: set_flag, actor: car, flag: moving, value: inverted}]

ranges:
  frames: [120, 1000]
  vars: {slack: [0, 20, whole]}

levels:
  easy:
    frames: 130
    vars:
      slack: 7
      stops: {between: [30, 45]}
      leaves: {between: ['max($stops + 34, $frames - 60)', $frames - 25]}
      bystanders: 0
    extras: {traffic: null}
  hard:
    frames: 350
    vars:
      slack: 3
      eye: 345
      bystanders: 4
      stops: {between: [50, 130]}
      creeps: {between: [$stops + 25, $stops + 70]}
      halts: {between: [$creeps + 14, $creeps + 20]}
      leaves: {between: ['max($halts + 25, $frames - 200)', $frames - 40]}
    texts:
      car: the $paint car that pulls in at the curb
      story: That car stops, edges forward, stops again and drives on.
    actors:
      car:
        motion:
          passes: {x: $x + 20}
          changes:
            - *slows
            - *stops
            - {frame: $creeps, speed: 2.4, over: 2}
            - {frame: $halts, speed: 0, over: 2}
            - *leaves
            - *onward
    extras:
      parked: {at: [45 + 1330 * $i, $parking], sprite: {color: '$paints[$paint]'}}
      traffic: {sprite: {color: '$paints[$paint]'}}
    requires: {events: {at_least: 2, at_most: 2, lasting: 20}}
    ranges: {frames: [300, 1000]}
