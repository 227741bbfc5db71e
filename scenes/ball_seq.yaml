defaults: [parts/task, _self_]
about: Track a fast bouncing ball, with a keyframe at every bounce
instruction: >
  Follow the basketball that bounces across the picture, with the label `ball`. $others It flies in
  curves, so it needs keyframes between the bounces too. A bounce is a frame on which it touches the
  ground, even if that is the last frame.
texts:
  others: The people, and the football that lies still, are not tracked.
salt: ball
frames: 170
background: {kind: court}

vars:
  usual: 170
  dip: 0.3
  floor: {between: [610, 690]}
  from: {between: [round($left) + 50, round($left) + 200]}
  to: {between: [round($right) - 240, round($right) - 50]}
  slack: 3
  lasts: max($stretch, 1)   # in a long clip, it loses less in each bounce

actors:
  - label: ball
    sprite: {kind: ball, radius: 0.15}
    motion:
      kind: bounce
      at: [$from, {between: [$floor - 400, $floor - 290]}]
      velocity: [($to - $from) / $last, {between: [-8.0, 12.0]}]
      gravity: 1.65   # 9.8 m/s² at this background's scale
      restitution: {between: [0.86 ** (1 / $lasts), 0.88 ** (1 / $lasts)]}
      floor: $floor
      walls: [-400, 1680]   # beyond any level's picture

extras:
  - name: football
    sprite: {kind: ball, pattern: football}
    at: [{between: [100, 1180]}, 492]
    heading: fixed
  - name: player
    count: 2
    vars: {gaits: [walk, run]}
    sprite: {kind: person, gait: {in_turn: $gaits}, top: tshirt, bag: null}
    motion:
      kind: route
      route: back_right
      shift: [0, {in_turn: [20, 50]}]
      reverse: {choice: [false, true]}
      speed: {between: {in_turn: [[3.6, 4.4], [7.6, 8.9]]}}
      passes: {frame: $frames // 2, x: {between: [350, 930]}}

requires:
  - {kind: apart}
  - {kind: visible}
  - {kind: events, event: bounce, at_least: 'min($frames // 30, 5)', spaced: 10}

task:
  version: 3
  difficulty: 3
  checks:
    - {name: spans, weight: 40, covered: {at_least: 0.95}, one_track_each: {}}
    - {name: bounces, weight: 30, keyframes_at: {events: [bounce], within: $slack, dense: true}}
    - name: accuracy
      weight: 30
      mean_iou: {at_least: 0.55}
      followed: {iou: $dip, missing: 10, total: $frames // 8}   # a bounce keyed late throws it far off
  must_fail:
    - name: one bounce without a keyframe
      fails: bounces
      corruptions:
        - kind: drop_keys
          actor: ball
          start: {event: bounce, index: 1, offset: -$slack}
          end: {event: bounce, index: 1, offset: $slack}
    - name: first and last frame only
      fails: accuracy
      corruptions: [{kind: drop_keys, actor: ball, start: 1, end: $last - 1}]

ranges:
  frames: [90, 1000]
  vars: {slack: [0, 9, whole]}

levels:
  easy:
    frames: 90
    vars: {slack: 5, from: {between: [200, 350]}, to: {between: [850, 1050]}}
    texts: {others: The football that lies still is not tracked.}
    actors: {ball: {sprite: {radius: 0.2}}}
    extras: {player: null, football: {at: [{between: [200, 1080]}, 492]}}
    task: {checks: {accuracy: {mean_iou: {at_least: 0.45}}}}
  hard:
    frames: 240
    background: {kind: $place}
    vars:
      place: {choice: [court, court, plaza, forest]}
      radii: {court: 0.15, plaza: 0.2, forest: 0.19}   # about the same in the picture
      slack: 1
      fit: 0.6
      budget: $frames // 4
    texts:
      others: >-
        The football bounces too. It is not tracked, and nor are the people or the balls that lie
        still.
    actors: {ball: {sprite: {radius: '$radii[$place]'}}}
    extras:
      football:
        sprite: {radius: '$radii[$place]'}
        at: null
        heading: null
        motion:
          kind: bounce
          at: [$to, {between: [200, 300]}]
          velocity: [($from - $to) / $last, 0]
          gravity: 1.65
          restitution: 0.9 ** (1 / $lasts)
          floor: $floor - 25
          walls: [-400, 1680]
      +:
        - name: spare
          count: 2
          sprite: {kind: ball, radius: '$radii[$place]'}
          at: [{between: [700 * $i - 100, 700 * $i + 500]}, $floor + 70]
          heading: fixed
    keyframes: {max_error: 2 * $px, budget: $budget - 4}
    ranges: {frames: [170, 1000], vars: {fit: [0.5, 0.65]}}
    task:
      audit: {skips: [even_keyframes]}   # so many are needed that a rhythm may meet every bounce
      checks:
        bounces: {keyframe_count: {at_most: $budget}}
        accuracy: {mean_iou: {at_least: $fit}, followed: {total: $frames // 7}}
