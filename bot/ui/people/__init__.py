"""A person's card, and what HR does from it. Each button holds the ID of the look-up."""
