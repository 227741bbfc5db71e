about: Two runners in the same kit meet; keep each track on its own runner
instruction: |
  Two runners in the same kit meet near the middle of the clip. Only the colour of their caps tells
  them apart, and they may pass each other or turn back. Give each one track, labelled `runner`, from
  the first frame to the last, and keep it on the same runner before and after they meet.

  Keep each box tight round the whole runner, including any part that the other hides, and without
  the shadow. People who walk are not tracked.
salt: cross
frames: 140
mirror: {choice: [false, true]}
background: {kind: track}

vars:
  meet: {between: [60, 80]}
  x: {between: [590, 690]}
  y: {between: [500, 610]}
  pace: {between: [6.2, 6.9]}
  onward: {choice: [1, 1, -1]}   # -1: they turn back
  caps: {shuffle: ['#f7d21e', '#f6f4ee', '#23262f']}
  kit: {choice: ['#d8302a', '#f0801e', '#c2307a']}
  skin: {choice: ['#f2c29e', '#d9a074', '#935c3a']}

actors:
  - name: runner
    count: 2
    label: runner
    vars: {way: 1 - 2 * $i, row: $y - 11 + 22 * $i}
    sprite:
      {kind: person, gait: run, hat: '$caps[$i]', shirt: $kit, skin: $skin, height: 1.8, build: 1.0,
       hair: '#4a3022', hairstyle: short, trousers: '#27324d', shoes: '#f6f4ee'}
    motion:
      kind: path
      smooth: true
      points:
        - {at: [$x - $way * $pace * $meet, {between: [$y - 60, $y + 50]}]}
        - {frame: $meet - 12, at: [$x - 60 * $way, $row]}
        - {frame: $meet + 12, at: [$x + 60 * $way * $onward, $row]}
        - {at: [$x + $way * $onward * $pace * ($last - $meet), {between: [$y - 60, $y + 50]}]}
crossings:
  - {actors: [runner_1, runner_2], frame: $meet, at: [$x, $y], apart: [0, 22]}

extras:
  - name: walker
    count: 2
    sprite: {kind: person, top: {choice: [coat, jacket]}, shirt: {choice: ['#3d55b8', '#17a2a8', '#6f45b8']}}
    motion:
      kind: route
      route: far_side_right
      reverse: $i == 0
      speed: {between: [2.2, 2.9]}
      passes: {x: {between: [450 + 280 * $i, 560 + 280 * $i]}}

requires:
  - {kind: apart}
  - {kind: overlap, at_least: 0.5}
  - {kind: visible, at_least: 0.15}

keyframes: {max_error: 7}
task:
  difficulty: 5
  accepts_mot: true
  checks:
    - {name: tracked, weight: 40, tracked: {}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.6}}
    - {name: identity, weight: 30, mot: {id_switches: 0}, covered: {}, one_track_each: {}, needs: [tracked]}
  must_fail:
    - name: a swap at the crossing
      fails: identity
      corruptions: [{kind: swap, actors: [runner_1, runner_2]}]
