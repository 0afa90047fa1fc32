"""The handbook: reading documents, splitting them and searching them."""
