"""Reading a PDF from where its glyphs and rules stand, and how they are set."""
