defaults: [parts/task, _self_]
about: Label a truck in Label Studio, through a sharp turn and under a footbridge
instruction: >
  Follow $truck, mirrors included, with an upright box and the label `truck`. No other vehicle is
  tracked. It turns once, and a footbridge partly covers it.
texts:
  truck: the one truck, with its long cargo box
salt: class
frames: 185
background: {kind: intersection, centre: [$x, {between: [335, 385]}], footbridge: $x - $span}
labels: [car, truck, bus]

vars:
  usual: 185
  x: {between: [680, 860]}
  span: {between: [310, 400]}   # from the middle of the junction to the bridge
  eye: 360
  slack: 5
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
      speed: &pace {between: [3.6, 6.4]}
      changes:
        - {frame: {between: [15, 60]}, speed: *pace, over: 20}
        - {frame: {between: [85, 'min(135, $last)']}, speed: *pace, over: 20}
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
      route: {choice: {in_turn: $ways}}
      speed: {between: [4.4, 5.2]}
      passes: {frame: {between: [20 + 30 * $i, 32 + 30 * $i]}}
      give_way: {keep_clear: [$west_stop, $north_stop, $east_stop, $south_stop]}

requires:
  - {kind: apart}
  - {kind: events, event: turn, at_least: 1, at_most: 1, start: 5, end: $last - 5}
  - {kind: events, event: occluded, at_least: 1, at_most: 1, start: 5, end: $last - 5}

keyframes: {max_error: 3 * $pixel}
task:
  version: 3
  difficulty: 3
  tool: label_studio
  checks:
    - name: present
      weight: 40
      tracked: {}
      followed: {iou: $dip, missing: $slack}
      upright: {}
      closed: {within: $slack}
    - name: keyframes
      weight: 30
      keyframes_at: {events: [turn, occluded], within: $slack, turn_seen_by: 10}
    - {name: accuracy, weight: 30, mean_iou: {at_least: $fit}}
  must_fail:
    - name: no keyframes at the occlusion
      fails: keyframes
      corruptions:
        - kind: drop_keys
          actor: truck
          start: {event: occluded, offset: -$slack}
          end: {event: occluded, edge: end, offset: $slack}

ranges:
  frames: [126, 3000]
  vars: {slack: [1, 15, whole]}

levels:
  easy:
    frames: 130
    vars: {slack: 7, x: {between: [700, 800]}, span: {between: [310, 340]}, bridge_first: true}
    actors:
      truck:
        motion: {speed: {between: [5.8, 6.4]}, changes: null, passes: {frame: {between: [58, 64]}}}
    extras: {traffic: {count: 2}}
    ranges: {frames: [130, 3000]}
  hard:
    frames: 260
    vars:
      slack: 4
      dip: 0.6
      budget: 15
      loads: {shuffle: [red, blue, yellow]}
      paints: {red: '#d8302a', blue: '#2f7de1', yellow: '#f5c02e'}
    texts:
      truck: the truck whose cargo box is $loads[0]
    actors:
      truck:
        sprite: {box: '$paints[$loads[0]]'}
        motion:
          passes: {frame: {between: ['110 if $bridge_first else 20', '150 if $bridge_first else 50']}}
    extras:
      traffic:   # the first and the fourth are trucks too
        vars:
          sprites:
            - {kind: truck, view: top, box: '$paints[$loads[1]]'}
            - &car {kind: car, view: top}
            - *car
            - {kind: truck, view: top, box: '$paints[$loads[2]]'}
            - {kind: bus, view: top}
            - *car
        sprite: {in_turn: $sprites}
    requires:   # so that evenly spaced keyframes lie too far apart to meet the events
      +: [{kind: visible, at_least: 0.01, for_frames: 200}]
    keyframes: {budget: $budget}
    ranges: {frames: [240, 3000]}
    task:
      audit: {skips: [even_keyframes]}   # they meet all four events on about 4% of seeds
      checks:
        keyframes: {keyframe_count: {at_most: $budget}, keyframes_at: {within: 'min($slack, 2)'}}
