"""Cards, forms and actions, for Slack and the terminal alike."""
