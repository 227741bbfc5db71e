# Sentences that the tasks' instructions share.
texts:
  stays_on: The box must stay on its object between your keyframes too, so play the clip to check.
  save: Save your work when you are done.
  track_mode: When you draw a rectangle, choose "Track" and not "Shape". $save
