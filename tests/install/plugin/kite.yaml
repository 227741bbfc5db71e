size: [160, 120]
frames: 41
background: chequered
actors:
  - {label: kite, sprite: kite, motion: {kind: orbit, radius: 30}}
task:
  checks:
    - {name: centred, weight: 100, centred: {within: 8}, covered: {}}
