"""Reading the handbook's documents into passages."""
