defaults: [parts/task, parts/open_ground, _self_, parts/strollers]
about: Cyclists' tracks exchange ids where they meet; repair them
instruction: >
  Two `cyclist` $tool_words.tracks are already drawn, with good boxes. But where the cyclists pass
  each other, each $tool_words.track jumps to the other cyclist. Exchange them back, from any frame
  within 3 of the jump. People on foot are not tracked.
salt: swap
frames: 150

vars:
  usual: 150
  meet: {between: [$frames * 2 // 5, $frames * 3 // 5]}
  x: {between: [540, 740]}
  y: {between: [520, 620]}
  pace: [{between: [3.8, 5.0]}, {between: [3.8, 5.0]}]
  slant: [{between: [-0.5, 0.5]}, {between: [-0.5, 0.5]}]
  bystanders: {between: [2, 3]}
  shirts: {shuffle: ['#e5484d', '#2f7de1', '#f5c02e', '#8452d6', '#17a673']}

actors:
  - name: first
    label: cyclist
    sprite: {kind: cyclist, shirt: '$shirts[0]'}
    motion: {kind: through, pace: '$pace[0] * $tempo', slant: '$slant[0] * $meet * $tempo', bow: -18}
  - name: second
    label: cyclist
    sprite: {kind: cyclist, shirt: '$shirts[1]'}
    motion:
      kind: through
      reverse: true
      pace: $pace[1] * $tempo
      slant: $slant[1] * $meet * $tempo
      bow: 18
crossings:
  - {actors: [first, second], frame: $meet, at: [$x, $y], apart: [0, 24]}

requires:
  - {kind: apart}
  - {kind: events, event: crossing, at_least: 1, at_most: 1}
  - {kind: visible, at_least: 0.3}

corruptions:
  - {kind: swap, actors: [first, second], keys_around: 12}
task:
  version: 3
  difficulty: 3
  actors: [first, second]
  checks:
    - {name: identity, weight: 60, mot: {id_switches: 0}, covered: {}, tracked: {}, one_track_each: {}}
    - {name: untouched, weight: 40, unchanged: {within: 0.5}, needs: [identity]}
  audit: {blind: 1}   # the start alone shows the repair, so this tests the tool and not sight
  must_fail:
    - name: cutting both off at the crossing
      fails: identity
      corruptions:
        - {kind: truncate, actor: first, end: {event: crossing}}
        - {kind: truncate, actor: second, end: {event: crossing}}

ranges:
  frames: [5, 1000]

levels:
  easy:
    frames: 80
    vars: {bystanders: 0, x: {between: [590, 690]}}
  hard:
    # In each pair one rider draws level with the other, and then pulls ahead or drops back. The two
    # are of one size, so a swap turns the boxes of one story into those of the other.
    instruction: >
      Eight `cyclist` $tool_words.tracks have good boxes. The cyclists ride in four pairs, and only
      helmets tell a pair apart. Where two draw level, the $tool_words.tracks of some pairs jump to
      the other cyclist. Exchange those back, from any frame within 8 of that moment.
    frames: 220
    vars:
      bystanders: 0
      pairs: [[rider_1, rider_2], [rider_3, rider_4], [rider_5, rider_6], [rider_7, rider_8]]
      meets: [{for_each: {pair: 4}, between: [$frames * 3 // 10, $frames * 7 // 10]}]
      middles: [{for_each: {pair: 4}, between: [560, 720]}]
      paces: [{for_each: {pair: 4}, between: [3.6, 4.6]}]
      ways: [{for_each: {pair: 4}, choice: [1, -1]}]
      overtakes: [{for_each: {pair: 4}, choice: [1, -1]}]
      fronts: [{for_each: {pair: 4}, choice: [1, -1]}]
      right_already: [{for_each: {pair: 4}, choice: [false, true]}]
      helmets:
        - for_each: {pair: 4}
          shuffle: [{choice: ['#f7d21e', '#f6f4ee']}, {choice: ['#23262f', '#d8302a']}]
      skin: {choice: ['#f2c29e', '#d9a074', '#935c3a']}
    actors:
      - name: rider
        for_each: {pair: 4, side: [1, -1]}   # at first, one rides to the right of the other
        label: cyclist
        vars:
          later: -$side * $overtakes[$pair]   # its side after they have met
          meet: $meets[$pair]
          speed: $ways[$pair] * $paces[$pair] * $tempo
          x: $middles[$pair] + $speed * ($meet - $frames / 2)
          y: 425 + 118 * $pair + $lower * (1 - $pair / 6)
          gaps: [{between: [70, 110]}, {between: [70, 110]}]
        depth: -3 * $pair - $side * $fronts[$pair]
        sprite:
          {kind: cyclist, shirt: '$shirts[$pair]', helmet: {in_turn: '$helmets[$pair]'}, bike: '#3b4250',
           skin: $skin, hair: '#4a3022', hairstyle: short, trousers: '#27324d', shoes: '#f6f4ee'}
        facing: "'right' if $speed > 0 else 'left'"
        heading: fixed
        motion:
          kind: path
          points:
            - {at: ['$x - $speed * $meet + $side * $gaps[0]', $y]}
            - {frame: $meet - 26, at: [$x - 26 * $speed + 42 * $side, $y]}
            - {frame: $meet - 1, at: [$x - $speed + 2 * $side, $y]}
            - {frame: $meet, at: [$x + 2 * $later, $y]}
            - {frame: $meet + 25, at: [$x + 25 * $speed + 42 * $later, $y]}
            - {at: ['$x + $speed * ($last - $meet) + $later * $gaps[1]', $y]}
    crossings: null
    requires:
      - {kind: apart}
      - {kind: visible, at_least: 0.02}
      - kind: that
        holds: 0 < sum($right_already) < 4
        why: some pairs must be wrong, and some right
    keyframes: {keep: [], occluded_flag: false}
    corruptions:
      - for_each: {pair: 4}
        kind: swap
        actors: $pairs[$pair]
        frame: $meets[$pair]
        keys_around: 12
        decoy: $right_already[$pair]
    ranges: {frames: [120, 600]}
    task:
      actors: null
      checks: {identity: {followed: {}, own_object: {}}}   # a pair overlaps too long for ID switches to tell
      audit: {blind: 0.25}
      must_pass:
        - name: splits eight frames off
          corruptions:
            - {kind: swap, actors: [rider_1, rider_2], frame: '$meets[0]'}
            - {kind: swap, actors: [rider_1, rider_2], frame: '$meets[0] + 8'}
            - {kind: swap, actors: [rider_3, rider_4], frame: '$meets[1]'}
            - {kind: swap, actors: [rider_3, rider_4], frame: '$meets[1] - 8'}
      must_fail:
        - name: one pair left wrong
          fails: identity
          corruptions: [{kind: swap, actors: [rider_1, rider_2], frame: '$meets[0]'}]
        - name: a split twelve frames off
          fails: identity
          corruptions:
            - {kind: swap, actors: [rider_7, rider_8], frame: '$meets[3]'}
            - {kind: swap, actors: [rider_7, rider_8], frame: '$meets[3] + 12'}
