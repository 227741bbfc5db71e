about: From frame 30, a box grows to `factor` times its size in `over` frames, as the camera zooms
vars:
  factor: 2   # under 1, it shrinks
  over: 10    # frames
ranges: {vars: {factor: [0.1, 50], over: [1, 500, whole]}}
size: ['(32 * max($factor, 1) + 64) // 2 * 2', '(32 * max($factor, 1) + 64) // 2 * 2']
frames: 60 + $over
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
camera: {moves: [{frame: 29}, {frame: 29 + $over, zoom: $factor}]}
actors:
  - {label: box, sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}, at: [$width / 2, $height / 2]}
