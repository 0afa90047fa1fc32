"""Reading the handbook's sources again: look, which writes nothing, and then apply."""
