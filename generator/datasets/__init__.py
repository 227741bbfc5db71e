"""Many bundles as one data set, for training and scoring detectors and trackers."""
