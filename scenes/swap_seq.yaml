defaults: [parts/sentences, _self_]
about: Two cyclists' tracks exchange ids where they cross; repair them
instruction: |
  Two `cyclist` tracks are already drawn, and their boxes are good. But where the cyclists pass each
  other, each track jumps to the other cyclist.

  Repair this, so that there are two tracks and each stays on one cyclist for the whole clip. Split
  both tracks on one frame (any within 3 frames of the jump will do), and merge the parts the right
  way. Do not move, resize or redraw any box. People on foot are not tracked.

  $save
salt: swap
frames: 150
mirror: {choice: [false, true]}
background: {kind: plaza}

vars:
  meet: {between: [$frames * 2 // 5, $frames * 3 // 5]}
  x: {between: [540, 740]}
  y: {between: [520, 620]}
  pace: [{between: [3.8, 5.0]}, {between: [3.8, 5.0]}]
  slant: [{between: [-0.5, 0.5]}, {between: [-0.5, 0.5]}]
  shirts: {shuffle: ['#e5484d', '#2f7de1', '#f5c02e', '#8452d6', '#17a673']}

actors:
  - name: first
    label: cyclist
    sprite: {kind: cyclist, shirt: '$shirts[0]'}
    motion:
      kind: path
      smooth: true
      points:
        - {at: ['$x - $pace[0] * $meet', '$y - 30 + $slant[0] * $meet']}
        - {at: ['$x + $pace[0] * ($last - $meet)', '$y - 30 - $slant[0] * $meet']}
  - name: second
    label: cyclist
    sprite: {kind: cyclist, shirt: '$shirts[1]'}
    motion:
      kind: path
      smooth: true
      points:
        - {at: ['$x + $pace[1] * $meet', '$y + 30 + $slant[1] * $meet']}
        - {at: ['$x - $pace[1] * ($last - $meet)', '$y + 30 - $slant[1] * $meet']}
crossings:
  - {actors: [first, second], frame: $meet, at: [$x, $y], apart: [0, 24]}

extras:
  - name: walker
    count: {between: [2, 3]}
    sprite: person
    motion:
      kind: route
      route: {points: [[0, 400 + 22 * $i], [1280, 400 + 22 * $i]]}
      reverse: $i == 1
      speed: {between: [1.7, 2.4]}
      passes: {frame: $frames // 2, x: {between: [100 + 380 * $i, 400 + 380 * $i]}}

requires:
  - {kind: apart}
  - {kind: events, event: crossing, at_least: 1, at_most: 1}
  - {kind: visible, at_least: 0.3}

corruptions:
  - {kind: swap, actors: [first, second], keys_around: 12}
task:
  version: 2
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
