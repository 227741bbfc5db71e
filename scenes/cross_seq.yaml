defaults: [parts/sentences, _self_]
about: Two runners in the same kit meet; keep each track on its own runner
instruction: |
  Two runners in the same kit meet near the middle of the clip, and then either pass each other or
  turn back. Only the colour of their caps tells them apart. Give each one track, labelled `runner`,
  from the first frame to the last, and keep it on the same runner before and after they meet.

  Keep each box tight round the whole runner, including any part that the other hides, and without
  the shadow. People who walk are not tracked.

  $stays_on $track_mode
salt: cross
frames: 140
mirror: {choice: [false, true]}
background: {kind: track}

vars:
  meet: {between: [60, 80]}
  x: {between: [570, 710]}
  y: {between: [500, 610]}
  row: {between: [$y - 50, $y + 55]}   # where both come from
  pace: {between: [5.0, 7.2]}
  onward: {choice: [1, -1]}   # -1: they turn back
  caps: {shuffle: ['#f7d21e', '#f6f4ee', '#23262f']}
  kit: {choice: ['#d8302a', '#f0801e', '#c2307a']}
  skin: {choice: ['#f2c29e', '#d9a074', '#935c3a']}

# They come up as mirror images, slow down, and meet the one right behind the other. All that comes
# after is drawn afresh, so nothing in their boxes tells passing from turning back.
actors:
  - name: runner
    count: 2
    label: runner
    depth: -$i
    vars: {way: 1 - 2 * $i, leaves: {between: [4.2, 7.2]}}
    sprite:
      {kind: person, gait: run, hat: '$caps[$i]', shirt: $kit, skin: $skin, height: 1.8, build: 1.0,
       hair: '#4a3022', hairstyle: short, trousers: '#27324d', shoes: '#f6f4ee'}
    motion:
      kind: path
      points:
        - {at: [$x - $way * (50 + $pace * ($meet - 14)), $row]}
        - {frame: $meet - 14, at: [$x - 50 * $way, $y]}
        - {frame: $meet - 5, at: [$x - 12 * $way, $y]}
        - {frame: $meet + 5, at: [$x + 12 * $way * $onward, $y]}
        - {frame: $meet + 14, at: [$x + 50 * $way * $onward, $y]}
        - at:
            - $x + $way * $onward * (50 + $leaves * ($last - $meet - 14))
            - {between: [$y - 50, $y + 55]}
crossings:
  - {actors: [runner_1, runner_2], frame: $meet, at: [$x, $y]}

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
  - {kind: visible, at_least: 0.02}
  - {kind: visible, end: $meet - 15}
  - {kind: visible, start: $meet + 15}

keyframes: {max_error: 7}
task:
  version: 2
  difficulty: 5
  accepts_mot: true
  checks:
    - {name: tracked, weight: 40, tracked: {}, followed: {}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: 0.6}, hidden_parts: {}}
    - {name: identity, weight: 30, mot: {id_switches: 0}, covered: {}, one_track_each: {}, needs: [tracked]}
  must_fail:
    - name: a swap at the crossing
      fails: identity
      corruptions: [{kind: swap, actors: [runner_1, runner_2]}]
