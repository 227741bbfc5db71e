defaults: [parts/task, parts/open_ground, _self_, parts/cyclist_and_dog]
about: Pedestrians cross a square and pass each other; track them all
instruction: >
  $Number[$people] people walk across the picture. Follow each, bag included, with the label
  `pedestrian`, and keep them apart when they pass each other. ${alike}The cyclist and the dog are
  not tracked.
texts: {alike: ''}
salt: ped
frames: 200

vars:
  usual: 200
  people: 6
  allowed: 2
  haste: 1
  rows: [450 + $lower, 685 + $lower]   # of the farthest and the nearest
  step: min(($rows[1] - $rows[0]) / ($people - 1), 60)
  sway: min(round($step / 2) - 10, 10)
  # Where each is at mid-clip. Those who walk the same way keep their distance.
  slots: [{for_each: {way: 2}, shuffle: [400, 640, 880]}]
  shirts: {shuffle: ['#e2574c', '#f08a3c', '#f2be3a', '#2e9e6b', '#2f7fd6', '#8a5cc7', '#e36a9c']}

actors:
  - name: walker
    count: $people
    label: pedestrian
    vars:
      y: round($rows[1] - $step * ($count - 1 - $i))
      x: $slots[$i % 2][$i // 2 % 3] + 120 * ($i // 6)
      stroll: {between: [1.3 + 0.36 * $i / $count, 1.7 + 0.36 * $i / $count]}
      hurry: {between: [3.0 + 0.48 * $i / $count, 3.5 + 0.48 * $i / $count], as: real}
      paces: {shuffle: [$stroll * $tempo, $hurry * $tempo]}
    sprite: {kind: person, shirt: {in_turn: $shirts}}
    motion:
      kind: route
      route:
        points: [[0, {between: [$y - $sway, $y + $sway]}], [1280, {between: [$y - $sway, $y + $sway]}]]
      reverse: {in_turn: [false, true]}
      speed: $paces[0]
      changes:
        - {frame: {between: [$frames // 5, $frames * 2 // 5]}, speed: '$paces[1]', over: 10}
        - {frame: {between: [$frames * 3 // 5, $frames * 4 // 5]}, speed: '$paces[0]', over: 10}
      passes: {frame: $frames // 2, x: {between: [$x - 55, $x + 55]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: '0.3 if $step >= 40 else 0.1'}
  - {kind: events, event: occluded, at_least: 'min($people // 2, 3)'}
  - {kind: events, event: occluded, lasting: 'round(max(40, 12 * $people - 32) / $tempo)', at_most: 0}

keyframes: {max_error: 7 * $pixel}
task:
  version: 3
  difficulty: 5
  accepts_mot: true
  checks:
    - {name: tracked, weight: 30, tracked: {}, followed: {iou: $dip}, closed: {}}
    - {name: accuracy, weight: 30, matched_iou: {at_least: $fit}, hidden_parts: {}}
    - {name: identity, weight: 40, mot: {mota: 0.7, id_switches: $allowed}, needs: [tracked]}
  must_fail:
    - name: two keyframes for one walker
      fails: tracked
      corruptions: [{kind: resample, actor: walker_1, keys: 2}]
    - name: two swaps
      fails: identity
      corruptions:
        - {kind: swap, actors: [walker_1, walker_2], frame: $frames // 5}
        - {kind: swap, actors: [walker_1, walker_2], frame: $frames * 3 // 5}

ranges:
  frames: [100, 1000]
  vars: {people: [2, 12, whole], allowed: [0, 3, whole]}

levels:
  easy:
    frames: 120
    vars: {people: 3, slots: [{shuffle: [520, 760, 640]}, [640, 640, 640]]}
    task: {checks: {identity: {mot: {mota: 0.5}}}}
  hard:
    frames: 260
    vars:
      people: 9
      allowed: 0
      rows: [450 + $lower, 790 + $lower]
      slots: [{for_each: {way: 2}, shuffle: [320, 600, 880]}]
      hues: {shuffle: ['#e2574c', '#f2be3a', '#2e9e6b', '#2f7fd6']}
    texts: {alike: 'Many are dressed alike. '}
    actors: {walker: {sprite: {shirt: '$hues[$i // 3 % 4]'}}}
    keyframes: {max_error: 4 * $px}
    ranges: {frames: [200, 1000]}
    task: {checks: {identity: {mot: {mota: 0.8}}}}
