"""What any request shares: who decides for a person, and the rules for its draft."""
