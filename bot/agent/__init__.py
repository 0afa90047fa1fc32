"""The tool loop, the prompt and the models."""
