about: A box passes others that look just the same, the first of them on frame 30
vars:
  others: 2      # they come the other way, and it draws level with one every 10 frames
  gap: 0.25      # box widths between its lane and theirs; under 0, it covers a part of them
  speed: 0.125   # box widths a frame
ranges:   # the picture must hold the whole way
  vars: {others: [1, 20, whole], gap: [-1, 10], speed: [0.05, 126 / (40 + 40 * $others)]}
size: [(32 * $speed * (40 + 40 * $others) + 64) // 2 * 2, (32 * $gap + 96) // 2 * 2]
frames: 51 + 10 * $others
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - name: other
    label: box
    count: $others
    sprite: &look {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion:
      kind: route
      route: {points: [[1, 64 + 32 * $gap], [0, 64 + 32 * $gap]]}
      speed: 32 * $speed
      passes: {frame: 30 + 10 * $i, x: 32 + 32 * $speed * (20 + 10 * $others + 10 * $i)}
  - label: box
    sprite: *look
    motion:
      kind: route
      route: {points: [[0, 32], [1, 32]]}
      speed: 32 * $speed
      passes: {frame: 30, x: 32 + 32 * $speed * (20 + 10 * $others)}
