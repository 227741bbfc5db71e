defaults: [parts/task, _self_]
about: A car's track is split in two across a tunnel; merge the pieces
instruction: >
  $Number[$tracks] `car` $tool_words.tracks are already drawn, with good boxes, but one car has two.
  $tool_words.Merge $tool_words.tracks $pair[0] and $pair[1] into one, so that $number[$tracks - 1]
  remain. Frames with that car wholly inside the tunnel are not judged. The deer is not tracked.
texts: {tracks: 7, pair: [3, 7]}
salt: merge
frames: 200
background: {kind: tunnel, centre: {between: [520, 760]}, length: {between: [320, 400]}}

vars:
  usual: 200
  # the frame on which the split car is halfway through
  inside: {between: [$frames * 7 // 20, $frames * 13 // 20]}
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
  version: 3
  difficulty: 2
  actors: [car]
  unjudged: [{start: {event: gap}, end: {event: gap, edge: end}}]
  checks:
    - {name: merged, weight: 60, covered: {}, one_track_each: {}}
    - name: accuracy
      weight: 40
      tracked: {}
      mean_iou: {at_least: $fit}
      followed: {}
      closed: {}
      hidden_parts: {}
  audit: {blind: 1}   # the start alone shows the repair, so this tests the tool and not sight
  must_fail:
    - name: deleting a fragment
      fails: merged
      corruptions: [{kind: fragment, actor: car}, {kind: delete, actor: car, piece: 2}]
    - name: merging the wrong pair
      fails: merged
      corruptions: [{kind: fragment, actor: car}, {kind: join, actors: [other, car]}]

ranges:
  frames: [101, 100000]

levels:
  easy:
    frames: 110
    background: {centre: {between: [600, 680]}, length: {between: [300, 320]}}
    texts: {tracks: 4, pair: [2, 4]}
    vars: {inside: {between: [$frames * 9 // 20, $frames * 11 // 20]}}
    actors: {leader: null, emerging: null, follower: null}
    extras: {deer: {motion: {points: {0: {at: [190, 645], wait: 40}, 1: {at: [300, 650]}}}}}
    ranges: {frames: [110, 3000]}
  hard:
    # Cars of one shape go in, and come out in any order, so that only their paint pairs them.
    instruction: >
      Four cars wait in a tunnel, and may come out in another order. Each has two `car`
      $tool_words.tracks with good boxes: one going in, and one coming out. $tool_words.Merge each
      pair, so that four remain. Nothing else is tracked.
    frames: 360
    vars:
      order: {shuffle: [0, 1, 2, 3]}   # the cars, as they come out
      body: {choice: [sedan, hatchback, estate, suv]}
      pace: {between: [5.6, 6.2]}
      paints:
        choice:
          - {shuffle: ['#d8302a', '#f08a24', '#f5d02e', '#d65fb0']}
          - {shuffle: ['#2f5fe1', '#3cc4d6', '#8f45c9', '#2aa64a']}
    actors:
      - name: car
        count: 4
        label: car
        depth: 1 + $i   # they wait side by side
        vars:
          rank: index($order, $i)
          arrives: {between: [$frames // 2 - 123 + 38 * $i, $frames // 2 - 118 + 38 * $i]}
          leaves: {between: [$frames // 2 + 38 * $rank, $frames // 2 + 6 + 38 * $rank]}
        sprite: {kind: car, body: $body, color: '$paints[$i]'}
        motion:
          <<: *near
          passes: {frame: $arrives, x: $tunnel}
          changes: [{frame: $arrives, speed: 0}, {frame: $leaves, speed: $pace}]
    extras:
      +:
        - name: van
          count: 3
          depth: 5
          sprite: van
          motion:
            <<: *far
            passes: {frame: {between: [$frames * $i // 3, $frames * $i // 3 + 60]}, x: $tunnel}
    requires:
      - {kind: apart}
      - {kind: visible, end: $frames // 2, for_frames: 8}
      - {kind: visible, start: $frames // 2, for_frames: 8}
    corruptions:   # so the new tracks are numbered as they appear
      - {for_each: {rank: 4}, kind: fragment, actor: '$members.car[$order[$rank]]'}
    ranges: {frames: [360, 3000]}
    task:
      actors: null
      unjudged: null
      checks:
        merged: {mot: {id_switches: 0}}
        accuracy: {hidden: {}, needs: [merged]}
      audit: {blind: 0.25}
      must_fail:
        - {name: no merge, fails: merged, corruptions: [{kind: fragment, actor: car_1}]}
        - name: merging the wrong pairs
          fails: merged
          corruptions:
            - {kind: fragment, actor: car_1}
            - {kind: fragment, actor: car_2}
            - {kind: join, actors: [car_1, car_2]}
