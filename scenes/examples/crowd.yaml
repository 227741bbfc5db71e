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
  per_lane: max(-(-$people // ($deep // 17)), 1)
  lanes: -(-$people // $per_lane)
  stretch: 1280 * $growth / $per_lane
  whim: {between: [1.0, 100]}
camera: {at: [640, 360 * $growth], zoom: 1 / $growth}
actors:
  - name: person
    label: person
    count: $people
    vars:
      lane: $i // $per_lane
      luck: ($lane + 1) ** 2 * $whim   # its sines are what a lane shares
      pace: 2.1 + 0.4 * sin(3 * $luck)
      reach: 75 * $pace * (1 if sin($luck) > 0 else -1)
      haste: {between: [-20.0, 20]}
      place: {between: [50, $stretch - 50]}
      x: 640 * (1 - $growth) + $i % $per_lane * $stretch + $place + 60 * sin(7 * $luck)
      y: $ground_top + ($lane + 0.5) * $deep / $lanes
      a: [$x - $reach - $haste, $y]
      b: [$x + $reach + $haste, $y]
    sprite: person
    pixels_per_metre: 68   # perspective would pack a deep crowd more tightly
    motion:
      kind: route
      route:
        points: [$a, $b, $a, $b, $a, $b, $a, $b, $a, $b, $a, $b, $a, $b, $a, $b, $a, $b, $a, $b, $a]
      speed: abs($reach + $haste) / 75
