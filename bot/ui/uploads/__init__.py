"""Files that HR drops in: the questions about them, their preview, and applying them."""
