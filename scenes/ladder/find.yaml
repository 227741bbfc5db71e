# A ladder of long work. Each rung only sets `vars`; as written, the scene is like rung 1.
defaults: [/parts/mending, _self_]
about: Find and mend a tracker's faults in a crowd, twice as many on each rung
instruction: >
  A tracker has followed everyone who crosses this square, and has made an unknown number of
  mistakes. A box may drift off, jump to a neighbour or stay behind. A track may be swapped with
  another, break in two, miss a stretch, start or end at the wrong time, double another, or follow
  nothing. Find every mistake and mend it. The rest is right, and so is a track that is switched
  off while its person is wholly hidden.
salt: find
frames: $length
mirror: {choice: [false, true]}
background: plaza

vars:
  # These three set the work. More faults need a longer clip or more lanes to hold them.
  usual: 1        # about this many faults
  length: 120     # frames
  lanes: 3        # of people, who walk to the right and to the left in turn

  faults: {between: [ceil(0.75 * $usual), ceil(1.25 * $usual)]}
  # The camera pulls back until the lanes fit.
  growth: max(($ground_top + 70 + 94 * $lanes) / 720, 1)
  across: 1280 * $growth
  down: 720 * $growth
  rows: [{for_each: {lane: $lanes}, value: $ground_top + 60 + 72 * $lane + 44 * ($lane // 2)}]
  gap: 400
  corner_cutters: 3 + $usual // 6
  paces: [{for_each: {lane: $lanes}, between: [2.6, 3.6]}]
  per_lane: ceil(($across + 3.6 * $length) / $gap)

camera: {at: [$across / 2, $down / 2], zoom: 1 / $growth}

actors:
  - label: person
    for_each: {lane: $lanes, place: $per_lane}
    vars:
      y: {between: ['$rows[$lane] - 12', '$rows[$lane] + 12'], as: real}
      ahead: {between: [$across - $gap * ($place + 0.7), $across - $gap * $place], as: real}
    sprite: person
    pixels_per_metre: 68   # perspective would pack the far lanes more tightly
    motion:
      kind: route
      route:
        points: [[0, $y], [$across / 2, {between: [$y - 16, $y + 16], as: real}], [$across, $y]]
        radius: 400
      reverse: $lane % 2 == 1
      speed: $paces[$lane]
      passes: {distance: $ahead}

  # Brief tracks and gaps come about honestly too, so that neither gives a fault away.
  - name: passing
    label: person
    count: $corner_cutters
    vars:
      side: {in_turn: [0, $across]}
      inwards: {in_turn: [1, -1]}
      reach: {between: [30.0, 150]}
    sprite: person
    pixels_per_metre: 68
    motion:
      kind: route
      route: {points: [[$side, $down], [$side + $inwards * $reach, $down + 110]]}
      reverse: {choice: [false, true]}
      speed: {between: [3.0, 4]}
      passes:
        x: $side + $inwards * $reach / 2
        frame: {between: [$length * ($i + 0.3) // $count, $length * ($i + 0.7) // $count], as: whole}

extras:
  - name: kiosk
    for_each: {pair: $lanes // 2, half: 2}
    sprite: {kind: kiosk, width: {between: [1.2, 2.2]}}
    pixels_per_metre: 68
    at:
      - {between: [$across * ($half + 0.25) / 2, $across * ($half + 0.75) / 2], as: real}
      - $rows[2 * $pair + 1] + 52

ranges:
  vars: {usual: [1, 512, whole], length: [60, 3000, whole], lanes: [2, 14, whole]}

levels:
  rung1: {vars: {usual: 1, length: 120, lanes: 3}}
  rung2: {vars: {usual: 2, length: 150, lanes: 3}}
  rung3: {vars: {usual: 4, length: 180, lanes: 4}}
  rung4: {vars: {usual: 8, length: 250, lanes: 4}}
  rung5: {vars: {usual: 16, length: 320, lanes: 5}}
  rung6: {vars: {usual: 32, length: 440, lanes: 6}}
  rung7: {vars: {usual: 64, length: 600, lanes: 7}}
  rung8: {vars: {usual: 128, length: 820, lanes: 8}}
