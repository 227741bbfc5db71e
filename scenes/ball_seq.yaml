defaults: [parts/sentences, _self_]
about: Track a fast bouncing ball, with a keyframe at every bounce
instruction: |
  Track the basketball that bounces across the court, as one track labelled `ball`, from the first
  frame to the last. Keep the box tight round the ball, without its shadow. The people, and the
  football that lies still, are not tracked.

  Put a keyframe within 3 frames of every bounce, where the ball touches the ground. It flies in
  curves, so add as many keyframes between the bounces as the box needs to stay on it.

  $stays_on $track_mode
salt: ball
frames: 170
mirror: {choice: [false, true]}
background: {kind: court}

vars:
  floor: {between: [610, 690]}
  from: {between: [50, 200]}
  to: {between: [1040, 1230]}

actors:
  - label: ball
    sprite: {kind: ball, radius: 0.15}
    motion:
      kind: bounce
      at: [$from, {between: [$floor - 400, $floor - 290]}]
      velocity: [($to - $from) / $last, {between: [-8.0, 12.0]}]
      gravity: 1.65   # 9.8 m/s² at this background's scale
      restitution: {between: [0.86, 0.88]}
      floor: $floor

extras:
  - name: football
    sprite: {kind: ball, pattern: football}
    at: [{between: [100, 1180]}, 492]
    heading: fixed
  - name: player
    count: 2
    vars: {gaits: [walk, run]}
    sprite: {kind: person, gait: '$gaits[$i]', top: tshirt, bag: null}
    motion:
      kind: route
      route: back_right
      shift: [0, 20 + 30 * $i]
      reverse: {choice: [false, true]}
      speed: {between: [3.6 + 4 * $i, 4.4 + 4.5 * $i]}
      passes: {frame: $frames // 2, x: {between: [350, 930]}}

requires:
  - {kind: apart}
  - {kind: visible}
  - {kind: events, event: bounce, at_least: 5, spaced: 10}

task:
  version: 2
  difficulty: 3
  checks:
    - {name: spans, weight: 40, covered: {at_least: 0.95}, one_track_each: {}}
    - {name: bounces, weight: 30, keyframes_at: {events: [bounce], within: 3, dense: true}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.55}, followed: {iou: 0.3, missing: 10}}
  must_fail:
    - name: one bounce without a keyframe
      fails: bounces
      corruptions:
        - kind: drop_keys
          actor: ball
          start: {event: bounce, index: 2, offset: -3}
          end: {event: bounce, index: 2, offset: 3}
    - name: first and last frame only
      fails: accuracy
      corruptions: [{kind: drop_keys, actor: ball, start: 1, end: $last - 1}]
