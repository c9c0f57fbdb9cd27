"""A table as a CSV file, and back."""
