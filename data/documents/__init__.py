"""A PDF, Word or web page as passages."""
