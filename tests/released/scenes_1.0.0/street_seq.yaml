about: Track the red car through stop-and-go traffic, with keyframes where its speed changes
instruction: |
  Track the red car, as one track labelled `car`, over frames 0 to 300. No other vehicle is tracked.
  Keep the box tight round the car, wheels included and shadow left out.

  Its speed changes sharply several times. Put a keyframe within 5 frames of each change, and let
  the tool interpolate in between. A track with keyframes on more than half of the frames scores 0.
salt: street
frames: 301
mirror: {choice: [false, true]}
background: {kind: street}

vars:
  x: {between: [130, 230]}
  when: [{between: [35, 70]}, {between: [95, 130]}, {between: [155, 190]}, {between: [220, 265]}]
  fast: [{between: [3.8, 4.6]}, {between: [4.0, 5.0]}, {between: [3.8, 4.6]}]
  slow: {shuffle: [0, 1.4]}

actors:
  - label: car
    sprite: {kind: car, color: '#d8302a'}
    vars: {place: 0}
    motion: &queue   # each car does what the one ahead did, 6 frames later
      kind: route
      route: near_lane
      speed: $fast[0]
      passes: {x: $x - 370 * $place}
      changes:
        - {frame: '$when[0] + 6 * $place', speed: '$slow[0]', over: 5}
        - {frame: '$when[1] + 6 * $place', speed: '$fast[1]', over: 5}
        - {frame: '$when[2] + 6 * $place', speed: '$slow[1]', over: 5}
        - {frame: '$when[3] + 6 * $place', speed: '$fast[2]', over: 5}

extras:
  - name: queue
    count: 4
    vars: {places: [-2, -1, 1, 2], place: '$places[$i]'}
    sprite: {kind: {choice: [car, car, car, van]}}
    motion: *queue
  - name: oncoming
    count: 3
    sprite: car
    motion:
      kind: route
      route: far_lane
      speed: 7
      passes: {frame: {between: [20 + 100 * $i, 70 + 100 * $i]}, x: 640}
  - name: walker
    count: 2
    sprite: person
    motion:
      kind: route
      route: far_pavement_right
      shift: [0, 14 * $i - 2]
      reverse: $i == 1
      speed: {between: [1.6, 2.1]}
      passes: {frame: 150, x: {between: [250, 1030]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.8}
  - {kind: events, event: motion_change, at_least: 4}

task:
  difficulty: 3
  rejects_pasted: true
  checks:
    - {name: present, weight: 40, tracked: {}}
    - {name: keyframes, weight: 30, keyframes_at: {events: [motion_change], within: 5}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.6}}
  must_fail:
    - {name: two keyframes, fails: keyframes, corruptions: [{kind: resample, actor: car, keys: 2}]}
