"""Leave: its card, the buttons for requests, and HR's corrections."""
