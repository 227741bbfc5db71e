about: Track vehicles and pedestrians in a street where passing buses hide them
instruction: |
  Track every car and every bus with the label `vehicle`, and every person on foot with the label
  `pedestrian`. The dog is not tracked. Give each object one track. Keep each box tight round all of
  the object that is inside the picture, including bags and parts that are hidden, and without its
  shadow.

  Set a track outside while its object is out of the picture or completely hidden, as it is behind a
  bus, with each end right to within 3 frames. When the object shows again, continue the same track.
  For each label, at most 1 ID switch (an object going on under another track) is allowed at such an
  occlusion.
salt: full
frames: 300
mirror: {choice: [false, true]}
background: {kind: street, viewpoint: low, parking: false}
camera: {at: [640, 420], zoom: 1.2}

vars:
  pace: {between: [11.5, 13.0]}
  far_pace: {between: [7.0, 8.5]}
  buses: [{between: [60, 90]}, {between: [205, 240]}]   # when each is in the middle
  slots: [{shuffle: [450, 830]}, {shuffle: [450, 830]}]
  shirts: {shuffle: ['#e2574c', '#f08a3c', '#f2be3a', '#2e9e6b', '#2f7fd6', '#8a5cc7', '#e36a9c']}
  paints: {shuffle: ['#d8302a', '#2f7de1', '#f5c02e', '#8452d6', '#17a673', '#f1efe8']}

actors:
  - name: bus
    count: 2
    label: vehicle
    sprite: bus
    motion: {kind: route, route: near_lane, speed: $pace, passes: {frame: '$buses[$i]', x: 640}}
  - name: follower
    label: vehicle
    sprite: {kind: car, color: '$paints[3]'}
    motion:
      kind: route
      route: near_lane
      speed: $pace
      passes: {frame: {between: ['$buses[0] + 50', '$buses[1] - 50']}, x: 640}
  - name: oncoming
    count: 3
    label: vehicle
    sprite: {kind: car, color: '$paints[$i]'}
    motion:
      kind: route
      route: far_lane
      speed: $far_pace
      passes: {frame: {between: [45 + 85 * $i, 85 + 85 * $i]}, x: 640}
  - name: walker
    count: 4
    label: pedestrian
    vars: {x: '$slots[$i % 2][$i // 2]'}
    sprite: {kind: person, shirt: '$shirts[$i]'}
    motion:
      kind: route
      route: far_pavement_right
      shift: [0, 7 * ($i % 2) - 2]
      reverse: $i % 2 == 1
      speed: {between: [1.4, 1.8]}
      passes: {frame: 150, x: {between: [$x - 60, $x + 60]}}
  - name: stroller
    label: pedestrian
    sprite: {kind: person, shirt: '$shirts[4]'}
    motion:
      kind: route
      route: {choice: [near_pavement_left, near_pavement_right]}
      speed: {between: [1.9, 2.4]}
      passes: {frame: 150, x: {between: [500, 780]}}

extras:
  - name: dog
    sprite: dog
    motion:
      kind: route
      route: {choice: [near_pavement_left, near_pavement_right]}
      shift: [0, -12]
      speed: {between: [2.2, 2.8]}
      passes: {frame: 150, x: {between: [400, 880]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.7, for_frames: 20}
  - {kind: events, event: outside, cause: hidden, lasting: 10, at_least: 3, start: 10, end: $last - 10}

keyframes: {max_error: 6}
task:
  difficulty: 5
  accepts_mot: true
  checks:
    - {name: tracked, weight: 25, tracked: {}}
    - {name: accuracy, weight: 25, matched_iou: {at_least: 0.6}}
    - {name: hidden, weight: 25, hidden: {shortest: 10, within: 3}}
    - name: identity
      weight: 25
      mot: {per_label: true, mota: 0.65, idf1: 0.7, occlusion_switches: 1}
  must_fail:
    - {name: no outside flags, fails: hidden, corruptions: [{kind: missing_outside, only_gaps: true}]}
    - {name: a new id after each bus, fails: identity, corruptions: [{kind: fragment}]}
