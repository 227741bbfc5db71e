"""The agent that reads a bundle's solution, and enters it with mouse and keyboard."""
