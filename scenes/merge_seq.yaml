defaults: [parts/sentences, _self_]
about: One car is split into two tracks across a tunnel; merge them
instruction: |
  Seven `car` tracks are already drawn, and their boxes are good. But tracks 3 and 7 are the same
  car: its track ends where it drives into the tunnel, and a new one starts where it comes out.

  Merge tracks 3 and 7 into one, so that six remain. Frames on which that car is wholly inside the
  tunnel are not judged. Leave the other five tracks exactly as they are. Boxes cover the hidden
  parts of a car too, so none needs drawing. The deer is not tracked.

  $save
salt: merge
frames: 200
mirror: {choice: [false, true]}
background: {kind: tunnel, centre: {between: [520, 760]}, length: {between: [320, 400]}}

vars:
  inside: {between: [70, 130]}   # the frame on which the split car is halfway through
  pace: {between: [5.0, 6.0]}
  far_pace: {between: [5.0, 6.0]}
  paints: {shuffle: ['#d8302a', '#2f7de1', '#f5c02e', '#8452d6', '#17a673', '#f1efe8', '#f08a24']}

# A track's number is its place in this list. Only the third car both enters and leaves the tunnel
# during the clip: each of the others starts inside or beyond it, or ends inside or short of it.
actors:
  - name: leader
    label: car
    sprite: {kind: car, color: '$paints[0]'}
    motion:
      <<: &near {kind: route, route: near_lane, speed: $pace}
      passes: {x: {between: [$tunnel - 50, $tunnel + 200]}}
  - name: other
    label: car
    sprite: {kind: car, color: '$paints[1]'}
    motion:
      <<: &far {kind: route, route: far_lane, speed: $far_pace}
      passes: {x: {between: [$tunnel_left - 200, $tunnel_left - 130]}}
  - name: car
    label: car
    sprite: {kind: car, color: '$paints[2]'}
    motion: {<<: *near, passes: {frame: $inside, x: $tunnel}}
  - name: emerging
    label: car
    sprite: {kind: car, color: '$paints[3]'}
    motion: {<<: *far, passes: {x: {between: [$tunnel - 20, $tunnel + 60]}}}
  - name: oncoming
    label: car
    sprite: {kind: car, color: '$paints[4]'}
    motion: {<<: *far, passes: {frame: $last, x: {between: [$tunnel - 60, $tunnel + 150]}}}
  - name: follower
    label: car
    sprite: {kind: car, color: '$paints[5]'}
    motion: {<<: *near, passes: {frame: $last, x: {between: [$tunnel - 200, $tunnel + 50]}}}

extras:
  - name: deer
    sprite: deer
    motion:
      kind: path
      points:
        - {at: [{between: [30, 60]}, 645], wait: {between: [50, 90]}}
        - {at: [190, {between: [635, 655]}]}

requires:
  - {kind: apart}
  - {kind: visible, for_frames: 10}
  - {kind: events, event: outside, cause: hidden, actors: car, at_least: 1, at_most: 1, lasting: 20}

corruptions:
  - {kind: fragment, actor: car}
task:
  version: 2
  difficulty: 2
  actors: [car]
  unjudged: [{start: {event: gap}, end: {event: gap, edge: end}}]
  checks:
    - {name: merged, weight: 60, covered: {}, one_track_each: {}}
    - {name: accuracy, weight: 40, tracked: {}, mean_iou: {at_least: 0.6}, followed: {}, closed: {}, hidden_parts: {}}
  audit: {blind: 1}   # the start alone shows the repair, so this tests the tool and not sight
  must_fail:
    - name: deleting a fragment
      fails: merged
      corruptions: [{kind: fragment, actor: car}, {kind: delete, actor: car, piece: 2}]
    - name: merging the wrong pair
      fails: merged
      corruptions: [{kind: fragment, actor: car}, {kind: join, actors: [other, car]}]
