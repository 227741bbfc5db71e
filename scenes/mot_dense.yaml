defaults: [parts/sentences, _self_]
about: Twelve vehicles queue, cross and merge at a junction; track them all
instruction: |
  A busy junction is seen from above. Track every car, van and truck, moving or waiting, with the
  label `vehicle`. There are about 12. Give each one track, and keep it on that vehicle throughout:
  mixed-up and broken tracks lower MOTA and IDF1, which must reach 0.65 and 0.7.

  Keep each box upright and tight round the part of the vehicle that is inside the picture, mirrors
  included, also while it turns. Start a track when its vehicle comes into view, and set it outside
  once the vehicle has left, each to within 5 frames. None comes back. Shadows are no part of a
  vehicle, and people are not tracked.

  $stays_on $track_mode
salt: dense
frames: 200
mirror: {choice: [false, true]}
background: {kind: intersection}

vars:
  ways:   # most traffic merges into the main road
    west: [west_east, west_east, west_east, west_south, west_north]
    east: [east_west, east_west, east_west, east_north, east_south]
    north: [north_west, north_west, north_east, north_south]
    south: [south_east, south_east, south_west, south_north]
  main: {shuffle: [west, east]}
  side: {shuffle: [north, south]}

actors:
  - name: ahead   # already crossing when the clip starts
    count: 2
    label: vehicle
    vars: {straight: [west_east, east_west]}
    sprite: &any {kind: {choice: [car, car, car, car, car, van, van, truck]}, view: top}
    motion:
      kind: route
      route: $straight[$i]
      speed: {between: [5.2, 5.8]}
      passes: {distance: {between: [230, 400]}}
  - name: arriving   # from each arm in turn; each gives way to those before it
    count: 10
    label: vehicle
    vars:
      arms: ['$main[0]', '$main[1]', '$side[0]', '$side[1]']
    sprite: *any
    motion:
      kind: route
      route: {choice: '$ways[$arms[$i % 4]]'}
      speed: {between: [5.0, 5.6]}
      passes:   # its stop line, if nothing is in the way
        frame: {between: [13 * $i - 2, 13 * $i + 6]}
      give_way: {keep_clear: [$west_stop, $north_stop, $east_stop, $south_stop]}

extras:
  - name: walker
    count: 4
    vars: {way: 1 - 2 * ($i % 2), y: $centre_y + 82 - 164 * ($i // 2)}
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
  - {kind: events, event: turn, at_least: 2}

keyframes: {max_error: 3}
task:
  version: 2
  difficulty: 5
  accepts_mot: true
  checks:
    - {name: tracked, weight: 30, tracked: {}, followed: {}, closed: {}}
    - {name: accuracy, weight: 30, matched_iou: {at_least: 0.6}}
    - {name: identity, weight: 40, mot: {mota: 0.65, idf1: 0.7}}
