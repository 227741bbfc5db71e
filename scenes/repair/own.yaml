# Name your files: scene.footage.video=clip.mp4 scene.footage.tracks=gt.txt scene.vars.faults=4
defaults: [/parts/mending, _self_]
about: Mend faults that were put into your own tracks, on your own video
instruction: >
  A tracker has followed the objects in this video, and has made some mistakes. A box may drift off,
  jump to a neighbour or stay behind. A track may be swapped with another, break in two, miss a
  stretch, start or end at the wrong time, double another, or follow nothing. Find every mistake and
  mend it. The rest is right, and an object that has no track at all needs none.
footage: {}
vars: {faults: 4, tighter: true}
