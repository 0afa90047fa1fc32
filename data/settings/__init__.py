"""HR's changes to company.toml: what one would do, saving it, and undoing it."""
