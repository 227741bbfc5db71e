"""The scene language: reading a file, drawing its random values, and checking the result."""
