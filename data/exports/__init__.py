"""The records as files: copies for programs, and workbooks for HR."""
