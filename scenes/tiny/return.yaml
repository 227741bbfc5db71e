about: A box leaves the picture for exactly `away` frames from frame 30, and comes back
vars:
  away: 10       # frames
  speed: 0.125   # box widths a frame
ranges: {vars: {away: [1, 500, whole], speed: [0.01, 2]}}
size: [(960 * $speed + 64) // 2 * 2, 96]
frames: 60 + $away
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - label: box
    sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion:
      kind: path
      points:
        - {at: [$width + 16 - 960 * $speed, 48]}
        - {frame: 30, at: [$width + 16, 48], wait: $away - 1}
        - {at: [$width + 16 - 960 * $speed, 48]}
