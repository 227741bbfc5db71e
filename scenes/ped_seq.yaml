defaults: [parts/sentences, _self_]
about: Six pedestrians cross a square and pass each other; track them all
instruction: |
  Six people walk across a square. Give each one track, labelled `pedestrian`, from the first frame
  to the last, and keep it on that person when they pass each other. At most 2 ID switches (a person
  going on under another track) are allowed. The cyclist and the dog are not tracked.

  Keep each box tight round the whole person, with their bag and any part that somebody else hides,
  and without their shadow.

  $stays_on $track_mode
salt: ped
frames: 200
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  # Where each is at mid-clip. Those who walk the same way keep their distance.
  slots: [{shuffle: [400, 640, 880]}, {shuffle: [400, 640, 880]}]
  shirts: {shuffle: ['#e2574c', '#f08a3c', '#f2be3a', '#2e9e6b', '#2f7fd6', '#8a5cc7', '#e36a9c']}

actors:
  - name: walker
    count: 6
    label: pedestrian
    vars:
      y: 450 + 47 * $i
      x: $slots[$i % 2][$i // 2]
      stroll: {between: [1.3 + 0.06 * $i, 1.7 + 0.06 * $i]}
      hurry: {between: [3.0 + 0.08 * $i, 3.5 + 0.08 * $i]}
      paces: {shuffle: [$stroll, $hurry]}
    sprite: {kind: person, shirt: '$shirts[$i]'}
    motion:
      kind: route
      route:
        points: [[0, {between: [$y - 10, $y + 10]}], [1280, {between: [$y - 10, $y + 10]}]]
      reverse: $i % 2 == 1
      speed: $paces[0]
      changes:
        - {frame: {between: [$frames // 5, $frames * 2 // 5]}, speed: '$paces[1]', over: 10}
        - {frame: {between: [$frames * 3 // 5, $frames * 4 // 5]}, speed: '$paces[0]', over: 10}
      passes: {frame: 100, x: {between: [$x - 55, $x + 55]}}

extras:
  - name: cyclist
    sprite: cyclist
    motion:
      kind: route
      route: {choice: [back_left, back_right]}
      shift: [0, -18]
      speed: {between: [5.0, 6.5]}
      passes: {frame: {between: [60, 140]}, x: 640}
  - name: dog
    sprite: dog
    motion:
      kind: route
      route: {choice: [back_left, back_right]}
      shift: [0, 10]
      speed: {between: [2.0, 2.8]}
      passes: {frame: 100, x: {between: [300, 980]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.3}
  - {kind: events, event: occluded, at_least: 3}
  - {kind: events, event: occluded, lasting: 40, at_most: 0}

keyframes: {max_error: 7}
task:
  version: 2
  difficulty: 5
  accepts_mot: true
  checks:
    - {name: tracked, weight: 30, tracked: {}, followed: {}, closed: {}}
    - {name: accuracy, weight: 30, matched_iou: {at_least: 0.6}, hidden_parts: {}}
    - {name: identity, weight: 40, mot: {mota: 0.7, id_switches: 2}}
  must_fail:
    - name: two keyframes for one walker
      fails: tracked
      corruptions: [{kind: resample, actor: walker_1, keys: 2}]
    - name: two swaps
      fails: identity
      corruptions:
        - {kind: swap, actors: [walker_1, walker_2], frame: 80}
        - {kind: swap, actors: [walker_3, walker_4], frame: 120}
