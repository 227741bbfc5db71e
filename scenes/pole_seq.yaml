defaults: [parts/task, parts/road, _self_, parts/oncoming, parts/pavement]
about: A car passes behind a pole; set the occluded flag while it does
instruction: >
  Follow $car, with the label `car`. No other vehicle is tracked. The car passes behind $poles in
  the foreground, and nothing else covers it.
texts:
  car: the $paint car
  poles: the wooden pole
salt: pole
frames: 200

vars:
  usual: 200
  paint: {choice: [red, orange]}
  paints: {red: '#d8302a', orange: '#f0801e'}
  pace: {between: [3.2, 4.6]}
  middle: {between: [570, 710]}   # where the car would be at mid-clip, at an even pace
  behind: {between: [$frames // 5, $frames * 4 // 5]}
  pole: $middle + ($behind - $frames // 2) * $pace * $tempo
  slack: 3
  oncoming: round(2 * $stretch)
  bystanders: 1

actors:
  - label: car
    sprite: {kind: car, color: '$paints[$paint]'}
    motion:
      kind: route
      route: near_lane
      speed: $pace * $tempo
      passes: {frame: $behind, x: $pole}
      changes:
        - frame: {between: [5, $frames // 3]}
          speed: &pace {between: [2.8 * $tempo, 6 * $tempo], as: real}
          over: 20
        - {frame: {between: [$frames // 2, $frames * 4 // 5]}, speed: *pace, over: 20}

extras:
  - name: pole
    sprite: &pole {kind: pole, style: utility, width: 0.36, height: 8}
    at: [$pole, $near_pavement - 10]
  - name: parked
    count: 2
    sprite: car
    facing: left
    at: [{choice: [145 + 580 * $i, 435 + 580 * $i]}, $parking]

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.85}
  - {kind: events, event: occluded, at_most: 1}
  - {kind: events, event: occluded, at_least: 1, lasting: 15, start: 8, end: $last - 8}

task:
  version: 3
  difficulty: 3
  checks:
    - name: present
      weight: 40
      tracked: {}
      mean_iou: {at_least: $fit}
      followed: {iou: $dip}
    - {name: occluded, weight: 60, interval: {flag: occluded, within: $slack}}
  must_fail:
    - name: always occluded
      fails: occluded
      corruptions: [{kind: set_flag, actor: car, flag: occluded, value: true}]

ranges:
  frames: [92, 1000]
  vars: {slack: [0, 15, whole]}

levels:
  easy:
    frames: 100
    vars:
      slack: 5
      pace: {between: [5.0, 6.0]}
      behind: {between: [$frames * 2 // 5, $frames * 3 // 5]}
      bystanders: 0
      oncoming: 0
    actors: {car: {motion: {changes: null}}}
  hard:
    frames: 270
    vars: {slack: 2, behind: {between: [$frames // 5, $frames // 2]}, bystanders: 4}
    texts:
      car: the $paint car that drives on the near side of the road
      poles: wooden poles
    extras:
      oncoming: {sprite: {color: '$paints[$paint]'}}
      +:
        - name: second_pole
          sprite: *pole
          at: [{between: [$pole + 330, $pole + 480]}, $near_pavement - 10]
    requires: {2: {at_most: 2}, 3: {at_least: 2}}
    ranges: {frames: [240, 1000]}
