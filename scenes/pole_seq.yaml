defaults: [parts/sentences, _self_]
about: A car passes behind a pole; set the occluded flag while it does
instruction: |
  Track the $paint car, as one track labelled `car`, from the first frame to the last. No other
  vehicle is tracked. Keep the box tight round all of the car that is inside the picture, including
  any part that is hidden.

  The car passes behind the wooden pole in the foreground. Switch the track's occluded flag on for
  just the frames on which the pole covers any part of the car, and keep it off on all others. Each
  end of that interval must be right to within 3 frames.

  $stays_on $track_mode
salt: pole
frames: 200
mirror: {choice: [false, true]}
background: {kind: street}

vars:
  paint: {choice: [red, orange]}
  paints: {red: '#d8302a', orange: '#f0801e'}
  pace: {between: [3.2, 4.6]}
  middle: {between: [570, 710]}   # where the car would be at mid-clip, at an even pace
  behind: {between: [$frames // 5, $frames * 4 // 5]}

actors:
  - label: car
    sprite: {kind: car, color: '$paints[$paint]'}
    motion:
      kind: route
      route: near_lane
      speed: $pace
      passes: {frame: $behind, x: $middle + ($behind - $frames // 2) * $pace}
      changes:
        - {frame: {between: [5, $frames // 3]}, speed: {between: [2.8, 6.0]}, over: 20}
        - {frame: {between: [$frames // 2, $frames * 4 // 5]}, speed: {between: [2.8, 6.0]}, over: 20}

extras:
  - name: pole
    sprite: {kind: pole, style: utility, width: 0.36, height: 8}
    at: [$middle + ($behind - $frames // 2) * $pace, $near_pavement - 10]
  - name: oncoming
    count: 2
    sprite: {kind: {choice: [car, car, van]}}
    motion:
      kind: route
      route: far_lane
      speed: 6.5
      passes: {frame: {between: [15 + 115 * $i, 60 + 115 * $i]}, x: 640}
  - name: parked
    count: 2
    sprite: car
    facing: left
    at: [{choice: [145 + 580 * $i, 435 + 580 * $i]}, $parking]
  - name: walker
    sprite: person
    motion:
      kind: route
      route: {choice: [far_pavement_left, far_pavement_right]}
      speed: {between: [1.6, 2.1]}
      passes: {frame: $frames // 2, x: {between: [200, 1080]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.85}
  - {kind: events, event: occluded, at_most: 1}
  - {kind: events, event: occluded, at_least: 1, lasting: 15, start: 8, end: $last - 8}

task:
  version: 2
  difficulty: 3
  checks:
    - {name: present, weight: 40, tracked: {}, mean_iou: {at_least: 0.6}, followed: {}}
    - {name: occluded, weight: 60, interval: {flag: occluded, within: 3}}
  must_fail:
    - name: always occluded
      fails: occluded
      corruptions: [{kind: set_flag, actor: car, flag: occluded, value: true}]
