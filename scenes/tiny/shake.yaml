about: Two boxes stand still. On each of frames 30 to 37, the camera jolts by `jump` box widths
vars:
  jump: 0.5   # box widths; the picture goes left, up, right and down, twice
ranges: {vars: {jump: [0, 10]}}
size: [(32 * $jump + 160) // 2 * 2, (32 * $jump + 96) // 2 * 2]
frames: 68
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
camera:
  moves:
    - {frame: 29}
    - {frame: 30, at: &right [$width / 2 + 32 * $jump, $height / 2]}
    - {frame: 31, at: &corner [$width / 2 + 32 * $jump, $height / 2 + 32 * $jump]}
    - {frame: 32, at: &below [$width / 2, $height / 2 + 32 * $jump]}
    - {frame: 33, at: &home [$width / 2, $height / 2]}
    - {frame: 34, at: *right}
    - {frame: 35, at: *corner}
    - {frame: 36, at: *below}
    - {frame: 37, at: *home}
actors:
  - {name: first, label: box, sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}, at: [$width - 112, $height - 48]}
  - name: second
    label: box
    sprite: {kind: rectangle, size: [32, 32], color: deepskyblue, texture: noise, variant: 1}
    at: [$width - 48, $height - 48]
extras:
  - name: ground   # its texture shows a tracker how the camera moves
    sprite: {kind: rectangle, size: [2 * $width, 2 * $height], color: '#394150', texture: noise, grain: 8, variant: 2}
    at: [$width, $height]
    depth: 1
