# The command line's defaults. `python -m generator --help` explains each key.
defaults:
  - _self_
  - scene: null
  - launcher: null
  - override hydra/job_logging: disabled
  - override hydra/hydra_logging: disabled

scene: null
level: standard
tool: null
seed: 0
out: outputs
video: true
also: []
certify: true
force: false

hydra:
  # Bundles go to `out`. Set to anything else, these two stand for it.
  run:
    dir: ${out}
  sweep:
    dir: ${out}
    subdir: ""
  output_subdir: null
  job:
    name: generator
    chdir: false
