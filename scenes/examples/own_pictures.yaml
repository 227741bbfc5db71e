# Files are found from this one's folder. Positions are pixels of the photo, which is 640 × 360.
about: Your own PNG sprites over your own background photo
size: [640, 360]
background: {kind: photo, file: pictures/dunes.jpg, scale: 90, horizon: 120}
actors:
  - label: robot
    count: 2
    sprite: {kind: image, file: pictures/robot.png, view: side, height: 1.4}
    motion:
      kind: route
      route: {points: [[60, 255 + 45 * $i], [580, 255 + 45 * $i]]}
      reverse: $i == 1
      speed: {between: [4.0, 5.2]}
extras:
  - name: arch
    sprite: {kind: image, file: pictures/arch.png, width: 220, anchor: [0.5, 1]}
    at: [330, 335]
