about: Two boxes stand still. From frame 30 the camera pans for `over` frames
vars:
  speed: 0.5   # box widths a frame, by which the picture slides left
  over: 10     # frames
ranges:   # the picture must hold the whole way
  vars: {speed: [0.01, 'min(10, 123 / $over)'], over: [1, 500, whole]}
size: [(32 * $speed * $over + 160) // 2 * 2, 96]
frames: 60 + $over
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
camera:
  moves: [{frame: 29}, {frame: 29 + $over, at: [$width / 2 + 32 * $speed * $over, 48]}]
actors:
  - {name: first, label: box, sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}, at: [$width - 112, 48]}
  - name: second
    label: box
    sprite: {kind: rectangle, size: [32, 32], color: deepskyblue, texture: noise, variant: 1}
    at: [$width - 48, 48]
extras:
  - name: ground   # its texture shows a tracker how the camera moves
    sprite: {kind: rectangle, size: [2 * $width, 96], color: '#394150', texture: noise, grain: 8, variant: 2}
    at: [$width, 48]
    depth: 1
