about: Two boxes stand still, two widths apart. A cut on frame 30 moves both `jump` widths left
vars:
  jump: 2   # box widths; at 2, the second box lands where the first one was
ranges: {vars: {jump: [0, 10]}}
size: [(32 * $jump + 160) // 2 * 2, 96]
frames: 60
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
camera: {cuts: [{frame: 30, at: [$width / 2 + 32 * $jump, 48]}]}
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
