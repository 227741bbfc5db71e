"""The world as pixels."""
