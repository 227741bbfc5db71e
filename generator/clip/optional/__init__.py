"""The outputs that a bundle holds only when `also` names them."""
