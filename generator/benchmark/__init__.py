"""Running a benchmark: auditing tasks, handing them over, episodes and reports."""
