defaults: [parts/task, _self_]
about: Runners in the same kit meet; keep each track on its own runner
instruction: >
  $story Follow each with the label `runner`, and keep them apart when they meet. People who walk
  are not tracked.
texts:
  story: >-
    Two runners in the same kit meet near the middle of the clip, and then either pass each other or
    turn back. Only the colour of their caps tells them apart.
salt: cross
frames: 140
background: {kind: track}

vars:
  usual: 140
  meet: {between: [$frames * 3 // 7, $frames * 4 // 7]}
  x: {between: [570, 710]}
  y: {between: [500, 610]}
  sway: 50
  row: {between: [$y - $sway, $y + $sway + 5]}   # where both come from
  pace: {between: [5.0, 7.2]}
  onward: {choice: [1, -1]}   # -1: they turn back
  caps: {shuffle: ['#f7d21e', '#f6f4ee', '#23262f']}
  kit: {choice: ['#d8302a', '#f0801e', '#c2307a']}
  skin: {choice: ['#f2c29e', '#d9a074', '#935c3a']}

# They come up as mirror images, slow down, and meet the one right behind the other. All that comes
# after is drawn afresh, so nothing in their boxes tells passing from turning back.
actors:
  - &runner
    name: runner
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
        - {at: [$x - $way * (50 + $pace * $tempo * ($meet - 14)), $row]}
        - {frame: $meet - 14, at: [$x - 50 * $way, $y]}
        - {frame: $meet - 5, at: [$x - 12 * $way, $y]}
        - {frame: $meet + 5, at: [$x + 12 * $way * $onward, $y]}
        - {frame: $meet + 14, at: [$x + 50 * $way * $onward, $y]}
        - at:
            - $x + $way * $onward * (50 + $leaves * $tempo * ($last - $meet - 14))
            - {between: [$y - $sway, $y + $sway + 5]}
crossings:
  - {actors: [runner_1, runner_2], frame: $meet, at: [$x, $y]}

extras:
  - name: walker
    count: 2
    sprite:
      kind: person
      top: {choice: [coat, jacket]}
      shirt: {choice: ['#3d55b8', '#17a2a8', '#6f45b8']}
    motion:
      kind: route
      route: far_side_right
      reverse: $i < $count / 2   # away from each other
      speed: {between: [2.2, 2.4]}
      passes: {x: {between: [350 + 560 * ($i + 0.2) / $count, 350 + 560 * ($i + 0.6) / $count]}}

requires:
  - {kind: apart}
  - {kind: overlap, at_least: 0.5}
  - {kind: visible, at_least: 0.02}
  - {kind: visible, end: $meet - 15}
  - {kind: visible, start: $meet + 15}

keyframes: {max_error: 7 * $pixel}
task:
  version: 3
  difficulty: 5
  accepts_mot: true
  checks:
    - {name: tracked, weight: 40, tracked: {}, followed: {iou: $dip}}
    - {name: accuracy, weight: 30, mean_iou: {at_least: $fit}, hidden_parts: {}}
    - name: identity
      weight: 30
      mot: {id_switches: 0}
      covered: {}
      one_track_each: {}
      needs: [tracked]
  must_fail:
    - name: a swap at the crossing
      fails: identity
      corruptions: [{kind: swap, actors: [runner_1, runner_2]}]

ranges:
  frames: [60, 1000]

levels:
  easy:
    frames: 80
    vars: {kits: {shuffle: ['#d8302a', '#f5c02e', '#17a673']}}
    texts:
      story: >-
        Two runners in shirts of different colours meet near the middle of the clip, and then either
        pass each other or turn back.
    actors: {runner: {sprite: {shirt: '$kits[$i]'}}}
    extras: {walker: null}
    task:
      must_fail:
        +:
          - name: two keyframes each
            fails: tracked
            corruptions:
              - {kind: resample, actor: runner_1, keys: 2}
              - {kind: resample, actor: runner_2, keys: 2}
  hard:
    frames: 190
    background: {choice: [track, track, plaza]}
    vars:
      y: {between: [455, 480]}
      sway: 20
      caps: {shuffle: ['#f7d21e', '#23262f']}
      rival_caps: {shuffle: ['#f6f4ee', '#1f5fdf']}
      second:
        meet: {between: [$frames * 3 // 7, $frames * 4 // 7]}
        x: {between: [570, 710]}
        y: {between: [640, 665]}
        row: {between: [630, 675]}
        pace: {between: [5.0, 7.2]}
        onward: {choice: [1, -1]}
    texts:
      story: >-
        Four runners wear the same kit. They meet in two pairs, and each pair either passes or turns
        back. Only the colour of their caps tells them apart.
    actors:
      +:
        - <<: *runner
          name: rival
          depth: -2 - $i
          vars:
            way: 1 - 2 * $i
            leaves: {between: [4.2, 7.2]}
            caps: $rival_caps
            meet: $second.meet
            x: $second.x
            y: $second.y
            row: $second.row
            pace: $second.pace
            onward: $second.onward
    extras: {walker: {motion: {route: {points: [[0, 384], [1280, 384]]}}}}
    crossings: {+: [{actors: [rival_1, rival_2], frame: $second.meet, at: [$second.x, $second.y]}]}
    requires:
      - {kind: apart}
      - {kind: overlap, actors: 'runner_*', at_least: 0.5}
      - {kind: overlap, actors: 'rival_*', at_least: 0.5}
      - {kind: visible, at_least: 0.02}
      - {kind: visible, at_least: 0.9, for_frames: $frames - 50}
    ranges: {frames: [140, 1000]}
    task:
      must_fail:
        0: {corruptions: [{kind: swap, actors: [runner_1, runner_2], frame: $meet}]}
