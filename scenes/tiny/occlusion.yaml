about: A box passes behind a wall, which hides all of it for exactly `hidden` frames from frame 30
vars:
  hidden: 5      # frames; at 0, the box passes in front of the wall
  speed: 0.125   # box widths a frame
ranges:   # the picture must hold the whole way
  vars: {hidden: [0, 500, whole], speed: [0.01, 'min(2, 126 / (59 + $hidden))']}
size: [(32 * $speed * (59 + $hidden) + 64) // 2 * 2, 96]
frames: 60 + $hidden
background: {kind: plain, color: '#1c2230'}
detector: {perfect: true}
actors:
  - label: box
    sprite: {kind: rectangle, size: [32, 32], color: gold, texture: noise}
    motion: {kind: route, route: {points: [[32, 48], [33, 48]]}, speed: 32 * $speed}
occluders:
  - name: wall
    depth: -1 if $hidden else 1
    sprite: {kind: rectangle, size: ['32 + 32 * $speed * max($hidden - 1, 0)', 80], color: firebrick}
    at: [32 + 32 * $speed * (30 + ($hidden - 1) / 2), 48]
