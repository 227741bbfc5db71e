defaults: [parts/sentences, _self_]
about: Track the red car through stop-and-go traffic, with keyframes where its speed changes
instruction: |
  Track the red car, as one track labelled `car`, over frames 0 to $last. No other vehicle is
  tracked. Keep the box tight round the car, wheels included and shadow left out.

  Its speed changes sharply several times. Put a keyframe within 5 frames of each change, and let
  the tool interpolate in between. A track with keyframes on more than half of the frames scores 0.

  $stays_on $track_mode
salt: street
frames: 301
mirror: {choice: [false, true]}
background: {kind: street}

vars:
  # The shares of the clip between changes of speed. Uneven ones make the path hard to guess.
  spells: [&spell {choice: [{between: [22, 45]}, {between: [22, 130]}]}, *spell, *spell, *spell, *spell]
  stretch: $frames / ($spells[0] + $spells[1] + $spells[2] + $spells[3] + $spells[4])
  when:
    - round($stretch * $spells[0])
    - round($stretch * ($spells[0] + $spells[1]))
    - round($stretch * ($spells[0] + $spells[1] + $spells[2]))
    - round($frames - $stretch * $spells[4])
  waiting: {choice: [false, true]}   # whether it is in a slow spell when the clip starts
  odd_frames: $when[1] - $when[0] + $when[3] - $when[2]
  fast_frames: $odd_frames if $waiting else $frames - $odd_frames
  top: min(9.0, (1000 - 1.0 * ($frames - $fast_frames)) / $fast_frames)   # so that it stays in view
  fast: [&fast {between: ['min(max(0.4 * $top, 2.4 + 0.12 * $top), 0.9 * $top) + 0.001', $top]}, *fast, *fast]
  slow: {shuffle: [0, 'min(0.12 * $top, 1)']}
  speeds: $slow_first if $waiting else $fast_first
  fast_first: ['$fast[0]', '$slow[0]', '$fast[1]', '$slow[1]', '$fast[2]']
  slow_first: ['$slow[0]', '$fast[0]', '$slow[1]', '$fast[1]', '$slow[0]']
  travel: >-
    $speeds[0] * $when[0] + $speeds[1] * ($when[1] - $when[0]) + $speeds[2] * ($when[2] - $when[1])
    + $speeds[3] * ($when[3] - $when[2]) + $speeds[4] * ($frames - $when[3])
  x: {between: [130.0, 'max(1150 - $travel, 131)']}
actors:
  - label: car
    sprite: {kind: car, color: '#d8302a'}
    vars: {place: 0}
    motion: &queue   # each car does what the one ahead did, 6 frames later
      kind: route
      route: near_lane
      speed: $speeds[0]
      passes: {x: $x - 370 * $place}
      changes:
        - {frame: '$when[0] + 6 * $place', speed: '$speeds[1]', over: 5}
        - {frame: '$when[1] + 6 * $place', speed: '$speeds[2]', over: 5}
        - {frame: '$when[2] + 6 * $place', speed: '$speeds[3]', over: 5}
        - {frame: '$when[3] + 6 * $place', speed: '$speeds[4]', over: 5}

extras:
  - name: queue
    count: 5
    vars: {places: [-2, -1, 1, 2, 3], place: '$places[$i]'}
    sprite: {kind: {choice: [car, car, car, van]}}
    motion: *queue
  - name: oncoming
    count: 3
    sprite: car
    motion:
      kind: route
      route: far_lane
      speed: 7
      passes: {frame: {between: [20 + 100 * $i, 70 + 100 * $i]}, x: 640}
  - name: walker
    count: 2
    sprite: person
    motion:
      kind: route
      route: far_pavement_right
      shift: [0, 14 * $i - 2]
      reverse: $i == 1
      speed: {between: [1.6, 2.1]}
      passes: {frame: 150, x: {between: [250, 1030]}}

requires:
  - {kind: apart}
  - {kind: visible, at_least: 0.8}
  - {kind: events, event: motion_change, at_least: 4}

task:
  version: 2
  difficulty: 3
  rejects_pasted: true
  checks:
    - {name: present, weight: 40, tracked: {}, followed: {iou: 0.6}}
    - {name: keyframes, weight: 30, keyframes_at: {events: [motion_change], within: 5}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.6}}
  must_fail:
    - {name: an even pace, fails: present, corruptions: [{kind: resample, actor: car, keys: 3}]}
    - {name: two keyframes, fails: keyframes, corruptions: [{kind: resample, actor: car, keys: 2}]}
