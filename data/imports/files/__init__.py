"""Reading a file into the typed values that an import is planned from."""
