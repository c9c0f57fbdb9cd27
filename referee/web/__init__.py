"""Pages, forms, the JSON routes, and putting rulings into words."""
