"""Cards, forms and actions, for Slack and the terminal alike.

Each topic has a module or folder here, which declares its cards with `drawing.card` and its buttons
with `actions.action`. Every module is found by itself.
"""
