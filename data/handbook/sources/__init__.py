"""The places where a handbook lives: an adapter for each, and what is known of their pages."""
