"""MOTChallenge's text files."""
