about: One track runs over two people, on either side of a kiosk; split it
instruction: |
  One `person` track is already drawn, but it runs over two different people: one walks behind the
  kiosk and stays there, and another comes out.

  Split it into two tracks, one for each. Make the split while both are hidden: no earlier than 3
  frames before the first has vanished, and no later than 3 frames after the second appears. The
  first track must be outside from there on. Boxes are not judged while both are hidden. The other
  boxes are good, and cover hidden parts too. People in the background are not tracked.
salt: split
frames: 200
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  x: {between: [470, 810]}
  y: {between: [640, 700]}
  hidden: {between: [62, 98]}   # about when the first has vanished
  out: {between: [$hidden + 30, $hidden + 48]}
  pace: [{between: [2.6, 3.3]}, {between: [2.6, 3.3]}]
  shirts: {shuffle: ['#d8302a', '#2f7de1', '#f5c02e', '#17a673']}
  tops: {shuffle: [coat, tshirt, jacket]}

actors:
  - name: first
    label: person
    sprite: {kind: person, shirt: '$shirts[0]', top: '$tops[0]', hairstyle: {choice: [short, cropped]}}
    motion:
      kind: route
      route: {points: [[0, {between: [$y - 70, $y]}], [$x - 150, $y - 52], [$x, $y - 52]]}
      speed: $pace[0]
      passes: {frame: $hidden, x: $x - 85}
      changes: [{frame: $hidden + 10, speed: 0}]
  - name: second
    label: person
    sprite: {kind: person, shirt: '$shirts[1]', top: '$tops[1]', hairstyle: {choice: [long, bob, bun]}}
    motion:
      kind: route
      route: {points: [[$x, $y - 52], [$x + 150, $y - 52], [1280, {between: [$y - 70, $y]}]]}
      speed: 0
      passes: {x: $x + 50}
      changes: [{frame: $out - 12, speed: '$pace[1]'}]

extras:
  - name: kiosk
    sprite: {kind: kiosk, style: stand, width: 3.1, color: {choice: ['#4f7f72', '#7a5a8c', '#4a6f9c']}}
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
      passes: {frame: 100, x: {between: [200, 1080]}}

requires:
  - {kind: apart}
  - {kind: events, event: exit, actors: first, at_least: 1, end: $hidden + 8}
  - {kind: events, event: entry, actors: second, at_least: 1, start: $out - 8}

keyframes: {max_error: 7}
corruptions:
  - {kind: join, actors: [first, second]}
task:
  difficulty: 4
  unjudged: [{start: {event: exit, actor: first}, end: {event: entry, actor: second, offset: -1}}]
  checks:
    - {name: parted, weight: 50, parted: {actors: [first, second], within: 3}, one_track_each: {}}
    - {name: accuracy, weight: 50, mean_iou: {at_least: 0.6}}
  must_fail:
    - name: a split elsewhere
      fails: parted
      corruptions:
        - {kind: join, actors: [first, second]}
        - {kind: fragment, actor: first, frame: {event: exit, offset: -4}}
