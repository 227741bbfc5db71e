# @package _global_
# One process for each core of this machine. Needs the extra `joblib`.
defaults:
  - override /hydra/launcher: joblib

hydra:
  launcher:
    n_jobs: -1
    batch_size: 1
