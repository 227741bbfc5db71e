"""The vocabulary of checks. `generator.grading.task.Check` gives each condition its key."""
