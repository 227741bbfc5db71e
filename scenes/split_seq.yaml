defaults: [parts/task, parts/open_ground, _self_, parts/strollers]
about: One track runs over two people, on either side of a kiosk; split it
instruction: >
  One `person` $tool_words.track is already drawn, and its boxes are good, but it runs over two
  different people. $story Make two $tool_words.tracks of it, one for each. Boxes are not judged
  while neither shows. People in the background are not tracked.
texts:
  story: 'One walks behind the kiosk and stays there, and another comes out.'
salt: split
frames: 300

# The two walk one line at one pace and are of one build, so that a track with two keyframes fits
# both, and does not show where the kiosk is.
vars:
  usual: 300
  slack: 3
  bystanders: 2
  speed: {between: [3 * $tempo, 3.6 * $tempo], as: real}
  pace: [$speed, $speed]
  gap: round(54 / $speed)
  # about when the first has vanished
  hidden: {between: [round(22 / $tempo), $frames - round(42 / $tempo)]}
  out: $hidden + $gap
  from: {between: [$left + 50, 'max($right - 50 - $speed * $frames, $left + 51)'], as: real}
  x: $from + $speed * ($hidden + $gap / 2)
  y: {between: [630 + $lower, 700 + $lower]}
  tall: {between: [1.68, 1.8]}
  shirts: {shuffle: ['#d8302a', '#2f7de1', '#f5c02e', '#17a673']}
  tops: {shuffle: [coat, tshirt, jacket]}

actors:
  - name: first
    label: person
    sprite:
      <<: &build {kind: person, height: $tall, build: 1.0, bag: null, hat: null}
      shirt: $shirts[0]
      top: $tops[0]
      hairstyle: {choice: [short, cropped]}
    motion:
      <<: &line {kind: route, route: {points: [[0, $y - 40], [1280, $y - 40]]}}
      speed: $pace[0]
      passes: {frame: $hidden + $gap // 2, x: $x}
      changes: [{frame: $hidden + $gap // 2, speed: 0}]
  - name: second
    label: person
    depth: 1   # both wait in the middle of the kiosk's back
    sprite: {<<: *build, shirt: '$shirts[1]', top: '$tops[1]', hairstyle: {choice: [long, bob]}}
    motion:
      <<: *line
      speed: 0
      passes: {x: $x}
      changes: [{frame: $out - $gap + $gap // 2, speed: '$pace[1]'}]
extras:
  - name: kiosk
    sprite: &kiosk
      kind: kiosk
      style: stand
      width: 1.25
      height: 2.7
      color: {choice: ['#4f7f72', '#7a5a8c', '#4a6f9c']}
    at: [$x, $y]

requires:
  - {kind: apart}
  - {kind: events, event: exit, actors: first, at_least: 1, end: $hidden + round(8 / $tempo)}
  - {kind: events, event: entry, actors: second, at_least: 1, start: $out - round(8 / $tempo)}

keyframes: {max_error: 7 * $pixel}
corruptions:
  - {kind: join, actors: [first, second]}
  - {kind: resample, actor: first, keys: '2 if $pace[0] == $pace[1] and $out == $hidden + $gap else 30'}
task:
  version: 3
  difficulty: 4
  unjudged: [{start: {event: exit, actor: first}, end: {event: entry, actor: second, offset: -1}}]
  checks:
    - {name: parted, weight: 50, parted: {actors: [first, second], within: $slack}, one_track_each: {}}
    - {name: accuracy, weight: 50, mean_iou: {at_least: $fit}, followed: {}, hidden_parts: {}}
  audit: {blind: 0.25}
  must_fail:
    - name: a split elsewhere
      fails: parted
      corruptions:
        - {kind: join, actors: [first, second]}
        - {kind: fragment, actor: first, frame: {event: exit, offset: -$slack - 1}}

ranges:
  frames: [80, 100000]
  vars: {slack: [0, 12, whole]}

levels:
  easy:
    frames: 140
    vars:
      slack: 5
      bystanders: 0
      from: {between: [200.0, 500]}
      hidden: {between: [$frames // 4, $frames * 3 // 5]}
    ranges: {frames: [100, 1000]}
  hard:
    frames: 400
    vars:
      slack: 2
      bystanders: 5
      kiosks:   # the frames on which someone is behind each; the change is at the first
        shuffle:
          - {between: [round(0.08 * $frames), round(0.27 * $frames)]}
          - {between: [round(0.4 * $frames), round(0.6 * $frames)]}
          - {between: [round(0.73 * $frames), round(0.92 * $frames)]}
      hidden: $kiosks[0] - $gap // 2
      caps: {shuffle: [{choice: ['#f7d21e', '#f6f4ee']}, {choice: ['#1f3fbf', '#d8302a']}]}
      skin: {choice: ['#f2c29e', '#d9a074', '#935c3a']}
    texts:
      story: >-
        They differ only in the colour of their caps. The box passes behind several kiosks. At all but one,
        the same person comes out again. At that one, the first stays behind it and the second
        comes out.
    camera: {shake: 0}   # two keyframes must fit the whole walk
    actors:
      first:
        sprite: &twin
          {shirt: '$shirts[0]', top: '$tops[0]', hat: '$caps[0]', skin: $skin, hair: '#4a3022',
           hairstyle: short, trousers: '#27324d', shoes: '#23262f'}
      second: {sprite: {<<: *twin, hat: '$caps[1]'}}
    extras:
      +: [{name: decoy, count: 2, sprite: *kiosk, at: ['$from + $speed * $kiosks[$i + 1]', $y]}]
    ranges: {frames: [340, 1000]}
    task:
      unjudged:
        +:
          - {start: '$kiosks[1] - $gap // 2 - 4', end: '$kiosks[1] + $gap // 2 + 4'}
          - {start: '$kiosks[2] - $gap // 2 - 4', end: '$kiosks[2] + $gap // 2 + 4'}
      checks: {accuracy: {mean_iou: {at_least: 0.6}}}
      must_fail:
        +:
          - name: a split at another kiosk
            fails: parted
            corruptions:
              - {kind: join, actors: [first, second]}
              - {kind: resample, actor: first, keys: 2}
              - {kind: fragment, actor: first, frame: '$kiosks[1]'}
