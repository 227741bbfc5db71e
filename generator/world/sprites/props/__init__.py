"""Things that stand still: plants, street furniture, signs and landmarks."""
