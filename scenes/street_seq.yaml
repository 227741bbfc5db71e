defaults: [parts/task, parts/road, _self_, parts/oncoming, parts/pavement]
about: Track the red car through stop-and-go traffic, with keyframes where its speed changes
instruction: >
  Follow $car, wheels included, with the label `car`. No other vehicle is tracked. The car speeds up
  and slows down sharply, and moves evenly in between.
texts:
  car: the red car
salt: street
frames: 301

vars:
  usual: 301
  dip: $fit
  slack: 5
  bystanders: 2
  oncoming: round(3 * $stretch)
  # The shares of the clip between changes of speed. Uneven ones make the path hard to guess.
  spells: [{for_each: {spell: 5}, choice: [{between: [22, 45]}, {between: [22, 130]}]}]
  unit: $frames / sum($spells)
  when:
    - round($unit * $spells[0])
    - round($unit * ($spells[0] + $spells[1]))
    - round($unit * ($spells[0] + $spells[1] + $spells[2]))
    - round($frames - $unit * $spells[4])
  waiting: {choice: [false, true]}   # whether it is in a slow spell when the clip starts
  odd_frames: $when[1] - $when[0] + $when[3] - $when[2]
  fast_frames: $odd_frames if $waiting else $frames - $odd_frames
  # so that it stays in view
  top: min(9.0, ($right - $left - 280 - $tempo * ($frames - $fast_frames)) / $fast_frames)
  fast:
    - for_each: {spell: 3}
      between: ['min(max(0.4 * $top, 2.4 + 0.12 * $top), 0.9 * $top) + 0.001', $top]
  slow: {shuffle: [0, 'min(0.12 * $top, $tempo)']}
  speeds: $slow_first if $waiting else $fast_first
  fast_first: ['$fast[0]', '$slow[0]', '$fast[1]', '$slow[1]', '$fast[2]']
  slow_first: ['$slow[0]', '$fast[0]', '$slow[1]', '$fast[1]', '$slow[0]']
  travel: >-
    $speeds[0] * $when[0] + $speeds[1] * ($when[1] - $when[0]) + $speeds[2] * ($when[2] - $when[1])
    + $speeds[3] * ($when[3] - $when[2]) + $speeds[4] * ($frames - $when[3])
  x: {between: [$left + 130, 'max($right - 130 - $travel, $left + 131)'], as: real}

actors:
  - label: car
    sprite: {kind: car, color: '#d8302a'}
    vars: {place: 0}
    motion: &queue   # each car does what the one ahead did, 6 frames later but within the clip
      kind: route
      route: near_lane
      speed: $speeds[0]
      passes: {x: $x - 370 * $place}
      changes:
        - &first {frame: 'min(max($when[0] + 6 * $place, 0), $last - 5)', speed: '$speeds[1]', over: 5}
        - &second {frame: 'min(max($when[1] + 6 * $place, 1), $last - 4)', speed: '$speeds[2]', over: 5}
        - {frame: 'min(max($when[2] + 6 * $place, 2), $last - 3)', speed: '$speeds[3]', over: 5}
        - {frame: 'min(max($when[3] + 6 * $place, 3), $last - 2)', speed: '$speeds[4]', over: 5}

extras:
  - name: queue
    count: 5
    vars: {place: '$i - $count // 2 + ($i >= $count // 2)'}
    sprite: {kind: {choice: [car, car, car, van]}}
    motion: *queue

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.8}
  - {kind: events, event: motion_change, at_least: 4}

task:
  version: 3
  difficulty: 3
  rejects_pasted: true
  checks:
    - {name: present, weight: 40, tracked: {}, followed: {iou: $dip}}
    - {name: keyframes, weight: 30, keyframes_at: {events: [motion_change], within: $slack}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: $fit}}
  must_fail:
    - {name: an even pace, fails: present, corruptions: [{kind: resample, actor: car, keys: 3}]}
    - {name: two keyframes, fails: keyframes, corruptions: [{kind: resample, actor: car, keys: 2}]}

ranges:
  frames: [150, 700]
  vars: {slack: [1, 15, whole]}

levels:
  easy:
    frames: 140
    vars:
      slack: 8
      bystanders: 0
      oncoming: 1
      when:
        - {between: [$frames // 4, $frames * 2 // 5]}
        - {between: [$frames * 3 // 5, $frames * 3 // 4]}
        - $last
        - $last
      waiting: false
      top: ($right - $left - 280) / ($frames - $when[1] + $when[0])
      fast: [{for_each: {spell: 2}, between: [0.7 * $top, $top], as: real}, 0]
      slow: [0, 0]
    actors: {car: {motion: {changes: [*first, *second]}}}
    extras: {queue: null}
    requires: {events: {at_least: 2}}
    ranges: {frames: [100, 600]}
    task: {must_fail: {an even pace: null}}
  hard:
    frames: 400
    vars:
      slack: 4
      budget: 20
      bystanders: 4
      seventh: $frames / 7
      when:
        - {between: [0.7 * $seventh, 1.3 * $seventh], as: whole}
        - {between: [1.7 * $seventh, 2.3 * $seventh], as: whole}
        - {between: [2.7 * $seventh, 3.3 * $seventh], as: whole}
        - {between: [3.7 * $seventh, 4.3 * $seventh], as: whole}
        - {between: [4.7 * $seventh, 5.3 * $seventh], as: whole}
        - {between: [5.7 * $seventh, 6.3 * $seventh], as: whole}
      fast: [{for_each: {spell: 4}, between: [3.6 * $tempo, 5.6 * $tempo], as: real}]
      slow: {shuffle: [0, 0.7 * $tempo]}
      fast_first: ['$fast[0]', '$slow[0]', '$fast[1]', '$slow[1]', '$fast[2]', '$slow[0]', '$fast[3]']
      slow_first: ['$slow[0]', '$fast[0]', '$slow[1]', '$fast[1]', '$slow[0]', '$fast[2]', '$slow[1]']
      travel: (900 if $waiting else 1200) * min($stretch * $tempo / $view, 1)
    texts:
      car: the red car that drives on the near side of the road
    actors:
      car:
        motion: &longer
          changes:
            +:
              - {frame: 'min(max($when[4] + 6 * $place, 4), $last - 1)', speed: '$speeds[5]', over: 5}
              - {frame: 'min(max($when[5] + 6 * $place, 5), $last)', speed: '$speeds[6]', over: 5}
    extras:
      queue: {count: 6, motion: *longer}
      oncoming: {sprite: {color: '#d8302a'}}
    requires: {events: {at_least: 6}}
    keyframes: {budget: $budget - 3}
    ranges: {frames: [300, 700]}
    task: {checks: {keyframes: {keyframe_count: {at_most: $budget}}}}
