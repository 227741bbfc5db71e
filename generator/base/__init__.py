"""What every package needs: errors, arrays, limits, seeds, colours, fields and files."""
