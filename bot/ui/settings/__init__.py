"""The company's settings, as forms for HR. Each ends in a preview, with Save and then Undo."""
