"""Planning changes to the records from typed values, previewing them, and applying them."""
