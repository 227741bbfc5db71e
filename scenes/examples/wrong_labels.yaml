about: Some walkers' tracks carry the wrong team's label; correct only the labels
instruction: >
  Six people cross a square, each in the shirt of their team. They all have a track already, and
  the boxes are good, but some labels are wrong. Give each track the label that matches its
  person's shirt: `red team`, `blue team` or `yellow team`.


  Each track must stay on its person. Do not move, add or delete any box or track.
salt: labels
frames: 120
mirror: {choice: [false, true]}
background: plaza
labels: [red team, blue team, yellow team]

vars:
  teams: [red team, blue team, yellow team]
  shirts: ['#d8302a', '#2f7de1', '#f5c02e']
  # Teams differ in colour alone, so the boxes tell nothing of the labels.
  team: [{for_each: {walker: 6}, between: [0, 2]}]
  who: {shuffle: [0, 1, 2, 3, 4, 5]}   # the first three get a wrong label
  step: [{for_each: {wrong: 3}, between: [1, 2]}]
  slots: [{for_each: {way: 2}, shuffle: [330, 640, 950]}]

actors:
  - name: walker
    label: '$teams[$team[$i]]'
    for_each: {slot: 3, way: 2}
    vars: {y: 450 + 47 * $i, x: '$slots[$way][$slot]'}
    sprite: {kind: person, top: sweater, bag: null, shirt: '$shirts[$team[$i]]'}
    motion:
      kind: route
      route: {points: [[0, $y], [1280, $y]]}
      reverse: {in_turn: [false, true]}
      speed: {between: [2.2, 2.9]}
      passes: {frame: $frames // 2, x: {between: [$x - 60, $x + 60]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.9, for_frames: 25}
corruptions:
  - for_each: {wrong: 3}
    kind: relabel
    actor: $members.walker[$who[$wrong]]
    label: $teams[($team[$who[$wrong]] + $step[$wrong]) % 3]
task:
  version: 2
  difficulty: 1
  checks:
    - {name: labels, weight: 70, mot: {id_switches: 0}, tracked: {}, one_track_each: {}}
    - {name: untouched, weight: 30, unchanged: {}, needs: [labels]}
