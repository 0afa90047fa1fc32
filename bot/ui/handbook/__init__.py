"""What the bot answers from, as HR looks after it: documents and saved answers."""
