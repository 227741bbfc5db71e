# Sentences that the tasks' instructions share.
texts:
  stays_on: The box must stay on its object between your keyframes too, so play the clip to check.
  save: Save your work when you are done.
  track_mode: When you draw a rectangle, choose "Track" and not "Shape". $save
  Number: [No, One, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Eleven, Twelve]
  number: ['no', one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
