"""What all pages and routes need. Nothing here knows a game."""
