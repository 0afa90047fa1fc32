"""The folder that holds a company: its settings, its database and their formats."""
