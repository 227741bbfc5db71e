defaults: [parts/sentences, _self_]
about: Follow a turning forklift, seen from above, with a rotated box
instruction: |
  A warehouse floor is seen from above. Track the forklift that carries a pallet, as one track
  labelled `forklift`, from the first frame to the last. The empty forklift is not tracked.

  Rotate the box so that it lies along the forklift, and keep it tight from the tail to the tips of
  the forks, load included and shadow left out. As the forklift turns, the box must turn with it, to
  within 10° on average. It does not matter which side of the box is its top.

  $stays_on $track_mode
salt: turn
frames: 180
mirror: {choice: [false, true]}
background: {kind: warehouse}

vars:
  x: {between: [440, 840]}              # the corner that it rounds
  way: {choice: [1, -1]}                # 1 if the corner points up the picture
  y: {between: [360 - 215 * $way - 20, 360 - 215 * $way + 20]}
  climb: [{between: [330, 430]}, {between: [330, 430]}]   # of each leg, over 400 px: 40° to 47°
  paints: {shuffle: ['#f5b91e', '#f08a24', '#d8402f', '#2f7de1', '#17a673']}

actors:
  - label: forklift
    box: rotated
    sprite: {kind: forklift, load: true, color: '$paints[0]'}
    motion:
      kind: route
      route:
        points: [[$x - 400, '$y + $way * $climb[0]'], [$x, $y], [$x + 400, '$y + $way * $climb[1]']]
        radius: {between: [110, 150]}
      speed: &pace {between: [1.4, 4.2]}
      passes: {frame: {between: [55, 120]}, x: $x}
      changes:
        - {frame: {between: [15, 55]}, speed: {between: [2.2, 4.4]}, over: 15}
        - {frame: {between: [85, 145]}, speed: *pace, over: 15}

extras:
  - name: goods   # what it steers round
    count: 2
    sprite: pallet
    at: [$x - 38 + 76 * $i, $y + 270 * $way]
    angle: {between: [-6, 6]}
  - name: cone
    sprite: cone
    at: [$x, $y + 205 * $way]
  - name: empty
    sprite: {kind: forklift, color: '$paints[1]'}
    motion:
      kind: route
      route: bottom_aisle_left
      shift: [0, '0 if $way == 1 else $top_aisle - $bottom_aisle']
      reverse: {choice: [false, true]}
      speed: {between: [3.4, 4.4]}
      passes: {frame: $frames // 2, x: {between: [400, 880]}}

requires:
  - {kind: apart}
  - {kind: visible}
  - {kind: events, event: turn, at_least: 1, at_most: 1, start: 5, end: $last - 5}

task:
  version: 2
  difficulty: 4
  checks:
    - {name: covered, weight: 40, covered: {at_least: 0.95}, one_track_each: {}, followed: {iou: 0.6}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.6}}
    - {name: angle, weight: 30, angle: {within: 10}, needs: [covered]}
  must_fail:
    - {name: upright boxes, fails: angle, corruptions: [{kind: unrotate, actor: forklift, upright: true}]}
    - {name: an angle that never changes, fails: angle, corruptions: [{kind: unrotate, actor: forklift}]}
