defaults: [parts/sentences, _self_]
about: One track runs over two people, on either side of a kiosk; split it
instruction: |
  One `person` track is already drawn, but it runs over two different people: one walks behind the
  kiosk and stays there, and another comes out.

  Split it into two tracks, one for each. Make the split while both are hidden: no earlier than 3
  frames before the first has vanished, and no later than 3 frames after the second appears. The
  first track must be outside from there on. Boxes are not judged while both are hidden. The other
  boxes are good, and cover hidden parts too, so none needs drawing. People in the background are
  not tracked.

  $save
salt: split
frames: 300
mirror: {choice: [false, true]}
background: {kind: plaza}

# The two walk one line at one pace and are of one build, so that a track with two keyframes fits
# both, and does not show where the kiosk is.
vars:
  speed: {between: [3.0, 3.6]}
  pace: [$speed, $speed]
  gap: round(54 / $speed)
  hidden: {between: [22, $frames - 42]}   # about when the first has vanished
  out: $hidden + $gap
  from: {between: [50.0, 'max(1230 - $speed * $frames, 51)']}
  x: $from + $speed * ($hidden + $gap / 2)
  y: {between: [630, 700]}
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
    sprite: {kind: kiosk, style: stand, width: 1.25, height: 2.7, color: {choice: ['#4f7f72', '#7a5a8c', '#4a6f9c']}}
    at: [$x, $y]
  - name: walker
    count: 2
    sprite: {kind: person, shirt: {choice: ['#8a5cc7', '#e36a9c', '#f08a3c']}}
    motion:
      kind: route
      route: back_right
      shift: [0, 20 * $i - 20]
      reverse: $i == 1
      speed: {between: [1.8, 2.4]}
      passes: {frame: $frames // 2, x: {between: [200, 1080]}}

requires:
  - {kind: apart}
  - {kind: events, event: exit, actors: first, at_least: 1, end: $hidden + 8}
  - {kind: events, event: entry, actors: second, at_least: 1, start: $out - 8}

keyframes: {max_error: 7}
corruptions:
  - {kind: join, actors: [first, second]}
  - {kind: resample, actor: first, keys: '2 if $pace[0] == $pace[1] and $out == $hidden + $gap else 30'}
task:
  version: 2
  difficulty: 4
  unjudged: [{start: {event: exit, actor: first}, end: {event: entry, actor: second, offset: -1}}]
  checks:
    - {name: parted, weight: 50, parted: {actors: [first, second], within: 3}, one_track_each: {}}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.6}, followed: {}, hidden_parts: {}}
  audit: {blind: 0.25}
  must_fail:
    - name: a split elsewhere
      fails: parted
      corruptions:
        - {kind: join, actors: [first, second]}
        - {kind: fragment, actor: first, frame: {event: exit, offset: -4}}
