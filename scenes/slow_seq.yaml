defaults: [parts/sentences, _self_]
about: Two keyframes on a road sign that drifts slowly as the camera pans
instruction: |
  The camera pans slowly, so the $look road sign drifts across the picture in a straight line. Track
  it as one track labelled `sign`, with exactly two keyframes: one on the first frame and one on the
  last.

  Keep the box tight round the sign's plate, without its post. Nothing else is tracked.

  $track_mode
salt: slow
frames: 100
mirror: {choice: [false, true]}
background: {kind: street, parking: false}

vars:
  face: {choice: [ahead, no_entry, no_stopping, warning, priority]}
  looks:
    ahead: round blue
    no_entry: round red
    no_stopping: round red and blue
    warning: triangular
    priority: yellow, diamond-shaped
  look: $looks[$face]
  x: {between: [370, 910]}
  clearance: {between: [1.9, 2.6]}
  pan: {choice: [{between: [50, 115]}, {between: [-115, -50]}]}   # to each side

camera:
  at: [640 - $pan, {between: [350, 430]}]
  zoom: 1.25
  moves: [{frame: $last, at: [640 + $pan, {between: [350, 430]}]}]

actors:
  - label: sign
    sprite: {kind: sign, face: $face, size: 1.0, clearance: $clearance, post: false}
    at: [$x, $near_pavement]

extras:
  - name: post
    sprite: {kind: pole, style: plain, width: 0.1, height: $clearance + 0.5, color: '#8d949e'}
    at: [$x, $near_pavement - 1]
  - name: traffic
    count: 2
    vars: {lanes: [near_lane, far_lane]}
    sprite: car
    motion:
      kind: route
      route: $lanes[$i]
      speed: {between: [5.0, 7.0]}
      passes: {frame: {between: [20, 80]}, x: 640}
  - name: walker
    sprite: person
    motion:
      kind: route
      route: {choice: [far_pavement_left, far_pavement_right]}
      speed: {between: [1.6, 2.1]}
      passes: {frame: 50, x: {between: [300, 980]}}

requires:
  - {kind: apart}
  - {kind: visible}

keyframes: {budget: 2}
task:
  version: 2
  difficulty: 2
  checks:
    - name: keyframes
      weight: 50
      keyframe_count: {at_least: 2, at_most: 2}
      keyframes_at: {events: [clip], within: 0, iou: 0.7}
      one_track_each: {}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.7}}
  must_fail:
    - {name: one static box, fails: accuracy, corruptions: [{kind: resample, actor: sign, keys: 1}]}
