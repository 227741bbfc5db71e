about: Label a truck in Label Studio, through a sharp turn and under a footbridge
instruction: |
  A junction is seen from above. Track the one truck, which has a cab and a long cargo box, as a
  single region (one track) labelled `truck`, on every frame in which any of it shows. The project
  also offers `car` and `bus`, but no other vehicle is tracked.

  Keep the box upright and tight round all of the truck that is inside the picture, including its
  mirrors and any part that the footbridge hides. Put a keyframe within 5 frames of each of these:
  the start and the end of its turn, and the first and last frame on which the footbridge covers
  part of it. Add others where the box needs them, but on no more than half of the frames.
salt: class
frames: 185
mirror: {choice: [false, true]}
background: {kind: intersection, centre: [$x, {between: [335, 385]}], footbridge: $x - $span}
labels: [car, truck, bus]

vars:
  x: {between: [680, 860]}
  span: {between: [310, 400]}   # from the middle of the junction to the bridge
  side: {choice: [north, south]}
  bridge_first: {choice: [true, false]}
  inbound: {north: west_north, south: west_south}
  outbound: {north: north_west, south: south_west}

actors:
  - label: truck
    sprite: {kind: truck, view: top}
    motion:
      kind: route
      route: $inbound[$side] if $bridge_first else $outbound[$side]
      speed: {between: [4.0, 4.6]}
      passes:   # its stop line
        frame: {between: ['78 if $bridge_first else 2', '100 if $bridge_first else 12']}

extras:
  - name: traffic
    count: {between: [5, 6]}
    vars:
      kinds: [car, bus]   # the bus goes straight on
      ways: [[east_west, east_north], [north_south, north_east], [east_west, east_south],
             [south_north, south_east], [west_east], [east_west, east_north]]
    sprite: {kind: '$kinds[1 if $i == 4 else 0]', view: top}
    motion:
      kind: route
      route: {choice: '$ways[$i]'}
      speed: {between: [4.4, 5.2]}
      passes: {frame: {between: [20 + 30 * $i, 32 + 30 * $i]}}
      give_way: {keep_clear: [$west_stop, $north_stop, $east_stop, $south_stop]}

requires:
  - {kind: apart}
  - {kind: events, event: turn, at_least: 1, at_most: 1, start: 5, end: $last - 5}
  - {kind: events, event: occluded, at_least: 1, at_most: 1, start: 5, end: $last - 5}

keyframes: {max_error: 3}
task:
  difficulty: 3
  tool: label_studio
  checks:
    - {name: present, weight: 40, tracked: {}}
    - {name: keyframes, weight: 30, keyframes_at: {events: [turn, occluded], within: 5}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.6}}
  must_fail:
    - name: no keyframes at the occlusion
      fails: keyframes
      corruptions:
        - kind: drop_keys
          actor: truck
          start: {event: occluded, offset: -5}
          end: {event: occluded, edge: end, offset: 5}
