"""A live link to the HR system: the cycle, and one thin adapter for each system."""
