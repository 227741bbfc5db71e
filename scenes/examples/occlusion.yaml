# examples/occlusion_study.py widens the kiosk: scene.vars.kiosk=5.
about: Six cyclists pass behind a kiosk, whose width sets how long they are hidden
frames: 300
background: plaza
vars:
  kiosk: 3   # metres, from 1 to 16; 0 takes it away
actors:
  - label: cyclist
    count: 6
    sprite: cyclist
    motion:
      kind: route
      route: {points: [[0, 545 + 22 * $i], [1280, 545 + 22 * $i]]}
      reverse: {in_turn: [false, true]}
      speed: {between: [5.0, 8.0]}
      passes: {x: 640, frame: {between: [90, 210]}}
extras:
  - name: kiosk
    count: 1 if $kiosk else 0
    sprite: {kind: kiosk, width: $kiosk, height: 4.2}
    at: [640, 706]
