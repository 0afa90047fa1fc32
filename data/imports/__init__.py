"""Reading HR exports, previewing what they would change, and applying them."""
