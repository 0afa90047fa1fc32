"""The bot's words, and reading people's: search terms, weeks, dates and amounts."""
