about: A box stops dead on frame 30, is on that spot for exactly `still` frames, and goes on
vars:
  still: 10      # frames
  speed: 0.125   # box widths a frame
ranges: {vars: {still: [1, 500, whole], speed: [0.01, 2]}}
size: [(1920 * $speed + 64) // 2 * 2, 96]
frames: 60 + $still
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - label: box
    sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion:
      kind: path
      points:
        - {at: [32, 48]}
        - {frame: 30, at: [32 + 960 * $speed, 48], wait: $still - 1}
        - {at: [32 + 1920 * $speed, 48]}
