defaults: [parts/task, parts/open_ground, _self_, parts/cyclist_and_dog]
about: Follow a weaving pedestrian with only a few keyframes
instruction: >
  Follow $person, with any bag and the label `pedestrian`, on about $keys keyframes. $others
  $spacing
texts:
  person: the one person on foot
  others: The cyclist and the dog are not tracked.
  spacing: >-
    $Number[$keys] evenly spaced ones will do. The path bends, so if you choose other frames, check that the
    box stays on the person between them.
salt: short
frames: 50
fps: 10

vars:
  usual: 50
  keys: 5
  fewest: $keys - 1
  most: $keys + 1
  haste: 2.4
  far: min(max($stretch, 1), 2)
  way: {between: [round(150 * $far), round(460 * $far)]}   # how far they get
  x: {between: [round($left) + 90, round($right) - 90 - $way]}
  y: {between: [560 + $lower, 640 + $lower]}
  slope: {between: [-50, 50]}
  bend: {choice: [{between: [40, 54]}, {between: [-54, -40]}]}
actors:
  - label: pedestrian
    sprite: person
    motion:
      kind: path
      smooth: true
      points:
        - {at: [$x, $y - $slope]}
        - frame: {between: [round(0.22 * $frames), round(0.26 * $frames)]}
          at: [$x + 0.23 * $way, $y - $slope / 2 + $bend]
        - frame: {between: [round(0.72 * $frames), round(0.76 * $frames)]}
          at: [$x + 0.77 * $way, $y + $slope / 2 - $bend]
        - {at: [$x + $way, $y + $slope]}
extras:
  - name: planter   # what the pedestrian walks round
    count: 2
    sprite: {kind: planter, width: 0.7}
    at: [$x + $way * (0.23 + 0.54 * $i), $y - ($bend + $slope) * (0.5 - $i)]

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.9}

keyframes: {budget: $keys, keep: []}
task:
  version: 3
  difficulty: 2
  checks:
    - name: keyframes
      weight: 50
      covered: {at_least: 1}
      keyframe_count: {at_least: $fewest, at_most: $most}
      keyframes_at: {frames: [$last], within: 2}
      one_track_each: {}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.7}}
  audit: {allows: [even_keyframes]}
  must_pass:
    - {name: even keyframes, corruptions: [{kind: resample, actor: pedestrian, keys: $keys}]}
  must_fail:
    - {name: two keyframes, fails: accuracy, corruptions: [{kind: resample, actor: pedestrian, keys: 2}]}
    - name: three keyframes
      fails: accuracy
      corruptions: [{kind: resample, actor: pedestrian, keys: 3}]

ranges:
  frames: [12, 3000]
  vars: {keys: [5, 12, whole], fewest: [1, $keys, whole], most: [$keys, 25, whole]}

levels:
  easy:
    frames: 30
    vars:
      keys: 4
      way: {between: [160, 260]}
      y: {between: [570, 620]}
      slope: {between: [-20, 20]}
      bend: {choice: [70, -70]}
    actors:
      pedestrian:
        motion:
          points:
            - {at: [$x, $y - $slope - $bend / 2]}
            - {frame: $frames // 2, at: [$x + $way / 2, $y + $bend / 2]}
            - {at: [$x + $way, $y + $slope - $bend / 2]}
    extras: {planter: {count: 1, at: [$x + $way / 2, $y - $bend / 2]}}
    requires: {visible: {at_least: 0.8}}
    ranges: {vars: {keys: [4, 12, whole]}}
    task:
      checks: {accuracy: {mean_iou: {at_least: 0.62}}}
      must_fail: {three keyframes: null}
  hard:
    frames: 90
    vars:
      keys: 7
      fit: 0.75
      way: {between: [600, 850]}
      bends:
        - {between: [round(0.1 * $frames), round(0.27 * $frames)]}
        - {between: [round(0.35 * $frames), round(0.45 * $frames)]}
        - {between: [round(0.53 * $frames), round(0.65 * $frames)]}
        - {between: [round(0.73 * $frames), round(0.9 * $frames)]}
      step: $way / $last
      spurt: {choice: [24, -24]}
      shirts: {shuffle: [red, yellow, green]}
      cloth: {red: '#d8302a', yellow: '#f5c02e', green: '#17a673'}
    texts:
      person: the person on foot who wears $shirts[0]
      others: The other people, the cyclist and the dog are not tracked.
      spacing: >-
        The path zigzags, so evenly spaced ones will not do. Put them where it bends.
    camera: {shake: 0}
    actors:
      pedestrian:
        sprite: {shirt: '$cloth[$shirts[0]]', top: coat}
        motion:
          smooth: false
          points:
            - {at: [$x, $y - $bend]}
            - {frame: '$bends[0]', at: ['$x + $step * $bends[0] + $spurt', $y + $bend]}
            - {frame: '$bends[1]', at: ['$x + $step * $bends[1] - $spurt', $y - $bend]}
            - {frame: '$bends[2]', at: ['$x + $step * $bends[2] + $spurt', $y + $bend]}
            - {frame: '$bends[3]', at: ['$x + $step * $bends[3] - $spurt', $y - $bend]}
            - {at: [$x + $way, $y + $bend]}
    extras:
      planter: null
      +:
        - name: double
          count: 2
          vars: {row: 470 + 340 * $i + $lower * (1 - $i / 4)}
          sprite: {kind: person, top: coat, shirt: '$cloth[$shirts[$i + 1]]'}
          motion:
            kind: route
            route: {points: [[0, $row], [1280, $row]]}
            speed: {between: [0.7 * $step, 1.2 * $step], as: real}
            passes: {frame: $frames // 2, x: {between: [400, 880]}}
    keyframes: {max_error: 2 * $px, at: $bends}
    ranges: {frames: [70, 3000], vars: {keys: [7, 8, whole], fit: [0.75, 0.8]}}
    task:
      checks: {accuracy: {mean_iou: {at_least: $fit}}}
      audit: null
      must_pass: null
      must_fail:
        +:
          - name: even keyframes
            fails: accuracy
            corruptions: [{kind: resample, actor: pedestrian, keys: $keys}]
