"""What sprites and backgrounds are drawn with."""
