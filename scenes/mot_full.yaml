defaults: [parts/task, _self_]
about: Track vehicles and pedestrians in a street where passing buses hide them
instruction: >
  Follow every car and bus as `vehicle`, and every person on foot, bags included, as `pedestrian`.
  The dog is not tracked. Buses hide others.
salt: full
frames: 300
background: {kind: street, viewpoint: low, parking: false}
camera: {at: [640, 420], zoom: $lens}

vars:
  usual: 300
  lens: 1.2
  eye: 420
  slack: 5
  hidden_slack: 3
  allowed: 1
  mota: 0.65
  idf1: 0.7
  story: min($stretch, 2)   # the traffic of a longer clip is over by then
  middle: round(150 * $story)
  amble: min($view / $story, 1)
  pace: {between: [11.5, 13.0]}
  far_pace: {between: [7.0, 8.5]}
  buses:   # when each is in the middle
    - {between: [round(60 * $story), round(90 * $story)]}
    - {between: [round(205 * $story), round(240 * $story)]}
  between: ($buses[0] + $buses[1]) // 2
  slots: [{for_each: {way: 2}, shuffle: [450, 830]}]
  shirts: {shuffle: ['#e2574c', '#f08a3c', '#f2be3a', '#2e9e6b', '#2f7fd6', '#8a5cc7', '#e36a9c']}
  paints: {shuffle: ['#d8302a', '#2f7de1', '#f5c02e', '#8452d6', '#17a673', '#f1efe8']}

actors:
  - name: bus
    count: 2
    label: vehicle
    sprite: bus
    motion: {kind: route, route: near_lane, speed: $pace, passes: {frame: '$buses[$i]', x: 640}}
  - name: follower
    label: vehicle
    sprite: {kind: car, color: '$paints[3]'}
    motion:
      kind: route
      route: near_lane
      speed: $pace
      passes:
        frame: {between: ['min($buses[0] + 50, $between)', 'max($buses[1] - 50, $between)']}
        x: 640
  - name: oncoming
    count: 3
    label: vehicle
    vars: {turn: 'max(255 * $story / $count, 45)'}
    sprite: {kind: car, color: '$paints[($i + ($i >= 3)) % 6]'}   # not the follower's
    motion:
      kind: route
      route: far_lane
      speed: $far_pace
      passes:
        frame: {between: [round($turn * ($i + 0.53)), round($turn * ($i + 0.53) + $turn - 45)]}
        x: 640
  - name: walker
    count: 4
    label: pedestrian
    vars: {x: '$slots[$i % 2][$i // 2 % 2] + 190 * ($i // 4)'}
    sprite: {kind: person, shirt: {in_turn: $shirts}}
    motion:
      kind: route
      route: far_pavement_right
      shift: [0, {in_turn: [-2, 5]}]
      reverse: {in_turn: [false, true]}
      speed: {between: [1.4 * $amble, 1.8 * $amble], as: real}
      passes: {frame: $middle, x: {between: [$x - 60, $x + 60]}}
  - name: stroller
    label: pedestrian
    sprite: {kind: person, shirt: '$shirts[4]'}
    motion:
      kind: route
      route: {choice: [near_pavement_left, near_pavement_right]}
      speed: {between: [1.9 * $amble, 2.4 * $amble], as: real}
      passes: {frame: $middle, x: {between: [500, 780]}}

extras:
  - name: dog
    sprite: dog
    motion:
      kind: route
      route: {choice: [near_pavement_left, near_pavement_right]}
      shift: [0, -12]
      speed: {between: [2.2, 2.8]}
      passes: {frame: $middle, x: {between: [400, 880]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.7, for_frames: 20}
  - {kind: events, event: outside, cause: hidden, lasting: 10, at_least: 3, start: 10, end: $last - 10}

keyframes: {max_error: 6 * $pixel}
task:
  version: 3
  difficulty: 5
  accepts_mot: true
  checks:
    - name: tracked
      weight: 25
      tracked: {}
      followed: {iou: $dip, missing: $slack}
      closed: {within: $slack}
    - {name: accuracy, weight: 25, matched_iou: {at_least: $fit}, hidden_parts: {}}
    - {name: hidden, weight: 25, hidden: {shortest: 10, within: $hidden_slack, any_track: true}}
    - name: identity
      weight: 25
      mot: {per_label: true, mota: $mota, idf1: $idf1, occlusion_switches: $allowed}
      needs: [tracked]
  must_fail:
    - {name: no outside flags, fails: hidden, corruptions: [{kind: missing_outside, only_gaps: true}]}
    - {name: a new id after each bus, fails: identity, corruptions: [{kind: fragment}]}

ranges:
  frames: [176, 100000]
  vars: {slack: [1, 15, whole], hidden_slack: [0, 10, whole], allowed: [0, 3, whole], mota: [0, 1], idf1: [0, 1]}

levels:
  easy:
    frames: 130
    vars:
      slack: 7
      hidden_slack: 4
      mota: 0.5
      idf1: 0.6
      buses: [{between: [$middle - 8, $middle + 8]}, $middle]
      slots: [[500, 500], [780, 780]]
    actors:
      bus: {count: 1}
      follower: null
      oncoming: null
      walker: {count: 2}
      stroller: null
    requires: {events: {at_least: 2}}
    ranges: {frames: [130, 3000], vars: {allowed: [0, 1, whole]}}
  hard:
    frames: 380
    vars:
      eye: 370
      slack: 3
      hidden_slack: 2
      allowed: 0
      mota: 0.8
      idf1: 0.85
      shirts: ['$hues[0]', '$hues[1]', '$hues[1]', '$hues[0]', '$hues[2]', '$hues[2]', '$hues[0]']
      hues: {shuffle: ['#e2574c', '#f2be3a', '#2e9e6b', '#2f7fd6']}
      slots: [{for_each: {way: 2}, shuffle: [330, 830]}]
    actors:
      oncoming: {count: 4}
      walker: {count: 6}
    keyframes: {max_error: 4 * $px}
    requires: {events: {at_least: 5}}
    ranges: {frames: [300, 3000]}
    task: {checks: {identity: {mot: {id_switches: 0}}}}
