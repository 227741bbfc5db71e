defaults: [parts/task, _self_, parts/pavement]
about: Key the ends of a road sign's slow drift, as the camera pans
instruction: >
  The camera pans slowly, so the $look road sign drifts across the picture in a straight line.
  Follow its plate, without the post, with the label `sign`. Nothing else is tracked.
salt: slow
frames: 100
background: {kind: street, parking: false}

vars:
  usual: 100
  face: {choice: [ahead, no_entry, no_stopping, warning, priority]}
  looks:
    ahead: round blue
    no_entry: round red
    no_stopping: round red and blue
    warning: triangular
    priority: yellow, diamond-shaped
  look: $looks[$face]
  lens: 1.25
  bystanders: 1
  x: {between: [370, 910]}
  clearance: {between: [1.9, 2.6]}
  pan: {choice: [{between: [50, 115]}, {between: [-115, -50]}]}   # to each side

camera:
  at: [640 - $pan, {between: [350, 430]}]
  zoom: $lens
  moves: [{frame: $last, at: [640 + $pan, {between: [350, 430]}]}]

actors:
  - label: sign
    sprite: {kind: sign, face: $face, size: 1.0, clearance: $clearance, post: false}
    at: [$x, $near_pavement]

extras:
  - name: post
    sprite: &post {kind: pole, style: plain, width: 0.1, height: $clearance + 0.5, color: '#8d949e'}
    at: [$x, $near_pavement - 1]
  - name: traffic
    count: 2
    vars: {lanes: [near_lane, far_lane]}
    sprite: car
    motion:
      kind: route
      route: {in_turn: $lanes}
      speed: {between: [5.0, 7.0]}
      passes: {frame: {between: [$frames // 5, $frames * 4 // 5]}, x: 640}

requires:
  - {kind: apart}
  - {kind: visible}

keyframes: {budget: 2}
task:
  version: 3
  difficulty: 2
  checks:
    - name: keyframes
      weight: 50
      keyframe_count: {at_least: 2, at_most: 2}
      keyframes_at: {events: [clip], within: 0, iou: 0.7}
      one_track_each: {}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.7}, followed: {}, unbroken: {gaps: 0}}
  must_fail:
    - {name: one static box, fails: accuracy, corruptions: [{kind: resample, actor: sign, keys: 1}]}

ranges:
  frames: [4, 100000]

levels:
  easy:
    frames: 50
    vars:
      x: {between: [480, 800]}
      pan: {choice: [{between: [60, 90]}, {between: [-90, -60]}]}
      bystanders: 0
    camera: {at: [640 - $pan, 440], moves: [{frame: $last, at: [640 + $pan, 440]}]}
    actors: {sign: {sprite: {size: 1.2}}}
    extras: {traffic: {count: 1}}
    task:
      checks:
        keyframes: {keyframes_at: {iou: 0.6}}
        accuracy: {mean_iou: {at_least: 0.6}}
  hard:
    instruction: >
      The camera pans slowly, so the road signs drift across the picture. Follow the plate of the
      sign that shows $look, without the post, with the label `sign`. Nothing else is tracked. At
      one moment the camera turns back, and before and after it the sign moves in a straight line.
    frames: 160
    background: {lanes: {choice: [1, 2]}, crossing: {choice: [null, {between: [100, 1180]}]}}
    vars:
      faces: {shuffle: [ahead, no_entry, no_stopping]}
      face: $faces[0]
      looks:
        ahead: a white arrow on blue
        no_entry: a white bar on red
        no_stopping: a red cross on blue
      places: {shuffle: [{between: [250, 430]}, {between: [550, 730]}, {between: [850, 1030]}]}
      x: $places[0]
      pan: {choice: [{between: [60, 115]}, {between: [-115, -60]}]}
      turns:
        choice: [{between: [$frames // 5, $frames // 3]}, {between: [$frames * 2 // 3, $frames * 4 // 5]}]
      bystanders: 4
      fit: 0.75
      slack: 1
    camera:
      shake: 0
      at: [640 - $pan, {between: [350, 430]}]
      moves:
        - {frame: $turns, at: [640 + $pan, {between: [350, 430]}]}
        - {frame: $last, at: [{between: [640 - $pan - 30, 640 - $pan + 30]}, {between: [350, 430]}]}
    actors: {sign: {sprite: {size: 0.95}}}
    extras:
      +:
        - name: other_sign
          count: 2
          sprite: {kind: sign, face: '$faces[$i + 1]', size: 0.95, clearance: $clearance, post: false}
          at: ['$places[$i + 1]', $near_pavement]
        - {name: other_post, count: 2, sprite: *post, at: ['$places[$i + 1]', $near_pavement - 1]}
    keyframes: {budget: 3, at: [$turns]}
    ranges: {frames: [50, 10000]}
    task:
      checks:
        keyframes: {keyframe_count: {at_least: 3, at_most: 3}}
        accuracy: {mean_iou: {at_least: $fit}, keyframes_at: {frames: [$turns], within: $slack}}
      must_fail:
        +:
          - {name: even keyframes, fails: accuracy, corruptions: [{kind: resample, actor: sign, keys: 3}]}
