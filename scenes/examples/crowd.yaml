# Any size: scene.vars.people=200. The ground grows with the count, and the camera pulls back.
# Nobody walks through anybody: each person keeps to one stretch of one lane, and a lane's
# stretches move together. Everyone turns back every 150 frames, so the crowd stays for 3,000.
about: A random crowd of any size, at a constant density
frames: 150
background: plaza
vars:
  people: 20
  above: $ground_top + 8   # what the picture has above the ground, and a margin below it
  # The ground is 1280 × growth wide and `deep` deep, which gives each person 1280 × 17 px.
  growth: ($above + sqrt($above ** 2 + 4 * 720 * 17 * max($people, 20))) / 1440
  deep: 720 * $growth - $above
  per_lane: max(ceil($people / ($deep // 17)), 1)
  lanes: ceil($people / $per_lane)
  stretch: 1280 * $growth / $per_lane
  whim: {between: [1.0, 100]}
camera: {at: [640, 360 * $growth], zoom: 1 / $growth}
actors:
  - name: person
    label: person
    count: $people
    for_each: {lane: $lanes, spot: $per_lane}
    vars:
      # What a lane shares comes from sines of this number, which stored scenes depend on.
      # A new scene draws it plainly, as under "A crowd of any size" in the reference of scenes.
      luck: ($lane + 1) ** 2 * $whim
      pace: 2.1 + 0.4 * sin(3 * $luck)
      reach: 75 * $pace * (1 if sin($luck) > 0 else -1)
      haste: {between: [-20.0, 20]}
      place: {between: [50, $stretch - 50]}
      x: 640 * (1 - $growth) + $spot * $stretch + $place + 60 * sin(7 * $luck)
      y: $ground_top + ($lane + 0.5) * $deep / $lanes
    sprite: person
    pixels_per_metre: 68   # perspective would pack a deep crowd more tightly
    motion:
      kind: route
      route: {points: [[$x - $reach - $haste, $y], [$x + $reach + $haste, $y]], laps: 10}
      speed: abs($reach + $haste) / 75
