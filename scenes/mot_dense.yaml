defaults: [parts/task, _self_]
about: Vehicles queue, cross and merge at a junction; track them all
instruction: >
  A busy junction is seen from above. Follow every car, van and truck, moving or waiting, with an
  upright box and the label `vehicle`, mirrors included. There are about $total. $more People are
  not tracked.
texts: {more: None comes back.}
salt: dense
frames: 200
background: {kind: intersection}

vars:
  usual: 200
  eye: 360
  slack: 5
  mota: 0.65
  idf1: 0.7
  crossers: 2
  arrivals: 10
  total: $crossers + $arrivals
  every: max(($frames - 70) // max($arrivals, 1), 13)   # frames from one arrival to the next
  ways:   # most traffic merges into the main road
    west: [west_east, west_east, west_east, west_south, west_north]
    east: [east_west, east_west, east_west, east_north, east_south]
    north: [north_west, north_west, north_east, north_south]
    south: [south_east, south_east, south_west, south_north]
  main: {shuffle: [west, east]}
  side: {shuffle: [north, south]}

actors:
  - name: ahead   # already crossing when the clip starts
    count: $crossers
    label: vehicle
    vars: {straight: [west_east, east_west]}
    sprite: &any {kind: {choice: [car, car, car, car, car, van, van, truck]}, view: top}
    motion:
      kind: route
      route: $straight[$i]
      speed: {between: [5.2, 5.8]}
      passes: {distance: {between: [230, 400]}}
  - name: arriving   # from each arm in turn; each gives way to those before it
    count: $arrivals
    label: vehicle
    vars:
      arm: {in_turn: ['$main[0]', '$main[1]', '$side[0]', '$side[1]']}
    sprite: *any
    motion:
      kind: route
      route: {choice: '$ways[$arm]'}
      speed: {between: [5.0, 5.6]}
      passes:   # its stop line, if nothing is in the way
        frame: {between: [$every * $i - 2, $every * $i + 6]}
      give_way: {keep_clear: [$west_stop, $north_stop, $east_stop, $south_stop]}

extras:
  - name: walker
    count: 4
    vars: {way: {in_turn: [1, -1]}, y: $centre_y + 82 - 164 * ($i // 2)}
    sprite: {kind: person, view: top}
    motion:
      kind: route
      route: {points: [[$centre_x + 200 * $way, $y], [$centre_x + 600 * $way, $y]]}
      reverse: {choice: [false, true]}
      speed: {between: [0.7, 1.0]}
      passes: {distance: {between: [0, 180]}}

requires:
  - {kind: apart}
  - {kind: visible, for_frames: 30}
  - {kind: events, event: turn, at_least: 'min($arrivals // 3, 2)'}

keyframes: {max_error: 3 * $pixel}
task:
  version: 3
  difficulty: 5
  accepts_mot: true
  checks:
    - name: tracked
      weight: 30
      tracked: {}
      followed: {iou: $dip, missing: $slack}
      upright: {}
      closed: {within: $slack}
    - {name: accuracy, weight: 30, matched_iou: {at_least: $fit}}
    - {name: identity, weight: 40, mot: {mota: $mota, idf1: $idf1}, needs: [tracked]}

ranges:
  frames: [100, 3000]
  vars:
    slack: [1, 15, whole]
    mota: [0, 1]
    idf1: [0, 1]
    crossers: [0, 2, whole]
    arrivals: [1, 'min(($frames + 40) // 13, 40)', whole]

levels:
  easy:
    frames: 120
    background: {centre: [{between: [600, 680]}, {between: [350, 370]}]}
    vars: {slack: 7, mota: 0.5, idf1: 0.6, crossers: 1, arrivals: 3}
  hard:
    frames: 280
    vars: {slack: 3, mota: 0.8, idf1: 0.85, arrivals: 16}
    texts: {more: Many look alike.}
    actors:
      ahead: {sprite: &alike {color: {choice: ['#f1efe8', '#b9c0c9', '#2f7de1']}}}
      arriving: {sprite: *alike}
    keyframes: {max_error: 3 * $px}
    requires: {+: [{kind: events, event: outside, each: true, at_most: 2}]}
    ranges: {frames: [200, 3000]}
    task: {checks: {identity: {mot: {id_switches: 0}}}}
