"""What the company knows, and the rules on it."""
