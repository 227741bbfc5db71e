defaults: [parts/task, _self_]
about: Follow a turning forklift, seen from above, with a rotated box
instruction: >
  A warehouse floor is seen from above. Follow $forklift, with the label `forklift`. $others Rotate
  the box so that it lies along the forklift, from the tail to the tips of the forks, load included.
texts:
  forklift: the forklift that carries a pallet
  others: The empty forklift is not tracked.
salt: turn
frames: 180
background: {kind: warehouse}

vars:
  usual: 180
  dip: $fit
  x: {between: [440, 840]}              # the corner that it rounds
  way: {choice: [1, -1]}                # 1 if the corner points up the picture
  y: {between: [360 - 215 * $way - 20, 360 - 215 * $way + 20]}
  climb: [{between: [330, 430]}, {between: [330, 430]}]   # of each leg, over 400 px: 40° to 47°
  eye: 360
  degrees: 10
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
      speed: &pace {between: [1.4 * $tempo, 4.2 * $tempo], as: real}
      passes: {frame: {between: [round(55 * $stretch), round(120 * $stretch)]}, x: $x}
      changes:
        - frame: {between: [round(15 * $stretch), round(55 * $stretch)]}
          speed: {between: [2.2 * $tempo, 4.4 * $tempo], as: real}
          over: 15
        - {frame: {between: [round(85 * $stretch), round(145 * $stretch)]}, speed: *pace, over: 15}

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
  version: 3
  difficulty: 4
  checks:
    - name: covered
      weight: 40
      covered: {at_least: 0.95}
      one_track_each: {}
      followed: {iou: $dip}
    - {name: accuracy, weight: 30, mean_iou: {at_least: $fit}}
    - {name: angle, weight: 30, angle: {within: $degrees}}
  must_fail:
    - {name: upright boxes, fails: angle, corruptions: [{kind: unrotate, actor: forklift, upright: true}]}
    - {name: an angle that never changes, fails: angle, corruptions: [{kind: unrotate, actor: forklift}]}

ranges:
  frames: [100, 800]
  vars: {degrees: [3, 30]}

levels:
  easy:
    frames: 100
    vars:
      degrees: 15
      x: {between: [540, 740]}
      y: {between: [360 - 150 * $way - 10, 360 - 150 * $way + 10]}
    texts: {others: Nothing else is tracked.}
    actors:
      forklift:
        motion:
          speed: {between: [3.4 * $tempo, 4 * $tempo], as: real}
          passes: {frame: {between: [$frames * 9 // 20, $frames * 11 // 20]}}
          changes: null
    extras: {empty: null}
  hard:
    frames: 260
    vars:
      degrees: 6
      x: {between: [590, 690]}
      hues: {shuffle: [red, yellow, blue]}
      hue: {red: '#d8402f', yellow: '#f5b91e', blue: '#2f7de1'}
      paints: ['$hue[$hues[0]]', '$hue[$hues[1]]', '$hue[$hues[2]]']
      rise: {between: [140, 165]}
    texts:
      forklift: the $hues[0] forklift
      others: The other forklifts are not tracked.
    actors:
      forklift:
        motion:
          route:
            points:
              - [$x - 480, 360 + $way * $rise]
              - [$x - 160, 360 - $way * $rise]
              - [$x + 160, 360 + $way * $rise]
              - [$x + 480, 360 - $way * $rise]
          speed: &brisk {between: [2.2 * $tempo, 4 * $tempo], as: real}
          passes: {frame: {between: [$frames * 9 // 20, $frames * 11 // 20]}}
          changes: {0: {speed: *brisk}, 1: {speed: *brisk}}
    extras:
      goods: {at: [$x - 160 + 320 * $i, 360 + $way * (150 - 300 * $i)]}
      cone: null
      empty: null
      +:
        - name: other
          count: 2
          vars: {aisles: [top_aisle_left, bottom_aisle_left]}
          sprite: {kind: forklift, load: true, color: '$paints[$i + 1]'}
          motion:
            kind: route
            route: $aisles[$i]
            shift: [0, 16 * $i - 8]
            reverse: {choice: [false, true]}
            speed: {between: [3.4, 4.4]}
            passes: {frame: $frames // 2, x: {between: [400, 880]}}
    requires: {events: {at_least: 2, at_most: 2}}
    keyframes: {max_error: 4 * $px}
    ranges: {frames: [220, 800]}
